"""Where the workflow's own files are, and its tool environments outside of a rule."""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from examinee.errors import StudyError
from examinee.workflow.conda import CACHE, provide_conda, turn_to_install
from examinee.workflow.fingerprint import PACKAGE

# A wheel carries the workflow inside the package; a checkout has it at the top.
WORKFLOW = PACKAGE / "_workflow" if (PACKAGE / "_workflow").exists() else PACKAGE.parent.parent
SNAKEMAKE = [sys.executable, "-m", "snakemake"]


@cache
def tool_bin(name: str) -> Path:
    """The `bin` folder of `envs/<name>.yaml`, which Snakemake creates if it is missing."""
    if not _installed(name):
        with turn_to_install(CACHE / "envs"):
            _create(_definition(name))
    if not (prefix := _installed(name)):
        raise StudyError(f"The '{name}' tools could not be installed. Check the network and retry.")
    return prefix / "bin"


def use_tool(name: str) -> None:
    os.environ["PATH"] = f"{tool_bin(name)}{os.pathsep}{os.environ['PATH']}"


def is_made_from(prefix: Path, name: str) -> bool:
    """Snakemake keeps a copy of each definition beside its environment."""
    copy = Path(f"{prefix}.yaml")
    return copy.exists() and copy.read_bytes() == _definition(name).read_bytes()


def _definition(name: str) -> Path:
    return WORKFLOW / "envs" / f"{name}.yaml"


def _installed(name: str) -> Path | None:
    prefixes = (done.with_suffix("") for done in (CACHE / "envs").glob("*.env_setup_done"))
    return next((prefix for prefix in prefixes if is_made_from(prefix, name)), None)


def _create(definition: Path) -> None:
    provide_conda()
    print(f"Installing the '{definition.stem}' tools, once, in {CACHE}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        rule = f"rule tool:\n    conda: {str(definition)!r}\n    shell: 'true'\n"
        Path(folder, "Snakefile").write_text(rule)
        options = ["--sdm", "conda", "--conda-prefix", str(CACHE / "envs"), "--cores", "1"]
        subprocess.run([*SNAKEMAKE, *options, "--quiet", "all"], cwd=folder)

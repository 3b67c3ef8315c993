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
    definition = WORKFLOW / "envs" / f"{name}.yaml"
    if not _installed(definition):
        with turn_to_install(CACHE / "envs"):
            _create(definition)
    if not (prefix := _installed(definition)):
        raise StudyError(f"The '{name}' tools could not be installed. Check the network and retry.")
    return prefix / "bin"


def use_tool(name: str) -> None:
    os.environ["PATH"] = f"{tool_bin(name)}{os.pathsep}{os.environ['PATH']}"


def _installed(definition: Path) -> Path | None:
    for copy in (CACHE / "envs").glob("*.yaml"):
        done = copy.with_suffix(".env_setup_done").exists()
        if done and copy.read_bytes() == definition.read_bytes():
            return copy.with_suffix("")
    return None


def _create(definition: Path) -> None:
    provide_conda()
    print(f"Installing the '{definition.stem}' tools, once, in {CACHE}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        rule = f"rule tool:\n    conda: {str(definition)!r}\n    shell: 'true'\n"
        Path(folder, "Snakefile").write_text(rule)
        options = ["--sdm", "conda", "--conda-prefix", str(CACHE / "envs"), "--cores", "1"]
        subprocess.run([*SNAKEMAKE, *options, "--quiet", "all"], cwd=folder)

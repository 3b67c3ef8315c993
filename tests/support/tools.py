"""The workflow's own conda environments, for tests that call a tool without running a study."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

from examinee.workflow.conda import CACHE, provide_conda
from support.study import ROOT


@cache
def tool_bin(name):
    """The `bin` folder of `envs/<name>.yaml`, which Snakemake creates if it is missing."""
    definition = ROOT / "envs" / f"{name}.yaml"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "tests.lock"):
        if not _installed(definition):
            _create(definition)
    return _installed(definition) / "bin"


def _installed(definition):
    for copy in (CACHE / "envs").glob("*.yaml"):
        done = copy.with_suffix(".env_setup_done").exists()
        if done and copy.read_bytes() == definition.read_bytes():
            return copy.with_suffix("")
    return None


def _create(definition):
    provide_conda()
    with tempfile.TemporaryDirectory() as folder:
        rule = f"rule tool:\n    conda: {str(definition)!r}\n    shell: 'true'\n"
        (Path(folder) / "Snakefile").write_text(rule)
        options = ["--sdm", "conda", "--conda-prefix", str(CACHE / "envs"), "--cores", "1"]
        subprocess.run([sys.executable, "-m", "snakemake", *options], cwd=folder, check=True)

"""Snakemake needs a recent conda itself; mamba and micromamba can only install one."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from examinee.errors import StudyError

CACHE = Path("~/.cache/examinee").expanduser()
OLDEST_CONDA = (24, 7, 1)


class Installation(NamedTuple):
    prefix: Path
    version: tuple[int, ...]
    platform: str


def own_environment(wildcards: object) -> None:
    """For a rule's `conda:`: it needs only Examinee's own packages, which `pyproject.toml` pins."""


def provide_conda() -> Installation:
    """Put a conda that Snakemake accepts on PATH, installing one in the user's cache if needed."""
    own = CACHE / "conda"
    found = shutil.which("conda") or os.environ.get("CONDA_EXE")
    if found and _installation(Path(found)).version >= OLDEST_CONDA:
        folder = Path(found).parent
    else:
        folder = own / "condabin"
        if not (own / "ready").exists():
            _install(own, found)
    if shutil.which("conda") != str(folder / "conda"):
        os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
    os.environ.setdefault("CONDA_CHANNEL_PRIORITY", "strict")
    return _installation(folder / "conda")


@contextmanager
def turn_to_install(environments: Path) -> Iterator[None]:
    """Studies share a folder of environments, and two that made one at once would ruin it."""
    lock = FileLock(f"{environments}.lock", is_singleton=True)
    with ExitStack() as held:
        try:
            held.enter_context(lock.acquire(blocking=False))
        except Timeout:
            print("Waiting for another study to install its tools.", file=sys.stderr, flush=True)
            held.enter_context(lock)
        yield


def _installation(conda: Path) -> Installation:
    """Read from conda's own records, since starting it takes up to a second."""
    prefix = conda.resolve().parent.parent
    for file in prefix.glob("conda-meta/conda-[0-9]*.json"):
        record = json.loads(file.read_bytes())
        version = tuple(map(int, re.findall(r"\d+", record["version"])))
        return Installation(prefix, version, record["subdir"])
    return Installation(prefix, version=(), platform="")


def _install(prefix: Path, old_conda: str | None) -> None:
    installer = (
        shutil.which("micromamba") or shutil.which("mamba") or os.environ.get("MAMBA_EXE")
    ) or old_conda
    if not installer:
        raise StudyError(
            "Examinee needs conda, mamba or micromamba, and found none of them.",
            "Install Miniforge (https://github.com/conda-forge/miniforge), open a new terminal "
            "and try again.",
        )
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "conda.lock"):
        if (prefix / "ready").exists():
            return
        print(f"Installing conda, once, in {prefix}", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        channel = ["--override-channels", "--channel", "conda-forge"]
        command = [installer, "create", "--quiet", "--yes", "--prefix", str(prefix), *channel]
        if subprocess.run([*command, "conda>=24.7.1", "python=3.12"], stdout=sys.stderr).returncode:
            raise StudyError("Conda could not be installed. Check the network and try again.")
        (prefix / ".condarc").write_text("channels: [conda-forge]\n")
        (prefix / "ready").touch()

"""What a cluster needs: the length of a model's job, and API keys kept off its nodes."""

import os
import shlex
import shutil
from pathlib import Path

from examinee.ask.endpoint import key_variables
from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.layout import STATE

_START_MINUTES, _SECONDS_PER_CALL, _MOST_MINUTES = 30, 10, 24 * 60


def server_minutes(exam: str, runs: int) -> int:
    """A job that runs out of time loses nothing: the same command goes on from the journal."""
    import pyarrow.parquet as pq

    with Path(exam).open("rb") as file:  # Snakemake waits for a file that `open` cannot find.
        calls = pq.ParquetFile(file).metadata.num_rows * runs
    return min(_START_MINUTES + calls * _SECONDS_PER_CALL // 60, _MOST_MINUTES)


def keep_keys_from_slurm(study: Study) -> None:
    """The executor exports this whole environment to the nodes, and has no setting to stop it."""
    if not (sbatch := shutil.which("sbatch")):
        return
    unset = [word for name in sorted(key_variables(study)) for word in ("-u", name)]
    wrapper = (STATE / "bin/sbatch").resolve()
    write_text(wrapper, f'#!/bin/sh\nexec {shlex.join(["env", *unset, sbatch])} "$@"\n')
    wrapper.chmod(0o755)
    os.environ["PATH"] = f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}"

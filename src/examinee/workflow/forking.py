"""Hosted models' jobs are forked from one process, which imports their libraries once for all."""

import multiprocessing
import multiprocessing.connection
import multiprocessing.forkserver
import sys
import tempfile
import threading
from importlib.util import find_spec

from snakemake.exceptions import WorkflowError

from examinee import job

_MODULE = "ask.job"
# macOS's own libraries crash in a fork, and the path of the server's socket must be short.
_CAN_FORK = sys.platform == "linux" and len(tempfile.gettempdir().encode()) < 70
_CONTEXT = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
# Starting one process reads the others' exit codes, which would race with their own threads.
_bookkeeping = threading.Lock()


def warm_up() -> None:
    """Import while the exam is still being read."""
    # A child would otherwise run the `snakemake` script's imports again.
    sys.modules["__main__"].__spec__ = find_spec("snakemake.__main__")
    if _CAN_FORK:
        _CONTEXT.set_forkserver_preload([f"examinee.{_MODULE}"])
        multiprocessing.forkserver.ensure_running()


def ask_in_fork(log: str, model: str) -> None:
    with _bookkeeping:
        warm_up()
        process = _CONTEXT.Process(target=job.main, args=(_MODULE, log, model))
        process.start()
    multiprocessing.connection.wait([process.sentinel])
    with _bookkeeping:
        process.join()
    if process.exitcode:
        raise WorkflowError(f"The job for {model} ended with status {process.exitcode}.")

"""Short jobs are forked from one process, which imports their libraries once for all."""

import multiprocessing
import multiprocessing.connection
import multiprocessing.forkserver
import signal
import sys
import tempfile
import threading
from collections.abc import Iterable
from importlib.util import find_spec
from multiprocessing.context import ForkServerProcess, SpawnProcess
from multiprocessing.process import BaseProcess
from types import FrameType

from snakemake.exceptions import WorkflowError

from examinee import job

_warm, _interrupted = threading.Event(), threading.Event()
_started: list[BaseProcess] = []
# Starting one process reads the others' exit codes, which would race with their own threads.
_bookkeeping = threading.Lock()


def warm_up(modules: Iterable[str]) -> None:
    """Start importing these modules. Without this, each job gets a new Python of its own."""
    # macOS's own libraries crash in a fork, and the path of the server's socket must be short.
    if sys.platform != "linux" or len(tempfile.gettempdirb()) > 70:
        return
    multiprocessing.set_forkserver_preload([f"examinee.{module}" for module in modules])
    # Ctrl-C would miss a job that is still to be forked. So all ignore it, and are told by us.
    heeded = signal.signal(signal.SIGINT, signal.SIG_IGN) is not signal.SIG_IGN
    multiprocessing.forkserver.ensure_running()
    if heeded:
        signal.signal(signal.SIGINT, _interrupt)
    _warm.set()


def in_fork(module: str, log: str, *arguments: str) -> None:
    """The same as `python -m examinee.job MODULE LOG [ARGUMENT...]`."""
    # A child would otherwise run the `snakemake` script's imports again.
    sys.modules["__main__"].__spec__ = find_spec("snakemake.__main__")
    kind = ForkServerProcess if _warm.is_set() else SpawnProcess
    process = kind(target=job.main, args=(module, log, *arguments))
    with _bookkeeping:
        process.start()
        _started.append(process)
    if _interrupted.is_set():
        process.terminate()
    multiprocessing.connection.wait([process.sentinel])
    with _bookkeeping:
        process.join()
    if process.exitcode:
        status = 1 if _interrupted.is_set() else process.exitcode
        raise WorkflowError(f"The job ended with status {status}.")


def _interrupt(_signal: int, _frame: FrameType | None) -> None:
    _interrupted.set()
    for process in _started:
        process.terminate()
    raise KeyboardInterrupt

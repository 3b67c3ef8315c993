"""Timing a whole command, and printing the result as a row of a Markdown table."""

import compileall
import ctypes
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from examinee.workflow.fingerprint import PACKAGE
from support.study import StudyFolder

# Under PYTHONDONTWRITEBYTECODE each job would compile the source again, which the peers are spared.
compileall.compile_dir(PACKAGE, quiet=1)
# Linux then hands us the processes that outlive a command, so that their memory is counted too.
_ADOPT_ORPHANS = 36
ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1)


class Timing(NamedTuple):
    seconds: float
    peak_mb: float
    """The memory of the largest single process."""


def time_command(command: Sequence[str], folder: Path, env: Mapping[str, str]) -> Timing:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read()[-4000:]}")
    peak_kb = usage.ru_maxrss
    with suppress(ChildProcessError):
        while True:
            peak_kb = max(peak_kb, os.wait3(0)[2].ru_maxrss)
    return Timing(seconds, peak_kb / 1024)


def time_study(study: StudyFolder, *targets: str) -> Timing:
    return time_command(study.command(*targets), study.path, study.env)


def side_by_side(work: str, tools: Mapping[str, Callable[[], Timing]], rounds: int) -> None:
    """The tools take turns, so that a slow spell of the machine falls on all of them."""
    timings = [[measure() for measure in tools.values()] for _ in range(rounds)]
    for tool, repeats in zip(tools, zip(*timings, strict=True), strict=True):
        report(work, tool, *repeats)


def report(work: str, tool: str, *timings: Timing) -> None:
    seconds, peaks = zip(*timings, strict=True)
    spread = f" ({min(seconds):.1f}–{max(seconds):.1f})" if len(timings) > 1 else ""
    cells = (work, tool, f"{median(seconds):.1f} s{spread}", f"{max(peaks):,.0f} MB")
    print(f"| {' | '.join(cells)} |", flush=True)

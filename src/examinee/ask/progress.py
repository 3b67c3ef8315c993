"""One progress line for the whole study, gathered from a note that each job keeps up to date."""

import json
import shutil
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from examinee.ask.budget import dollars
from examinee.files.atomic import write_text
from examinee.layout import STATE, folder_name

_NOTES = STATE / "progress"


class Progress(NamedTuple):
    done: int
    total: int
    spent_usd: float
    seconds: float
    running: bool


class ProgressNote:
    def __init__(self, label: str, total: int) -> None:
        self._path, self._total = _NOTES / f"{folder_name(label)}.json", total
        self._started = time.monotonic()

    def update(self, done: int, spent_usd: float, running: bool = True) -> None:
        progress = Progress(done, self._total, spent_usd, time.monotonic() - self._started, running)
        with suppress(OSError):  # Progress is not worth stopping paid calls for.
            write_text(self._path, json.dumps(progress))

    def finish(self, done: int, spent_usd: float) -> None:
        self.update(done, spent_usd, running=False)


def show_progress() -> None:
    """Print whole lines, which read as well in a log file as on a terminal."""
    shutil.rmtree(_NOTES, ignore_errors=True)
    threading.Thread(target=_keep_printing, daemon=True).start()


def _keep_printing() -> None:
    printed = 0
    while True:
        time.sleep(5 if printed < 12 else 30)
        with suppress(OSError):
            notes = [note for note in _NOTES.glob("*.json") if not note.name.startswith(".")]
            jobs = [Progress(*json.loads(note.read_text())) for note in notes]
            if any(job.running for job in jobs):
                print(summarise(jobs), file=sys.stderr, flush=True)
                printed += 1


def summarise(jobs: list[Progress]) -> str:
    done, total = sum(job.done for job in jobs), sum(job.total for job in jobs)
    spent = dollars(sum(job.spent_usd for job in jobs))
    left = [job.seconds * (job.total / job.done - 1) for job in jobs if job.running and job.done]
    estimate = f"about {_duration(max(left))} left" if left else "time left not yet known"
    return f"Calls: {done:,} of {total:,} done, {spent} spent in this run, {estimate}"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"

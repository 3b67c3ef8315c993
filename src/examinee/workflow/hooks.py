"""What happens as a run starts and ends."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from examinee.ask.progress import show_progress
from examinee.config.study import Study
from examinee.errors import StudyError, plain_errors
from examinee.files.atomic import write_text
from examinee.job import NOTE_MARK, PROBLEM_MARK
from examinee.layout import STATE
from examinee.manuscript.edits import keep_edits
from examinee.workflow.cluster import keep_keys_from_slurm
from examinee.workflow.forking import warm_up
from examinee.workflow.patches import cancel_timers, let_all_models_run_at_once

_RUNNING = STATE / "running"
_study_lock = FileLock(STATE / "study.lock", thread_local=False)


def on_start(workflow: Any, study: Study, shards: Mapping[str, Sequence[Path]]) -> None:
    with plain_errors():
        _lock_study()
    if _RUNNING.exists():
        _say("The last run was cut short. This one goes on from the replies in the journal.")
    write_text(_RUNNING, "")
    write_text(study.layout.root / "config.json", study.model_dump_json(indent=2))
    _remove_stale_shards(study, {path for paths in shards.values() for path in paths})
    for copy in keep_edits(study.layout):
        _say(f"Your edits to the manuscript pack are kept in {copy}")
    let_all_models_run_at_once(workflow, len(shards))
    if workflow.non_local_exec:
        keep_keys_from_slurm(study)
    forked = (job.params.get("forked") for job in workflow.dag.needrun_jobs())
    if modules := sorted(set(filter(None, forked))):
        warm_up(modules)
    show_progress()


def on_success(study: Study) -> None:
    started = _RUNNING.stat().st_mtime
    _repeat_messages(study)
    if study.layout.report.exists() and study.layout.report.stat().st_mtime >= started:
        _say(f"The report is at {study.layout.report.resolve()}")
    cancel_timers()


def on_error(study: Study) -> None:
    _repeat_messages(study)


def _lock_study() -> None:
    try:
        _study_lock.acquire(blocking=False)
    except Timeout:
        raise StudyError("This study is already running. Wait for that run, or stop it.") from None


def _remove_stale_shards(study: Study, wanted: set[Path]) -> None:
    """A renamed or removed model must not linger in the results; the journal keeps its replies."""
    for shard in set(study.layout.shards.glob("*/*/run*.parquet")) - wanted:
        shard.unlink()
        for folder in shard.parents[:2]:
            if not any(folder.iterdir()):
                folder.rmdir()


def _repeat_messages(study: Study) -> None:
    started = _RUNNING.stat().st_mtime
    _RUNNING.unlink()
    lines = [
        line
        for log in sorted(study.layout.logs.glob("*.log"))
        if log.stat().st_mtime >= started
        for line in log.read_text(encoding="utf-8", errors="replace").splitlines()
    ]
    for heading, mark in (("Notes:", NOTE_MARK), ("Examinee stopped:", PROBLEM_MARK)):
        if marked := [line.removeprefix(mark) for line in lines if line.startswith(mark)]:
            # Advice that several jobs share is given once, after all of their causes.
            once = reversed(dict.fromkeys(reversed(marked)))
            _say("\n".join(["", heading, *once, ""]))


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)

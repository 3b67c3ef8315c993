"""The work that `collect.py` hands to a peer, as `job.json` in the working folder."""

import json
import multiprocessing
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    url: str
    models: list[str]
    questions: list[dict[str, str]]
    runs: int
    concurrency: int
    in_parallel: bool


def ask_models(ask: Callable[[Job, list[str]], None]) -> None:
    job = Job(**json.loads(Path("job.json").read_text()))
    if not job.in_parallel:
        ask(job, job.models)
        return
    # Forked after the imports, which is the quickest way for a peer to run models side by side.
    fork = multiprocessing.get_context("fork")
    processes = [fork.Process(target=ask, args=(job, [model])) for model in job.models]
    for process in processes:
        process.start()
    for process in processes:
        process.join()

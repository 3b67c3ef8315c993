"""A log, or a folder of logs, as one row a response."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from examinee.errors import StudyError
from examinee.files.problems import Problems
from examinee.imports.columns import DTYPES, IMPORT_ALIASES
from examinee.imports.inspect_ai import read_inspect_log
from examinee.imports.lm_eval import read_lm_eval_log
from examinee.imports.log import Log
from examinee.job import note
from examinee.questions.columns import IDENTITY, OWN_COLUMNS
from examinee.questions.sheet import Sheet

Reader = Callable[[Path], Log]

_OPENINGS: dict[bytes, Reader] = {
    rb'\s*\{\s*"version":\s*\d+,\s*"status"': read_inspect_log,
    rb'\{"doc_id":\s*\d+,\s*"doc"': read_lm_eval_log,
}


def find_logs(path: Path) -> dict[Path, Reader]:
    """Empty if `path` is a table."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    readers = {file: reader for file in files if (reader := _reader(file))}
    if path.is_dir() and not readers:
        raise StudyError(
            f"{path} holds no inspect-ai log and no lm-eval samples file. Run lm-eval with "
            "--log_samples, or name a table's own file."
        )
    return readers


def _reader(file: Path) -> Reader | None:
    if not file.is_file() or file.name.startswith("."):
        return None
    if file.suffix.lower() == ".eval":
        return read_inspect_log
    with file.open("rb") as content:
        start = content.read(200)
    return next((read for opening, read in _OPENINGS.items() if re.match(opening, start)), None)


def read_logs(path: Path, readers: dict[Path, Reader]) -> Sheet:
    problems, logs = Problems(), []
    for file, read in readers.items():
        with problems.gathering():
            logs.append(_read(file, read))
    logs.sort(key=lambda log: log.started)
    problems += _mixed_methods(logs)
    problems.raise_any()
    if not (parts := [_rows(log) for log in logs if log.responses]):
        raise StudyError(f"{path} holds no samples. Run the tool with its samples logged.")
    rows = pd.concat(parts, ignore_index=True).fillna("")
    has_years = "year" in rows and rows["year"].ne("").all()
    rows = _number_runs(_without_superseded(rows.assign(year=rows.get("year", ""))))
    if not has_years:
        rows["@year"] = rows.pop("year")
    taken = {*IMPORT_ALIASES, *OWN_COLUMNS, *DTYPES, *rows}
    others = {n: n[1:] + " (file)" * (n[1:] in taken) for n in rows.columns if n.startswith("@")}
    return Sheet(path, rows.rename(columns=others), others=list(others.values()))


def _read(file: Path, read: Reader) -> Log:
    try:
        log = read(file)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise StudyError(
            f"{file} is damaged, or is not the log of a multiple-choice task with 2 to 10 options."
        ) from None
    if not log.responses:
        note(f"{file} holds no samples.")
    return log


def _rows(log: Log) -> pd.DataFrame:
    rows = pd.DataFrame(log.responses, dtype="str")
    return rows.assign(
        model=log.model,
        task=log.task,
        attempt=log.attempt,
        settings=log.settings,
        _file=str(log.path),
        source=f"{log.path}, sample " + rows["question"],
    )


def _mixed_methods(logs: list[Log]) -> list[str]:
    first: dict[tuple[str, str], Log] = {}
    return [
        f"{log.path} and {other.path} ran '{log.model}' on {log.task} with different settings, so "
        "they are not runs of one another. Import each by itself, with its own 'model' name."
        for log in logs
        if (other := first.setdefault((log.model, log.task), log)).method != log.method
    ]


def _without_superseded(rows: pd.DataFrame) -> pd.DataFrame:
    """A resumed log repeats the samples before it. The latest that did not fail stands."""
    failed = rows.get("status", rows["model"].str[:0]) == "failed"
    ranked = pd.concat([rows[failed], rows[~failed]])
    return ranked.drop_duplicates(["attempt", *IDENTITY, "run"], keep="last").sort_index()


def _number_runs(rows: pd.DataFrame) -> pd.DataFrame:
    """A later log's epochs follow on from an earlier one's."""
    turns = pd.DataFrame(
        {"log": rows["attempt"].factorize()[0], "run": rows["run"].astype(int).array}
    )
    rows = rows.iloc[turns.sort_values(["log", "run"], kind="stable").index]
    runs = rows.groupby(["model", "task", *IDENTITY]).cumcount() + 1
    return rows.assign(run=runs.astype("str")).drop(columns="attempt").reset_index(drop=True)

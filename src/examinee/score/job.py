"""The score stage: shards, imports, the key and a person's decisions in; responses out."""

import logging
from pathlib import Path

import pandas as pd

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.atomic import replacing
from examinee.files.write import write_csv
from examinee.score.gather import CELL, PROVENANCE, gather
from examinee.score.marking import mark
from examinee.score.offers import read_offers
from examinee.score.verdicts import distinct_cases, judge

log = logging.getLogger(__name__)

_MARKS = ["selected", "key", "correct", "status", "rule", "reviewed", "shown"]
COLUMNS = [*CELL, *_MARKS, "order", "input", "origin", *PROVENANCE]


def run(study: Study) -> None:
    layout = study.layout
    questions = pd.read_parquet(layout.questions)
    offers = read_offers(questions, layout)
    rows = gather(study, questions)
    cases, case_of_row = distinct_cases(rows)
    cases = judge(cases, offers).assign(reviewed=False)
    marks = mark(cases, questions["key"])[_MARKS].take(case_of_row.to_numpy())
    responses = rows.join(marks.reset_index(drop=True))[COLUMNS]
    _refuse_if_nothing_scored(responses)

    _write_parquet(responses, layout.responses)
    write_csv(responses, layout.responses.with_suffix(".csv"))
    _write_parquet(rows.loc[rows["reply"] != "", [*CELL, "reply"]], layout.replies)
    log.info("Scored: %s.", _tally(responses))


def _refuse_if_nothing_scored(responses: pd.DataFrame) -> None:
    if responses.empty:
        raise StudyError(
            "There is no response to score. Add a model with a provider under 'models', or "
            "earlier results under 'imports'."
        )
    if responses["correct"].isna().all():
        raise StudyError(
            f"No response can be scored ({_tally(responses)}): each call failed, or was cut off "
            "before any answer. See the logs for the failures, and raise any 'max_tokens'."
        )


def _tally(responses: pd.DataFrame) -> str:
    return ", ".join(f"{n:,} {status}" for status, n in responses["status"].value_counts().items())


def _write_parquet(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as scratch:
        table.to_parquet(scratch, index=False)

"""The score stage: shards, imports, the key and a person's decisions in; responses out."""

import logging

import pandas as pd

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.write import write_csv, write_parquet
from examinee.score.decisions import apply_decisions, reply_ids
from examinee.score.gather import CELL, PROVENANCE, gather
from examinee.score.marking import mark
from examinee.score.offers import read_offers
from examinee.score.review import collect_decisions, write_sheets
from examinee.score.verdicts import distinct_cases, judge

log = logging.getLogger(__name__)

_MARKS = ["selected", "key", "correct", "status", "rule", "reviewed", "shown"]
COLUMNS = [*CELL, *_MARKS, "order", "input", "origin", *PROVENANCE]


def run(study: Study) -> None:
    layout = study.layout
    questions = pd.read_parquet(layout.questions)
    offers = read_offers(questions, layout)
    rows = gather(study, questions)
    if rows.empty:
        raise StudyError(
            "There is no response to score. Add a model with a provider under 'models', or "
            "earlier results under 'imports'."
        )
    cases, case_of_row = distinct_cases(rows)
    cases = judge(cases, offers).assign(reply_id=reply_ids(cases, offers))
    cases = apply_decisions(cases, collect_decisions(layout), offers)
    marks = mark(cases, questions["key"])[_MARKS].take(case_of_row.to_numpy())
    responses = rows.join(marks.reset_index(drop=True))[COLUMNS]
    _refuse_if_nothing_scored(responses)

    write_parquet(responses, layout.responses)
    write_csv(responses, layout.responses.with_suffix(".csv"))
    write_parquet(rows.loc[rows["reply"] != "", [*CELL, "reply"]], layout.replies)
    log.info("Scored: %s.", _tally(responses))
    write_sheets(cases, offers, layout)


def _refuse_if_nothing_scored(responses: pd.DataFrame) -> None:
    if responses["correct"].isna().all():
        raise StudyError(
            f"No response can be scored ({_tally(responses)}): each call failed, or was cut off "
            "before any answer. See the logs for the failures, and raise any 'max_tokens'."
        )


def _tally(responses: pd.DataFrame) -> str:
    return ", ".join(f"{n:,} {status}" for status, n in responses["status"].value_counts().items())

"""The `read_imports` rule."""

import pandas as pd

from examinee.config.study import Study
from examinee.files.atomic import replacing
from examinee.files.read import read_table
from examinee.questions.columns import IDENTITY, LEFT_OUT
from examinee.questions.exam import complete

PAPER = {
    "neet_year": "year",
    "question_id": "question",
    "option_selected": "selected",
    "correct_option": "key",
}
TEXT = "model year question selected reply outcome input source time served_model host settings"
DTYPES = (
    dict.fromkeys(TEXT.split(), "str")
    | dict.fromkeys(["prompt_tokens", "completion_tokens", "reasoning_tokens"], "Int64")
    | {"run": "int64", "has_reply": "bool", "cost_usd": "float64", "latency_s": "float64"}
)


def run(study: Study) -> None:
    parts = [read_table(source.path).rename(columns=PAPER) for source in study.imports]
    rows = pd.concat(parts) if parts else pd.DataFrame(columns=[*DTYPES, "key"])
    known = [pd.read_parquet(study.layout.exam)] if study.questions else []
    if parts and "key" in rows:
        known.append(complete(rows[[*IDENTITY, "key"]].drop_duplicates(IDENTITY)))
    questions = pd.concat(known).drop_duplicates(IDENTITY)
    left_out = questions["left_out"] != ""
    LEFT_OUT.write(questions[left_out].rename(columns={"left_out": "reason"}), study.layout)
    questions = questions[~left_out]
    given = {"run": 1, "has_reply": "selected" not in rows, "outcome": "replied"}
    blank = {name: "" if dtype == "str" else None for name, dtype in DTYPES.items()} | given
    rows = rows.assign(**{name: value for name, value in blank.items() if name not in rows})
    rows = rows[list(DTYPES)].astype(DTYPES).merge(questions[IDENTITY])
    for table, path in ((rows, study.layout.imports), (questions, study.layout.questions)):
        with replacing(path) as scratch:
            table.to_parquet(scratch, index=False)

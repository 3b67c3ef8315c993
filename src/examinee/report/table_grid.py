"""Any published table as a reader sees it, from the declaration of its columns."""

import re
from collections.abc import Iterator

import pandas as pd

from examinee.files.published import Column
from examinee.report.grid import Grid, Heading
from examinee.report.numbers import FORMATS, MISSING, interval
from examinee.report.tables import DECLARED
from examinee.report.words import capital

_LABELS = {
    "model_a": "Model A",
    "model_b": "Model B",
    "p": "p",
    "p_adjusted": "Corrected p",
    "p_primary": "Corrected p",
    "p_all_same": "Runs all agree",
    "z": "z",
    "k": "Members",
    "theta": "Ability",
    "cost_usd": "Cost",
    "cost_per_1000": "Cost per 1,000",
    "cost_per_1000_right": "Cost per 1,000 right",
    "latency_s": "Median seconds",
    "latency_p90_s": "90% within (s)",
    "n_questions_corrected": "Questions, if corrected",
    "key_share": "On the key",
    "suggested_share": "On the suggestion",
    "score": "Suspicion",
}
_CAPITALS = re.compile(r"\b(se|sd|sem|id|a|b)\b")


def table_grid(name: str, frame: pd.DataFrame, columns: str = "") -> Grid:
    """`columns` picks some, separated by spaces. A `ci_low` stands for its whole interval."""
    table = DECLARED[name]
    if len(frame) == 1 and not columns:
        return _upright(name, frame)
    shown = columns.split() or [column for column in table.columns if "ci_high" not in column]
    shown = [column for column in shown if (frame[column].dropna() != "").any()]
    headings = [_heading(column, table.columns[column]) for column in shown]
    cells = [_texts(frame, column, table.columns[column]) for column in shown]
    return Grid(name, table.title, headings, list(zip(*cells, strict=True)))


def _upright(name: str, frame: pd.DataFrame) -> Grid:
    """A table of one row reads better down the page."""

    def rows() -> Iterator[tuple[str, str, str]]:
        for column, declared in DECLARED[name].columns.items():
            if "ci_high" not in column:
                heading = _heading(column, declared)
                yield heading.text, _texts(frame, column, declared)[0] or MISSING, heading.meaning

    headings = [Heading(text, numeric=False) for text in ("Measure", "Value", "Meaning")]
    return Grid(name, DECLARED[name].title, headings, list(rows()))


def _heading(column: str, declared: Column) -> Heading:
    stem = column.removesuffix("_wald")
    words = _CAPITALS.sub(lambda word: word[0].upper(), stem.removeprefix("n_").replace("_", " "))
    text = "95% CI" if "ci_low" in stem else _LABELS.get(stem, capital(words))
    if declared.kind == "points" and "ci_low" not in stem:
        text += " (points)"
    if stem != column:
        text += ", published"
    meaning = capital(declared.meaning.removeprefix("Lower end of the ").rstrip("."))
    return Heading(text, declared.kind not in ("text", "flag"), meaning=meaning.replace("`", ""))


def _texts(frame: pd.DataFrame, column: str, declared: Column) -> list[str]:
    form, values = FORMATS[declared.kind], _values(frame[column])
    if "ci_low" in column:
        highs = _values(frame[column.replace("ci_low", "ci_high")])
        return [interval(low, high, form) for low, high in zip(values, highs, strict=True)]
    texts = {value: form(value) for value in set(values)}
    return [texts[value] for value in values]


def _values(column: pd.Series) -> list:
    return [
        None if gone else value
        for value, gone in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]

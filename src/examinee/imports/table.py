"""A table of earlier results, as one row a response."""

import re
from collections.abc import Collection
from pathlib import Path

from examinee.config.sources import ImportSource
from examinee.files.cells import by_value, fold, number
from examinee.imports.columns import IMPORT_ALIASES
from examinee.imports.wide import model_columns, stack_models
from examinee.keys import LETTERS, selection
from examinee.questions.sheet import Sheet, open_sheet

# Another tool's verdicts. We mark against the key, and they must not pass for subgroups.
_MARKS = re.compile(r".*(correct|marks?|score|accuracy|acc|confidence|match|result|grade)|right")
_OWN_RESPONSES = ["rule", "reviewed", "shown", "order", "origin"]


def read_results(path: Path, source: ImportSource, known_models: Collection[str]) -> Sheet:
    sheet = open_sheet(path, source, IMPORT_ALIASES, reserved=source.model_columns)
    if "question" not in sheet.rows and "text" not in sheet.rows:
        raise sheet.lacks("question")
    if {*_OWN_RESPONSES, "correct", "status"} <= set(sheet.rows):
        _restore_own_responses(sheet)
    sheet.others = [
        name
        for name in sheet.others
        if name in source.model_columns or not _MARKS.fullmatch(fold(name))
    ]
    if source.model_columns:
        return stack_models(sheet, model_columns(sheet, source, known_models), known_models)
    if "selected" not in sheet.rows and ("model" in sheet.rows or source.model):
        _take_answer_as_selected(sheet, source)
    if "selected" in sheet.rows or "reply" in sheet.rows:
        return sheet
    if "model" in sheet.rows or not (columns := model_columns(sheet, source, known_models)):
        raise sheet.lacks("selected", ", or list a wide sheet's models under 'model_columns'")
    return stack_models(sheet, columns, known_models)


def _take_answer_as_selected(sheet: Sheet, source: ImportSource) -> None:
    """`answer` is the model's, unless it is the only key for a column of replies."""
    if "answer" in sheet.others:
        sheet.others.remove("answer")
        sheet.rows = sheet.rows.rename(columns={"answer": "selected"})
        sheet.headings["selected"] = "answer"
    elif (
        sheet.headings.get("key") == "answer"
        and "reply" not in sheet.rows
        and not source.columns.get("key")
    ):
        sheet.rows = sheet.rows.rename(columns={"key": "selected"})
        sheet.headings["selected"] = sheet.headings.pop("key")


def _restore_own_responses(sheet: Sheet) -> None:
    """Our `responses.csv` holds no replies, so its columns must stand in for what they showed."""
    rows = sheet.rows
    scored = by_value(rows["correct"], number, "float64").notna()
    # A reply cut off with no choice is wrong if it had visible text, and otherwise unscored.
    rows.loc[(rows["status"] == "truncated") & scored, "selected"] = "(cut off)"
    if rows["order"].ne("").any():
        rows["selected"] = by_value(rows["order"] + " " + rows["selected"], _as_shown)
    rows["shuffled"] = rows["order"]
    rows["offered"] = rows["selected"].where(rows["status"] == "answered", "")
    sheet.others = [name for name in sheet.others if name not in _OWN_RESPONSES]


def _as_shown(order_and_selected: str) -> str:
    order, _, selected = order_and_selected.partition(" ")
    if not order or not set(selected) <= set(order) <= set(LETTERS):
        return selected
    return selection("".join(LETTERS[order.index(letter)] for letter in selected))

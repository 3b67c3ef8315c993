"""A table of earlier results, as one row a response."""

import re
from collections.abc import Collection
from pathlib import Path

from examinee.config.sources import ImportSource
from examinee.errors import StudyError
from examinee.files.cells import by_value, fold, number
from examinee.files.problems import some
from examinee.imports.columns import IMPORT_ALIASES
from examinee.imports.wide import classify_columns, stack_models
from examinee.keys import LETTERS, selection
from examinee.questions.sheet import Sheet, find_heading, open_sheet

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
        columns = [find_heading(path, sheet.rows, name) for name in source.model_columns]
        return stack_models(sheet, columns, known_models)
    names_its_model = "model" in sheet.rows or source.model
    if names_its_model and "selected" not in sheet.rows and "answer" in sheet.others:
        sheet.others.remove("answer")
        return _with_selected(sheet, "answer")
    if "selected" in sheet.rows or "reply" in sheet.rows:
        return sheet

    found, doubtful = classify_columns(sheet, source, known_models)
    # A lone `answer` is the model's. Beside anything that could be, it is the key.
    is_lone = not (found or doubtful or source.columns.get("key"))
    if names_its_model and is_lone and sheet.headings.get("key") == "answer":
        del sheet.headings["key"]
        return _with_selected(sheet, "key")
    if "model" in sheet.rows or not (found or doubtful):
        raise sheet.lacks("selected", ", or list a wide sheet's models under 'model_columns'")
    if doubtful:
        raise StudyError(
            f"{path}: it is not clear whether these columns hold a model's answers: "
            f"{some(doubtful)}. List all that do, as in 'model_columns: {found + doubtful}'."
        )
    return stack_models(sheet, found, known_models)


def _with_selected(sheet: Sheet, column: str) -> Sheet:
    rows = sheet.rows.rename(columns={column: "selected"})
    return Sheet(sheet.path, rows, sheet.headings | {"selected": "answer"}, sheet.others)


def _restore_own_responses(sheet: Sheet) -> None:
    """Our `responses.csv` holds no replies, so its columns must stand in for what they showed."""
    rows = sheet.rows
    scored = by_value(rows["correct"], number, "float64").notna()
    # A reply cut off with no choice is wrong if it had visible text, and otherwise unscored.
    rows.loc[(rows["status"] == "truncated") & scored, "selected"] = "(cut off)"
    if rows["order"].ne("").any():
        rows["selected"] = by_value(rows["order"] + " " + rows["selected"], _as_shown)
    rows["_order"] = rows["order"]
    rows["_offered"] = rows["selected"].where(rows["status"] == "answered", "")
    sheet.others = [name for name in sheet.others if name not in _OWN_RESPONSES]


def _as_shown(order_and_selected: str) -> str:
    order, _, selected = order_and_selected.partition(" ")
    if not order or not set(selected) <= set(order) <= set(LETTERS):
        return selected
    return selection("".join(LETTERS[order.index(letter)] for letter in selected))

"""A table of earlier results, as one row a response."""

from collections.abc import Collection
from pathlib import Path

from examinee.config.sources import ImportSource
from examinee.errors import StudyError
from examinee.files.cells import by_value, fold, number
from examinee.files.problems import some
from examinee.imports.columns import IMPORT_ALIASES
from examinee.imports.wide import MARKS, classify_columns, is_run_alone, stack_models
from examinee.keys import LETTERS, selection
from examinee.questions.sheet import Sheet, find_heading, open_sheet

_OWN_RESPONSES = ["rule", "reviewed", "shown", "order", "origin"]


def read_results(path: Path, source: ImportSource, known_models: Collection[str]) -> Sheet:
    sheet = open_sheet(path, source, IMPORT_ALIASES, reserved=source.model_columns)
    if "question" not in sheet.rows and "text" not in sheet.rows:
        raise sheet.lacks("question", ". Questions go down the sheet, and models across")
    if {*_OWN_RESPONSES, "correct", "status"} <= set(sheet.rows):
        _restore_own_responses(sheet)
    sheet = _one_row_a_response(sheet, source, known_models)
    # We mark against the key, and another's marks must not pass for subgroups.
    sheet.others = [name for name in sheet.others if not MARKS.fullmatch(fold(name))]
    return sheet


def _one_row_a_response(sheet: Sheet, source: ImportSource, known: Collection[str]) -> Sheet:
    if source.model_columns:
        columns = [find_heading(sheet.path, sheet.rows, name) for name in source.model_columns]
        return stack_models(sheet, columns, known)
    names_its_model = "model" in sheet.rows or source.model
    answer = next((name for name in sheet.others if fold(name) == "answer"), None)
    if names_its_model and answer and "selected" not in sheet.rows:
        return _with_selected(sheet, answer)
    ours = sheet.headings.get("selected") or sheet.headings.get("reply")
    if ours and names_its_model:
        return sheet

    found, doubtful = classify_columns(sheet, source, known)
    if ours and found:
        raise StudyError(
            f"{sheet.path}: it is not clear whose answers '{ours}' holds. If it is the key, add "
            f"'columns: {{key: {ours}}}' to this import. If not, list the models' columns, as in "
            f"'model_columns: {found}'."
        )
    if ours:
        return sheet
    # A lone `answer` is the model's. Beside anything that could be, it is the key.
    is_lone = not (found or doubtful or source.columns.get("key"))
    if names_its_model and is_lone and fold(sheet.headings.get("key", "")) == "answer":
        del sheet.headings["key"]
        return _with_selected(sheet, "key")
    if doubtful:
        raise StudyError(
            f"{sheet.path}: it is not clear whether these columns hold a model's answers: "
            f"{some(doubtful)}. List all that do, as in 'model_columns: {found + doubtful}'."
        )
    if "model" in sheet.rows and len(found) == 1:
        return _with_selected(sheet, found[0])
    if not found or ("model" in sheet.rows and not all(map(is_run_alone, found))):
        raise sheet.lacks(
            "selected",
            ", or list a wide sheet's models under 'model_columns'. The options that were chosen "
            "are needed: marks of right and wrong are not enough",
        )
    return stack_models(sheet, found, known)


def _with_selected(sheet: Sheet, column: str) -> Sheet:
    rows = sheet.rows.rename(columns={column: "selected"})
    others = [name for name in sheet.others if name != column]
    return Sheet(sheet.path, rows, sheet.headings | {"selected": column}, others)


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

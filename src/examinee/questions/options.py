"""A question's options, from a column each, one column of lists, or the end of its text."""

import ast
import json
import re
from typing import Any

import pandas as pd

from examinee.files.cells import MIDNIGHT, by_value, number, shorten
from examinee.files.records import as_text
from examinee.keys import LETTERS
from examinee.questions.columns import OPTIONS

_LABELLED = re.compile(r"\(?([A-Ja-j])([.):])\s+(.+)", re.DOTALL)
# What Excel makes of a range such as 2-3, a ratio such as 2:1, and text that starts with = or -.
_SPREADSHEET_DAMAGE = re.compile(
    rf"\d{{4}}-\d\d-\d\d{MIDNIGHT}|(\d+ days?, )?\d\d?:\d\d:00|#(NAME\?|REF!|VALUE!|DIV/0!|NUM!)"
)


def spread_options(rows: pd.DataFrame, default_count: int | None, to_ask: bool) -> pd.DataFrame:
    """`rows` with `text`, all of A to J, `n_options` (0 if unknown) and `option_problem`.

    A blemish matters only in a question still `to_ask`: an imported one was asked as it is.
    """
    absent = [name for name in ("text", "options", "n_options", *OPTIONS) if name not in rows]
    rows = rows.assign(**dict.fromkeys(absent, ""))
    stems, lists, faults = [], [], []
    for stem, listed, *cells in zip(
        *(rows[name].tolist() for name in ("text", "options", *OPTIONS)), strict=True
    ):
        options = _parse_list(listed) if listed else cells
        if options is not None and not any(options) and stem:
            stem, options = _split_text(stem)
        # A dash in a fifth column says that this question has four options.
        while options and (not options[-1] or (len(options) > 4 and options[-1] in "-–—")):
            options.pop()
        stems.append(stem)
        lists.append(_without_labels(options or [])[: len(LETTERS)])
        faults.append(_fault(options) or (_blemish(stem, options or []) if to_ask else ""))

    stated = by_value(rows["n_options"], number, "float64")
    unusable = (rows["n_options"] != "") & ~stated.isin(range(2, len(LETTERS) + 1))
    typed = pd.Series(list(map(len, lists)), index=rows.index)
    untyped = stated.mask(unusable).fillna(default_count or 0).astype("int64")
    padded = [options + [""] * (len(LETTERS) - len(options)) for options in lists]
    return rows.drop(columns="options").assign(
        text=pd.array(stems, "str"),
        **pd.DataFrame(padded, columns=OPTIONS, index=rows.index, dtype="str"),
        n_options=typed.where(typed > 0, untyped),
        option_problem=pd.Series(faults, index=rows.index, dtype="str").mask(
            unusable, "n_options must be a whole number from 2 to 10."
        ),
    )


def _parse_list(cell: str) -> list[str] | None:
    """None if the cell holds no list of options."""
    if not cell.startswith(("[", "{")):
        return _split_text(f"Options\n{cell}")[1] or [
            part.strip() for part in re.split(r"[|\n]", cell)
        ]
    try:
        value = json.loads(cell, parse_float=str)
    except (ValueError, RecursionError):
        try:
            # pandas saves a list as Python prints it, and an array without its commas.
            quoted = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(\s+(?=['"]))?"""
            value = ast.literal_eval(re.sub(quoted, lambda m: m[1] + ("," if m[2] else ""), cell))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return None
    return _in_order(value)


def _in_order(value: Any) -> list[str] | None:
    if isinstance(value, dict) and isinstance(value.get("text"), list):
        value = value["text"]
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        value = {
            item.get("key", item.get("label", place)): item.get("value", item.get("text"))
            for place, item in enumerate(value)
        }
    if isinstance(value, dict):
        texts = {str(label).strip().upper(): text for label, text in value.items()}
        count = len(texts)
        for labels in (LETTERS[:count], range(count), range(1, count + 1)):
            if set(map(str, labels)) == texts.keys():
                return _in_order([texts[str(label)] for label in labels])
    if not isinstance(value, list) or any(isinstance(item, list | dict) for item in value):
        return None
    return [as_text(item).strip() for item in value]


def _split_text(text: str) -> tuple[str, list[str]]:
    """The stem and the options of a question that was typed in one cell."""
    from examinee.ocr.options import find_options

    found = find_options(text)
    stem = text[: found.labels[0].start].strip() if found.labels else ""
    if not stem or list(found.options) != OPTIONS[: len(found.options)]:
        return text, []
    return stem, list(found.options.values())


def _without_labels(options: list[str]) -> list[str]:
    """Drop `A.`, `B.` and so on if each option starts with its own, unless they are species."""
    texts, are_species = [], True
    for letter, option in zip(LETTERS, options, strict=False):
        found = _LABELLED.fullmatch(option)
        if not found or found[1].upper() != letter:
            return options
        texts.append(found[3])
        are_species &= bool(re.fullmatch(r"[A-J]\. [a-z]+", option))
    return options if are_species else texts


def _fault(options: list[str] | None) -> str:
    if options is None:
        return 'the options are not a list such as ["one", "two"] or {"A": "one", "B": "two"}.'
    if len(options) == 1 or len(options) > len(LETTERS):
        return f"a question needs 2 to {len(LETTERS)} options, and this has {len(options)}."
    return ""


def _blemish(stem: str, options: list[str]) -> str:
    otherwise = "or list the question under 'leave_out'"
    if "" in options:
        return f"option {LETTERS[options.index('')]} is empty. Fill it in, {otherwise}."
    for cell in (stem, *options):
        if _SPREADSHEET_DAMAGE.fullmatch(cell):
            return (
                f"a spreadsheet has turned a cell into {shorten(cell)}. Format the column as text "
                f"and type the cell again, {otherwise}."
            )
    return ""

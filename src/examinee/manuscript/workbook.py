"""Every table in one workbook. Each cell is written as its type, so no text can be a formula."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from xlsxwriter import Workbook

from examinee.files.atomic import replacing
from examinee.files.published import Kind
from examinee.report.tables import DECLARED, Tables

_NUMBER_FORMATS: dict[Kind, str] = {
    "text": "@",
    "flag": "General",
    "count": "0",
    "number": "0.000",
    "share": "0.000",
    "points": "0.000",
    "p": "[<0.0001]0.0E+00;0.0000",
    "usd": "0.0000",
}
_ROWS_IN_SHEET = 1_000_000
_ROWS_MEASURED, _WIDEST_COLUMN = 200, 70


def write_workbook(tables: Tables, path: Path) -> None:
    """Tables with no rows come last."""
    names = sorted(DECLARED, key=lambda name: tables[name].empty)
    with replacing(path) as scratch, Workbook(scratch, {"in_memory": True}) as book:
        _add_sheet(book, "Contents", _contents(tables, names), {"rows": "count"})
        _add_sheet(book, "Columns", _dictionary(names), {})
        for name in names:
            kinds = {column: about.kind for column, about in DECLARED[name].columns.items()}
            for part, start in enumerate(range(0, max(len(tables[name]), 1), _ROWS_IN_SHEET), 1):
                rows = tables[name].iloc[start : start + _ROWS_IN_SHEET]
                _add_sheet(book, name if part == 1 else f"{name} {part}", rows, kinds)


def _contents(tables: Tables, names: list[str]) -> pd.DataFrame:
    reasons = {
        name: row.reason for row in tables.rows("analyses") for name in row.empty_tables.split()
    }
    rows = [(n, DECLARED[n].title, len(tables[n]), reasons.get(n, "")) for n in names]
    return pd.DataFrame(rows, columns=["sheet", "title", "rows", "why it is empty"])


def _dictionary(names: list[str]) -> pd.DataFrame:
    units = {"share": "fraction of 1", "points": "difference of fractions", "usd": "US dollars"}
    rows = [
        (name, column, about.meaning, units.get(about.kind, ""))
        for name in names
        for column, about in DECLARED[name].columns.items()
    ]
    return pd.DataFrame(rows, columns=["sheet", "column", "meaning", "unit"])


def _add_sheet(book: Workbook, name: str, rows: pd.DataFrame, kinds: Mapping[str, Kind]) -> None:
    sheet, heading = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
    for column, title in enumerate(rows.columns):
        kind, cells = kinds.get(title, "text"), rows[title].reset_index(drop=True).dropna()
        longest = max(map(len, cells[:_ROWS_MEASURED]), default=0) if kind == "text" else 9
        width = min(max(longest, len(title) + 2) + 2, _WIDEST_COLUMN)
        form = book.add_format({"num_format": _NUMBER_FORMATS[kind]})
        sheet.set_column(column, column, width, form)
        sheet.write_string(0, column, title, heading)
        for row, value in zip(cells.index.tolist(), cells.tolist(), strict=True):
            _write(sheet, row + 1, column, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(rows.columns) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write(sheet: Any, row: int, column: int, value: str | bool | float) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif not isinstance(value, str) and math.isfinite(value):
        sheet.write_number(row, column, value)
    elif (text := str(value)).startswith("<r>"):
        # XlsxWriter would take this for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)

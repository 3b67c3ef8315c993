"""The one reader for keys, banks, imports and review files."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from examinee.errors import StudyError
from examinee.files.cells import fold
from examinee.files.content import decode, read_bytes
from examinee.files.delimited import HeadingScore, read_delimited
from examinee.files.header import Headerless, find_table
from examinee.files.records import read_json, read_parquet
from examinee.files.write import unquote_formulas

UNNAMED = re.compile(r"column \d+|Unnamed: \d+|__index_level_\d+__")
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{\\rtf": "a rich-text document",
}
_INVISIBLE = "[\x00\u200b\ufeff]"


def read_table(
    path: Path,
    expected: Collection[str] = (),
    *,
    required: Collection[str] = (),
    sheet: str | None = None,
    headerless: Headerless | None = None,
) -> pd.DataFrame:
    """Every cell as trimmed text, "" if empty, indexed by the row that a person sees in the file.

    A heading that matches one of `expected` or `required`, however it is spelt, gets that name.
    Those names also tell the header from a title, and the table's sheet from the others.
    """
    names = {fold(name): name for name in (*expected, *required)}

    @cache
    def is_known(cell: str) -> bool:
        # A lone letter is more often an answer than the heading of an option.
        return 1 < len(cell) < 200 and fold(cell) in names

    def score(row: Sequence[str]) -> int:
        return sum(map(is_known, set(row)))

    cells, has_headings = _read_cells(path, sheet, score)
    for column in cells:
        cells[column] = _tidy(cells[column])
    cells = cells[cells.fillna("").ne("").any(axis=1)]
    if not cells.shape[1] or (cells.empty and not has_headings):
        raise StudyError(f"{path} is empty.")
    table = cells if has_headings else find_table(path, cells, score, headerless)
    table = _name_columns(path, table, names).rename_axis("row")
    if missing := [name for name in required if name not in table]:
        found = ", ".join(table.columns[:20])
        raise StudyError(*(f"{path} needs a column '{name}'. It has: {found}." for name in missing))
    return table


def _read_cells(path: Path, sheet: str | None, score: HeadingScore) -> tuple[pd.DataFrame, bool]:
    """The content says what a file is, since people rename files to convert them."""
    data = read_bytes(path)
    for start, kind in _NOT_TABLES.items():
        if data.startswith(start):
            raise StudyError(f"{path} is {kind}. Save the table as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from examinee.files.workbook import read_workbook

        return read_workbook(path, data, sheet, score), False
    if data.startswith(b"PAR1"):
        return read_parquet(path, data), True
    text = decode(path, data)
    del data
    if re.match(r'\s*(```jsonl?\s*)?(\[\s*)?\{\s*"', text) or re.search(
        r"\.(nd)?jsonl?(\.gz)?$", path.name.lower()
    ):
        return read_json(path, text, score), True
    return read_delimited(path, text, score), False


def _tidy(column: pd.Series) -> pd.Series:
    if (~column.str.isascii() & column.notna()).any():
        column = column.str.normalize("NFC")
    if column.str.contains(f"{_INVISIBLE}|\r|^'").any():
        column = column.str.replace(_INVISIBLE, "", regex=True)
        column = unquote_formulas(column).str.replace("\r\n?", "\n", regex=True)
    return column.str.strip()


def _name_columns(path: Path, table: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    columns: dict[str, pd.Series] = {}
    seen: Counter[str] = Counter()
    for place, heading in enumerate(table.columns):
        cells = table.iloc[:, place]
        name = names.get(fold(heading), " ".join(heading.split()))
        if not name and not cells.ne("").any():
            continue
        seen[name] += 1
        if name in columns and fold(name) in names:
            # JSON records that spell one name in two ways fill one column each.
            if ((columns[name] != cells) & (columns[name] != "") & (cells != "")).any():
                raise StudyError(
                    f"{path} has two columns called '{heading}'. Rename or remove one."
                )
            cells = cells.mask(cells == "", columns[name])
        elif name in columns:
            name = f"{name} ({seen[name]})"
        columns[name or f"column {place + 1}"] = cells
    return pd.DataFrame(columns, index=table.index)

"""The one reader for keys, banks, imports and review files."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from examinee.errors import StudyError
from examinee.files.cells import fold
from examinee.files.content import decode, read_bytes
from examinee.files.delimited import HeadingScore, read_delimited
from examinee.files.header import Headerless, find_table
from examinee.files.records import read_json
from examinee.files.write import unquote_formulas

UNNAMED = re.compile(r"column \d+|Unnamed: \d+|__index_level_\d+__")
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"<html": "a web page",
    b"<!DOCTYPE": "a web page",
    b"<?xml": "an XML file",
    b"{\\rtf": "a rich-text document",
}
_INVISIBLE = "[\x00\u200b\ufeff]"


def read_table(
    path: Path, expected: Collection[str] = (), sheet: str | None = None
) -> pd.DataFrame:
    """As `read_columns`, but a heading that matches one of `expected` gets that spelling."""
    table = read_columns(path, expected, sheet)
    names = {fold(name): name for name in expected}
    known = {heading: names[fold(heading)] for heading in table.columns if fold(heading) in names}
    refuse_repeats(path, table, known)
    return table.rename(columns=known)


def read_columns(
    path: Path,
    expected: Collection[str],
    sheet: str | None = None,
    headerless: Headerless | None = None,
) -> pd.DataFrame:
    """Every cell as trimmed text, "" if empty, indexed by the row that a person sees in the file.

    The `expected` headings, however they are spelt, tell the header from a title and the table's
    sheet from the others. A heading's second use is numbered, as `Answer (2)`.
    """
    known = set(map(fold, expected))

    @cache
    def is_known(cell: str) -> bool:
        return len(cell) < 200 and fold(cell) in known

    def score(row: Sequence[str]) -> int:
        return sum(map(is_known, set(row)))

    cells, has_headings = _read_cells(path, sheet, score)
    for column in cells:
        cells[column] = _tidy(cells[column])
    cells = cells[_holds_anything(cells)]
    if not cells.shape[1] or (cells.empty and not has_headings):
        raise StudyError(f"{path} is empty.")
    table = cells if has_headings else find_table(path, cells, score, headerless)
    return _name_columns(table, known, are_records=has_headings).rename_axis("row")


def refuse_repeats(path: Path, table: pd.DataFrame, headings: Iterable[str]) -> None:
    for heading in headings:
        if (again := f"{heading} (2)") in table and not table[again].equals(table[heading]):
            raise StudyError(
                f"{path} has two columns called '{heading}'. Rename or remove one. Tables that "
                "stand side by side must go one below the other."
            )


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
        from examinee.files.parquet import read_parquet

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


def _holds_anything(cells: pd.DataFrame) -> pd.Series:
    """A row of dashes is a ruled line, as under the header of a table from a chat window."""
    found = pd.Series(False, index=cells.index)
    for column in cells:
        if not found.all():
            found |= cells[column].fillna("").str.strip("-: ") != ""
    return found


def _name_columns(table: pd.DataFrame, known: set[str], are_records: bool) -> pd.DataFrame:
    columns: dict[str, pd.Series] = {}
    spellings: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for place, heading in enumerate(table.columns):
        cells, name = table.iloc[:, place], " ".join(heading.split())
        if not name and not cells.ne("").any():
            continue
        name = name or f"column {place + 1}"
        if fold(name) in known:
            name = spellings.setdefault(fold(name), name)
        # JSON records that spell one name in two ways fill one column each.
        if are_records and name in columns and (cells.eq("") | columns[name].eq("")).all():
            columns[name] += cells
            continue
        seen[name] += 1
        columns[name if seen[name] == 1 else f"{name} ({seen[name]})"] = cells
    return pd.DataFrame(columns, index=table.index)

"""Excel workbooks, as a grid of the cells that a person sees."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import range_boundaries

from examinee.errors import StudyError, suggest
from examinee.files.cells import caseless
from examinee.files.delimited import HeadingScore, as_grid
from examinee.files.limits import MOST_WORKBOOK_BYTES, check_size
from examinee.files.problems import SeveralSheetsError

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def read_workbook(path: Path, data: bytes, sheet: str | None, score: HeadingScore) -> pd.DataFrame:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose on saving.
            warnings.simplefilter("ignore")
            size = sum(member.file_size for member in archive.infolist())
            check_size(path, size, MOST_WORKBOOK_BYTES)
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, rich_text=True
            )
            chosen = _choose(path, book.worksheets, sheet, score)
            return _fill_merged(as_grid(path, _rows(chosen)), archive.read(chosen._worksheet_path))
    except StudyError:
        raise
    except Exception:  # openpyxl has no error class of its own for a damaged file.
        raise StudyError(
            f"{path} is damaged or is not an Excel workbook. Save it again as .xlsx or CSV."
        ) from None


def _choose(path: Path, sheets: list[Any], wanted: str | None, score: HeadingScore) -> Any:
    if wanted:
        for sheet in sheets:
            if caseless(sheet.title) == caseless(wanted):
                return sheet
        titles = [sheet.title for sheet in sheets]
        raise StudyError(f"{path} has no sheet '{wanted}'.{suggest(wanted, titles)}")
    tops = {
        sheet: top
        for sheet in sheets
        if sheet.sheet_state == "visible" and (top := list(filter(any, islice(_rows(sheet), 200))))
    }
    tables = [sheet for sheet, top in tops.items() if max(map(score, top[:30])) > 1] or list(tops)
    if len(tables) > 1:
        raise SeveralSheetsError(path, [sheet.title for sheet in tables])
    return (tables or sheets)[0]


def _rows(sheet: Any) -> Iterator[list[str]]:
    # The size that a sheet states for itself is often wrong.
    sheet.reset_dimensions()
    for row in sheet.iter_rows():
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def _shown(cell: Any) -> str:
    """Excel stores `50%` as 0.5 and `007` as 7, with a format that brings them back."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, CellRichText):
        value = "".join(map(_with_superscript, value))
    if isinstance(value, str):
        return value.replace("_x000D_", "")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in cell.number_format:
        return f"{value * 100:.13g}%"
    digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
    return f"{value:.15g}".zfill(digits)


def _with_superscript(part: Any) -> str:
    """Without its raised type, 10⁹ would read 109."""
    text = str(part)
    is_raised = not isinstance(part, str) and part.font.vertAlign == "superscript"
    return text.translate(_RAISED) if is_raised else text


def _fill_merged(grid: pd.DataFrame, sheet_xml: bytes) -> pd.DataFrame:
    """A year merged down the side of its questions belongs to each of them."""
    grid = grid.fillna("")
    columns: dict[int, list[str]] = {}
    for reference in re.findall(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"', sheet_xml):
        left, top, _, bottom = range_boundaries(reference.decode())
        if left - 1 in grid and top < min(bottom, len(grid)):
            if left - 1 not in columns:
                columns[left - 1] = grid[left - 1].tolist()
            cells = columns[left - 1]
            cells[top:bottom] = [cells[top - 1]] * len(cells[top:bottom])
    for place, cells in columns.items():
        grid[place] = pd.array(cells, "str")
    return grid

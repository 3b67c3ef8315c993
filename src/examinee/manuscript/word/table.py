"""A table as journals print it: three rules, no grid, and headings that repeat on each page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from docx.document import Document
from docx.enum.table import WD_ALIGN_VERTICAL
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Pt
from docx.table import _Cell, _Row

from examinee.manuscript.word.page import room
from examinee.manuscript.word.text import add_text
from examinee.report.figures.plots.lettering import text_width
from examinee.report.grid import Grid
from examinee.report.numbers import count

_MOST_COLUMNS, _MOST_ROWS = 11, 150
# A table this short is kept on one page.
_UNBROKEN_ROWS = 22
_TEXT_POINTS, _PADDING_POINTS, _WIDEST_POINTS = 9, 13, 260
_MOST_STRETCH = 1.5


def add_table(document: Document, label: str, grid: Grid) -> None:
    note = grid.note
    if len(grid.rows) > _MOST_ROWS:
        note += (
            f" The first {_MOST_ROWS} of {count(len(grid.rows))} rows are shown. The sheet "
            f"'{grid.name}' of the supplementary workbook has them all."
        )
    for place, part in enumerate(_parts(grid)):
        title = f"{label} (continued)" if place else f"{label}. {grid.title}"
        add_text(document.add_paragraph(style="Table Title"), title)
        _add_part(document, part)
    add_text(document.add_paragraph(style="Table Note"), note.strip())


def _parts(grid: Grid) -> Iterator[Grid]:
    """A table too wide for a page is split evenly, and each part repeats the first column."""
    others = len(grid.headings) - 1
    n_parts = max(1, -(-others // (_MOST_COLUMNS - 1)))
    for part in range(n_parts):
        kept = [0, *range(1 + part * others // n_parts, 1 + (part + 1) * others // n_parts)]
        rows = [[row[column] for column in kept] for row in grid.rows[:_MOST_ROWS]]
        yield replace(grid, headings=[grid.headings[column] for column in kept], rows=rows)


def _add_part(document: Document, grid: Grid) -> None:
    table = document.add_table(0, len(grid.headings))
    table.autofit = False
    for column, width in zip(table.columns, _widths(grid, room(document)[0]), strict=True):
        column.width = Emu(width)
    style = document.styles["Table Text"].style_id
    aligned = [
        WD_ALIGN_PARAGRAPH.RIGHT if heading.numeric else WD_ALIGN_PARAGRAPH.LEFT
        for heading in grid.headings
    ]

    def write(cell: _Cell, text: str, alignment: WD_ALIGN_PARAGRAPH, is_heading: bool) -> None:
        paragraph = cell.paragraphs[0]
        # Setting a style by name searches all the styles, for each of thousands of cells.
        paragraph._p.style = style
        paragraph.alignment = alignment
        paragraph.paragraph_format.keep_with_next = is_heading or len(grid.rows) <= _UNBROKEN_ROWS
        add_text(paragraph, text)
        if is_heading:
            paragraph.runs[0].bold = True
            cell.vertical_alignment = WD_ALIGN_VERTICAL.BOTTOM

    if grid.groups:
        cells, start = _marked(table.add_row(), "w:tblHeader").cells, 0
        for name, span in grid.groups:
            cell = cells[start].merge(cells[start + span - 1])
            _rule([cell], "top", *["bottom"] * bool(name))
            write(cell, name, WD_ALIGN_PARAGRAPH.CENTER, is_heading=True)
            start += span
    cells = _marked(table.add_row(), "w:tblHeader").cells
    _rule(cells, *["top"] * (not grid.groups), "bottom")
    for cell, heading, alignment in zip(cells, grid.headings, aligned, strict=True):
        write(cell, heading.text, alignment, is_heading=True)
    for row in grid.rows:
        cells = _marked(table.add_row(), "w:cantSplit").cells
        for cell, text, alignment in zip(cells, row, aligned, strict=True):
            write(cell, text, alignment, is_heading=False)
    _rule(cells, "bottom")


def _widths(grid: Grid, available: int) -> list[int]:
    """What each column's text needs. Where that is too much, the widest columns wrap."""
    needed: list[int] = []
    for place, heading in enumerate(grid.headings):
        lines = [line for row in grid.rows for line in row[place].splitlines()]
        lines += re.findall(r"[^\s-]+-?", heading.text)
        widest = max((text_width(line, _TEXT_POINTS) for line in lines), default=0)
        needed.append(Pt(min(widest, _WIDEST_POINTS) + _PADDING_POINTS))
    if sum(needed) <= available:
        return [round(width * min(_MOST_STRETCH, available / sum(needed))) for width in needed]
    names, *others = needed
    names = min(names, available // 4)
    cap = float(max(others))
    while names + sum(min(width, cap) for width in others) > available:
        cap *= 0.98
    return [names, *(round(min(width, cap)) for width in others)]


def _marked(row: _Row, mark: str) -> _Row:
    row._tr.get_or_add_trPr().append(OxmlElement(mark))
    return row


def _rule(cells: Sequence[_Cell], *sides: str) -> None:
    for cell in cells:
        borders = OxmlElement("w:tcBorders")
        for side in sides:
            borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): "6"}))
        cell._tc.get_or_add_tcPr().append(borders)

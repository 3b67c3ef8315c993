"""Taking headers, footers, page numbers and logos off the pages."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from examinee.ocr.words import Box, Word, around, line_text
from examinee.questions.pdf.document import Page
from examinee.questions.pdf.keylist import entries_in
from examinee.questions.pdf.labels import Grammar
from examinee.questions.pdf.rows import rows_of

# Shares of the page's height, from its top or bottom.
_MARGIN = 0.14
_OUTER_MARGIN = 0.09
_NEIGHBOURS = 4
_PAGE_NUMBER = re.compile(
    r"(?:^|\t)(?:page\W*\d+(?:\s*(?:of|/)\s*\d+)?|\d+ ?\| ?p ?a ?g ?e|p\.? ?t\.? ?o\.?)(?:$|\t)"
    r"|^(?:[-–—\[] ?)?\d{1,4}(?: ?(?:of|/) ?\d+)?(?: ?[-–—\]])?$",
    re.IGNORECASE,
)


class _Row(NamedTuple):
    words: list[Word]
    text: str
    depth: float
    """How far its middle is from the edge."""
    is_apart: bool


def strip_furniture(pages: list[Page], grammar: Grammar) -> None:
    for from_top in (True, False):
        margins = [_margin_rows(page, from_top) for page in pages]
        for index, page in enumerate(pages):
            near = margins[max(0, index - _NEIGHBOURS) : index]
            near += margins[index + 1 : index + 1 + _NEIGHBOURS]
            # From the edge inwards, for nothing beyond a line of the paper is furniture.
            for row in margins[index]:
                if not _is_furniture(row, near, grammar):
                    break
                page.words = [word for word in page.words if word not in row.words]
    places = [[_place(box) for box in page.figures] for page in pages]
    for index, page in enumerate(pages):
        beside = places[max(0, index - 2) : index] + places[index + 1 : index + 3]
        page.figures = [
            box
            for box in page.figures
            if not _in_margin(
                box,
                page,
                _MARGIN if any(_place(box) in other for other in beside) else _OUTER_MARGIN,
            )
        ]


def _margin_rows(page: Page, from_top: bool) -> list[_Row]:
    rows = rows_of(page.words)[:: 1 if from_top else -1]
    boxes = [around(word.box for word in row) for row in rows[:6]]
    found = []
    for row, box, inner in zip(rows, boxes[:5], [*boxes[1:], None], strict=False):
        depth = (box.y if from_top else page.box.bottom - box.y) / page.box.height
        if depth < _MARGIN:
            is_apart = not inner or abs(inner.y - box.y) > 2.2 * box.height
            found.append(_Row(row, line_text(row), depth, is_apart))
    return found


def _is_furniture(row: _Row, near: list[list[_Row]], grammar: Grammar) -> bool:
    is_outer = row.depth < _OUTER_MARGIN
    if _PAGE_NUMBER.search(row.text) and (row.is_apart or not row.text.isdigit()) and is_outer:
        return True
    if _belongs_to_a_question(row.text, grammar):
        return False
    repeats = sum(any(_is_like(row, other) for other in rows) for rows in near)
    is_short = len(near) < 3
    is_likely = (is_outer and row.is_apart) or (is_short and (is_outer or row.is_apart))
    return repeats >= (1 if is_likely else max(2, len(near) / 3))


def _belongs_to_a_question(text: str, grammar: Grammar) -> bool:
    return (
        grammar.is_labelled(text)
        or bool(grammar.answer(text, after_options=False) or entries_in(text))
        or grammar.is_detail(text)
    )


def _is_like(row: _Row, other: _Row) -> bool:
    if abs(row.depth - other.depth) > 0.015:
        return False
    # Sorted, because facing pages mirror their headers.
    first, second = (
        " ".join(sorted(re.sub(r"\d+", "0", text).split())) for text in (row.text, other.text)
    )
    is_read_by_ocr = row.words[0].confidence < 100 or other.words[0].confidence < 100
    return first == second or (
        is_read_by_ocr and SequenceMatcher(None, first, second).ratio() > 0.8
    )


def _place(box: Box) -> tuple[int, ...]:
    return tuple(round(edge / 40) for edge in box)


def _in_margin(box: Box, page: Page, share: float) -> bool:
    """Whether a figure lies there, and beyond all the writing."""
    limit = share * page.box.height
    if box.bottom < limit:
        return all(word.box.y > box.bottom for word in page.words)
    return box.top > page.box.bottom - limit and all(word.box.y < box.top for word in page.words)

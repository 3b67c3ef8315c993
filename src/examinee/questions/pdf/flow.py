"""Putting the lines and figures of all pages in reading order, column by column."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from examinee.ocr.words import Box, Word, around, line_text, text_height
from examinee.questions.pdf.document import Page
from examinee.questions.pdf.keylist import entries_in
from examinee.questions.pdf.labels import Grammar
from examinee.questions.pdf.rows import Line, Panel, rows_of

_GUTTERS_TRIED = 8


class _Area(NamedTuple):
    words: list[Word]
    figures: list[Box]

    def between(self, left: float, right: float) -> "_Area":
        return _Area(
            [word for word in self.words if left <= word.box.x < right],
            [box for box in self.figures if left <= box.x < right],
        )


def reading_order(pages: list[Page], grammar: Grammar) -> list[Line]:
    own = [_gutters(page, grammar) for page in pages]
    # A column of explanations or of one long question shows no sign of being a column.
    usual = Counter(gutters for gutters in own if gutters).most_common(1)
    lines: list[Line] = []
    for page, shown in zip(pages, own, strict=True):
        gutters = shown or (
            _borrowed(usual[0][0], page) if usual else _overflow_gutter(page, grammar)
        )
        for area in _panels(_Area(page.words, page.figures), gutters):
            lines += _lines(area, page)
    return lines


def _phrases(words: list[Word]) -> list[Box]:
    """The boxes of runs of words with no wide gap."""
    height = text_height(words)
    phrases: list[Box] = []
    for row in rows_of(words):
        phrases.append(row[0].box)
        for before, word in pairwise(row):
            if word.box.left - before.box.right > height:
                phrases.append(word.box)
            else:
                phrases[-1] = around([phrases[-1], word.box])
    return phrases


def _crossings(phrases: list[Box], x: float) -> int:
    return sum(box.left < x < box.right for box in phrases)


def _clear_lanes(page: Page, grammar: Grammar) -> Iterator[tuple[int, list[_Area]]]:
    """Where columns could part, clearest first, and the stretches of the page that would."""
    phrases, width = _phrases(page.words), page.box.width
    starts = {int(box.left) // 4 * 4 - 4 for box in phrases if 0.25 < box.left / width < 0.75}
    for crossings, x in sorted((_crossings(phrases, x), x) for x in starts)[:_GUTTERS_TRIED]:
        if crossings <= 0.3 * len(phrases) and not _parts_labels_from_text(page, x, grammar):
            yield x, [band for band, spans in _bands(_Area(page.words, []), (x,)) if not spans]


def _parts_labels_from_text(page: Page, x: float, grammar: Grammar) -> bool:
    """Whether questions are set as tables, in which `x` parts each option from its label."""
    rows = [(row, [word for word in row if word.box.x < x]) for row in rows_of(page.words)]
    is_label_cell = [
        len(left) < len(row) and grammar.is_only_an_option(line_text(left))
        for row, left in rows
        if left
    ]
    in_succession = sum(first and second for first, second in pairwise(is_label_cell))
    return in_succession >= max(2, len(is_label_cell) / 4)


def _gutters(page: Page, grammar: Grammar) -> tuple[int, ...]:
    """Where columns part. Options or tables set side by side leave such gaps too, but no column."""
    found: list[int] = []
    for x, bands in _clear_lanes(page, grammar):
        is_new = all(abs(x - other) >= page.box.width / 5 for other in found)
        if is_new and any(_holds_a_question(band, x, grammar) for band in bands):
            found.append(x)
    return tuple(sorted(found))


def _overflow_gutter(page: Page, grammar: Grammar) -> tuple[int, ...]:
    lanes = _clear_lanes(page, grammar)
    return next(((x,) for x, bands in lanes if any(_overflows(b, x, page) for b in bands)), ())


def _borrowed(gutters: tuple[int, ...], page: Page) -> tuple[int, ...]:
    phrases = _phrases(page.words)
    nearby = [
        min(range(x - 24, x + 25, 4), key=lambda at: (_crossings(phrases, at), abs(at - x)))
        for x in gutters
    ]
    return tuple(x for x in nearby if _crossings(phrases, x) <= max(2, 0.06 * len(phrases)))


def _holds_a_question(band: _Area, x: float, grammar: Grammar) -> bool:
    """Whether a numbered line starts just right of `x`, with a first option below it."""
    numbered = False
    height = text_height(band.words)
    for row in rows_of(band.between(x, float("inf")).words):
        text, offset = line_text(row), row[0].box.left - x
        if entries_in(text):
            continue
        labels = grammar.options(text)
        # Bare digits are more likely the cells of a table.
        firsts = [
            one for one in labels if one.leads_line and (one.style, one.alphabet) != ("bare", 1)
        ]
        if numbered and offset < 8 * height and any(label.place == 0 for label in firsts):
            return bool(band.between(0, x).words)
        if offset < 2.5 * height and (number := grammar.number(text)):
            is_stem = len(row) > 3 or text.endswith(("?", ":"))
            is_alone = len(row) == 1 and number.style != "bare"
            numbered |= number.style == "named" or is_alone or (is_stem and len(labels) < 2)
    return False


def _overflows(band: _Area, x: float, page: Page) -> bool:
    """Whether a full column runs on for some lines at the top of the next."""
    left, right = (
        [around(word.box for word in row) for row in rows_of(side.words)]
        for side in (band.between(0, x), band.between(x, float("inf")))
    )
    if (
        len(left) < 20
        or not right
        or x < 0.45 * page.box.width
        or left[-1].y < 0.75 * page.box.bottom
    ):
        return False
    height = text_height(band.words)
    steps = pairwise([left[0], *right])
    return right[-1].y < left[-4].y and all(abs(b.y - a.y) < 4 * height for a, b in steps)


def _bands(area: _Area, gutters: tuple[int, ...]) -> Iterator[tuple[_Area, bool]]:
    """Stretches of the page from the top down, and whether each spans the columns."""
    rows = rows_of(area.words)
    # A key table can straddle the gutter. One such row alone is two labels that met by chance.
    keyed = [False, *(_parts_an_entry(row, gutters) for row in rows), False]
    parts = []
    for at, row in enumerate(rows, 1):
        crosses = any(_crossings(_phrases(row), x) for x in gutters)
        is_table = keyed[at] and (keyed[at - 1] or keyed[at + 1])
        parts.append((row[0].box.y, _Area(row, []), crosses or is_table))
    parts += [
        (box.top, _Area([], [box]), any(box.left + 20 < x < box.right - 20 for x in gutters))
        for box in area.figures
    ]
    parts.sort(key=lambda part: part[0])
    for spans, group in groupby(parts, key=lambda part: part[2]):
        areas = [part[1] for part in group]
        words = [word for part in areas for word in part.words]
        yield _Area(words, [box for part in areas for box in part.figures]), spans


def _parts_an_entry(row: list[Word], gutters: tuple[int, ...]) -> bool:
    lefts = ([word for word in row if word.box.x < x] for x in gutters)
    return bool(entries_in(line_text(row))) and any(
        left and not entries_in(line_text(left)) for left in lefts
    )


def _panels(area: _Area, gutters: tuple[int, ...]) -> Iterator[_Area]:
    if not gutters:
        yield area
        return
    for band, spans in _bands(area, gutters):
        edges = (-float("inf"), *(() if spans else gutters), float("inf"))
        yield from (band.between(left, right) for left, right in pairwise(edges))


def _lines(area: _Area, page: Page) -> list[Line]:
    if not area.words and not area.figures:
        return []
    panel = Panel(page.number, around([*(word.box for word in area.words), *area.figures]))
    height = text_height(page.words)
    # A figure beside a question can start a little above the question's first line.
    placed = [
        (box.top + min(box.height / 2, 1.5 * height), Line(panel, box)) for box in area.figures
    ]
    owners: dict[Box | None, list[Word]] = {}
    for word in area.words:
        owners.setdefault(
            next((box for box in area.figures if box.holds(word.box)), None), []
        ).append(word)
    for figure, words in owners.items():
        for row in rows_of(words):
            line = Line(panel, around(word.box for word in row), row, in_figure=bool(figure))
            placed.append((figure.top + 1.5 * height if figure else line.box.y, line))
    return [line for _, line in sorted(placed, key=lambda item: item[0])]

"""Words gathered into rows, and the lines that a paper is read as."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from examinee.ocr.words import Box, Word, around, line_text, located


@dataclass(frozen=True)
class Panel:
    """A column, or a stretch of a page that has none."""

    page: int
    box: Box


@dataclass(eq=False)
class Line:
    """A line of writing or, with no words, a figure."""

    panel: Panel
    box: Box
    words: list[Word] = field(default_factory=list)
    in_figure: bool = False

    @cached_property
    def text(self) -> str:
        return line_text(self.words) if self.words else ""

    @property
    def is_prose(self) -> bool:
        return bool(self.words) and not self.in_figure

    @property
    def indent(self) -> float:
        return self.box.left - self.panel.box.left

    def before(self, position: int) -> "list[Line]":
        """The part of this line before a position in its text, if there is one."""
        words = []
        for start, word in located([self.words]):
            if (share := (position - start) / len(word.text)) >= 1:
                words.append(word)
            elif share > 0:
                box = word.box._replace(right=word.box.left + 0.9 * share * word.box.width)
                words.append(word._replace(text=word.text[: position - start], box=box))
        return [Line(self.panel, around(word.box for word in words), words)] if words else []


def rows_of(words: Iterable[Word]) -> list[list[Word]]:
    """From the top down, each from left to right."""
    rows: list[list[Word]] = []
    anchor = Box(0, 0, 0, 0)
    for word in sorted(words, key=lambda word: word.box.y):
        box = word.box
        if rows and box.y - anchor.y < 0.6 * max(box.height, anchor.height):
            rows[-1].append(word)
            # The tallest word speaks for the row, rather than a superscript that came first.
            anchor = box if anchor.height < box.height < 2 * anchor.height else anchor
        else:
            rows.append([word])
            anchor = box
    return [sorted(row, key=lambda word: word.box.left) for row in rows]

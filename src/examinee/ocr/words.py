"""Words with their places on an image or a page. The origin is at the top left."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the middle of `other` lies inside."""
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def scaled(self, factor: float) -> "Box":
        return Box(*(edge * factor for edge in self))

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def within(self, other: "Box") -> "Box":
        """The part that lies inside `other`, which has no area if none does."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(left, right), max(top, bottom))

    def whole(self) -> tuple[int, int, int, int]:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)

    def pixels(self) -> tuple[slice, slice]:
        """The rows and columns of an array that this box covers."""
        left, top, right, bottom = (max(0, edge) for edge in self.whole())
        return slice(top, bottom), slice(left, right)


class Word(NamedTuple):
    text: str
    box: Box
    confidence: float = 100
    style: str = ""
    """The font and colour, where a PDF tells them."""


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def text_height(words: Iterable[Word]) -> float:
    return median([word.box.height for word in words if word.confidence > 60] or [12])


def line_text(words: Sequence[Word]) -> str:
    """One character between words: a space, or a tab for a gap wider than any space."""
    height = max(word.box.height for word in words)
    letter = sum(word.box.width for word in words) / sum(len(word.text) for word in words)
    # A typewriter's space is as wide as its letters.
    widest = max(height, 1.9 * letter)
    gaps = ["\t" if b.box.left - a.box.right > widest else " " for a, b in pairwise(words)]
    return "".join(gap + word.text for gap, word in zip(["", *gaps], words, strict=True))


def text_of(lines: Iterable[Sequence[Word]]) -> str:
    return "\n".join(map(line_text, lines))


def located(lines: Iterable[Sequence[Word]]) -> list[tuple[int, Word]]:
    """Each word with its position in `text_of(lines)`."""
    found, position = [], 0
    for line in lines:
        for word in line:
            found.append((position, word))
            position += len(word.text) + 1
    return found

"""Named points on two axes, with labels that keep clear of each other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from examinee.report.figures.plots.canvas import NARROW, Canvas, Spec, symbol, symbols
from examinee.report.figures.plots.lettering import SMALL, shorten_all, text_width
from examinee.report.figures.plots.scales import LEAST_SHARE, Measure
from examinee.report.palette import MUTED, Look

AXIS_ROOM = 62
_MARK, _TEXT = 6, 7
_DISTANCES = (8, 18, 30, 44, 60)
_DIRECTIONS = [
    math.radians(angle) for angle in (0, 180, 270, 90, 325, 35, 215, 145, 295, 65, 245, 115)
]


class Point(NamedTuple):
    label: str
    look: Look
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


@dataclass(frozen=True)
class Scatter:
    points: Sequence[Point]
    """Where labels compete for room, earlier points win."""
    across: Measure
    up: Measure
    path: Sequence[Point] = ()
    """Points to join with a dashed line."""

    @property
    def alt(self) -> str:
        ordered = sorted(self.points, key=lambda point: point.y)
        return (
            f"Scatter plot. Up: {self.up.title}. Across: {self.across.title}. "
            f"Highest: {self._tip(ordered[-1])}. Lowest: {self._tip(ordered[0])}."
        )

    def spec(self, width: int) -> Spec:
        tall = 0.5 if len(self.points) <= 20 else 0.7
        canvas = Canvas(width - AXIS_ROOM - 8, max(300, width * tall))
        across = self.across.span(
            (point.x for point in self.points), canvas.width, 0.1, LEAST_SHARE
        )
        up = self.up.span((point.y for point in self.points), canvas.height, 0.08, LEAST_SHARE)

        def place(point: Point) -> tuple[float, float]:
            return across.pixel(point.x), canvas.height - up.pixel(point.y)

        track: list[Box] = []
        for start, end in pairwise(map(place, self.path)):
            canvas.line(*start, *end, MUTED, dashed=True)
            steps = np.linspace(start, end, int(math.dist(start, end) / 10) + 2)[1:-1]
            track += [Box(x - 1, y - 1, x + 1, y + 1) for x, y in steps.tolist()]
        rows = [
            {"across": point.x, "up": point.y, "tip": self._tip(point), **symbol(point.look)}
            for point in reversed(self.points)
        ]
        marks = symbols(canvas.chart(rows))
        canvas.layers.append(marks.encode(across.x("across"), up.y("up"), tooltip={"field": "tip"}))
        room = 120 if width < NARROW else 190
        names = shorten_all((point.label for point in self.points), room, SMALL)
        _label(canvas, names, [place(point) for point in self.points], track)
        canvas.key(sorted(point.look for point in self.points), 14 - AXIS_ROOM, -8, width - 14)
        return canvas.spec()

    def _tip(self, point: Point) -> str:
        return f"{point.label} ({self.across.format(point.x)}, {self.up.format(point.y)})"


def _label(
    canvas: Canvas, names: list[str], places: list[tuple[float, float]], track: list[Box]
) -> None:
    """Put each name in the nearest free spot. One with no free spot is left to its tooltip."""
    marks = [Box(x - _MARK, y - _MARK, x + _MARK, y + _MARK) for x, y in places]
    taken: list[Box] = []
    for name, (x, y) in zip(names, places, strict=True):
        others = [mark for mark in marks if not mark.meets(Box(x - 2, y - 2, x + 2, y + 2))]
        for box, leader in _spots(x, y, text_width(name, SMALL)):
            inside = box.left >= 0 and box.right <= canvas.width + 4
            if not (inside and box.top >= -4 and box.bottom <= canvas.height):
                continue
            if any(box.meets(other) for other in (*marks, *taken, *track)):
                continue
            # With no leader, a label beside two points could be read as either's.
            halo = Box(box.left - 5, box.top - 2, box.right + 5, box.bottom + 2)
            if any(step.meets(other) for step in leader for other in (*others, *taken)) or (
                not leader and any(halo.meets(other) for other in others)
            ):
                continue
            taken += [box, *leader]
            canvas.text(name, (box.left + box.right) / 2, box.top + _TEXT, "center", fontSize=SMALL)
            if leader:
                canvas.line(x, y, leader[-1].left + 1, leader[-1].top + 1)
            break


def _spots(x: float, y: float, width: float) -> Iterator[tuple[Box, list[Box]]]:
    """Boxes for a label, the nearest first, each with the track of its leader line."""
    for distance in _DISTANCES:
        for angle in _DIRECTIONS:
            dx, dy = round(math.cos(angle), 3), round(math.sin(angle), 3)
            middle_x = x + dx * distance + (math.copysign(width / 2, dx) if dx else 0)
            middle_y = y + dy * (distance + (3 if dx else _TEXT))
            box = Box(
                middle_x - width / 2, middle_y - _TEXT, middle_x + width / 2, middle_y + _TEXT
            )
            steps = [(x + dx * step, y + dy * step) for step in range(8, distance, 2)]
            yield box, [Box(at - 1, up - 1, at + 1, up + 1) for at, up in steps]

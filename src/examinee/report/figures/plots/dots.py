"""A row for each thing, with a dot for its estimate and a line for its interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from examinee.report.figures.plots.canvas import NARROW, Canvas, Spec, from_row, symbol, symbols
from examinee.report.figures.plots.lettering import SMALL, shorten, shorten_all, text_width
from examinee.report.figures.plots.scales import Measure, Span
from examinee.report.numbers import interval
from examinee.report.palette import FAINT, GRID, MUTED, Look

_ROW = 22
_HEADER = 24
_DODGE = 9
_GAP = 10


class Dot(NamedTuple):
    look: Look
    value: float
    low: float | None = None
    high: float | None = None
    series: str = ""
    """What it is, where a row has several."""


class DotRow(NamedTuple):
    label: str
    dots: Sequence[Dot]
    group: str = ""
    note: str | None = None
    """Printed at the right. Default: the first dot's value and, if there is room, its interval."""
    short_note: str | None = None
    """Takes the note's place on a narrow page."""
    mark: str = ""
    """A footnote sign after the label."""


@dataclass(frozen=True)
class DotPlot:
    rows: Sequence[DotRow]
    measure: Measure
    key: Sequence[Look] = ()
    guide: tuple[float, str] | None = None
    """A dashed line at a value, and its label."""
    joined: bool = False
    """Whether a row's dots share one line, as the two ends of a change."""

    @property
    def alt(self) -> str:
        ordered = sorted(self.rows, key=lambda row: row.dots[0].value)
        ends = {
            f"{self.measure.format(row.dots[0].value)} for {row.label}": None
            for row in (ordered[-1], ordered[0])
        }
        reach = " down to ".join(ends)
        return f"Dot plot. {self.measure.title}: {'from ' if len(ends) > 1 else ''}{reach}."

    def spec(self, width: int) -> Spec:
        room = width * (0.42 if width < NARROW else 0.36)
        names = shorten_all((row.label for row in self.rows), room)
        labels = [name + row.mark for name, row in zip(names, self.rows, strict=True)]
        notes = [self._note(row, width) for row in self.rows]
        left = max(map(text_width, labels)) + _GAP
        right = max(text_width(note, SMALL) for note in notes) + _GAP + 4
        places, headers, height = self._stack()
        canvas = Canvas(width - left - right - 6, height)
        dots = [dot for row in self.rows for dot in row.dots]
        values = [end for dot in dots for end in (dot.value, dot.low, dot.high)]
        span = self.measure.span([*values, self.guide[0] if self.guide else None], canvas.width)

        for header, y in headers:
            name = shorten(header, width - 10)
            canvas.text(name, -left, y + 15, fontWeight="bold", fontSize=SMALL, fill=MUTED)
            canvas.line(-left, y + 2, canvas.width + right, y + 2, GRID)
        for label, note, y in zip(labels, notes, places, strict=True):
            canvas.text(label, -_GAP, y, "right")
            canvas.remark(note, canvas.width + right, y, "right")
        self._draw_guide(canvas, span)
        self._draw_dots(canvas, span, places, canvas.width + 2 * min(left, right))
        canvas.key(self.key, -left, -20 if self.guide and self.guide[1] else -6, width)
        return canvas.spec()

    def _note(self, row: DotRow, width: int) -> str:
        dot = row.dots[0]
        if width < NARROW and row.short_note is not None:
            return row.short_note
        if row.note is not None:
            return row.note
        if width < NARROW or dot.low is None or dot.high is None:
            return self.measure.format(dot.value)
        ends = interval(dot.low, dot.high, self.measure.format).replace("%", "")
        return f"{self.measure.format(dot.value)}  ({ends})"

    def _stack(self) -> tuple[list[float], list[tuple[str, float]], float]:
        """The middle of each row, the top of each group's header, and the whole height."""
        places, headers, y = [], [], 0.0
        for group, rows in groupby(self.rows, lambda row: row.group):
            if group:
                headers.append((group, y))
                y += _HEADER
            for row in rows:
                height = _ROW + (0 if self.joined else _DODGE * (len(row.dots) - 1))
                places.append(y + height / 2)
                y += height
        return places, headers, y + 4

    def _draw_guide(self, canvas: Canvas, span: Span) -> None:
        if self.guide:
            value, label = self.guide
            x, half = span.pixel(value), text_width(label, SMALL) / 2
            canvas.line(x, -2, x, canvas.height, MUTED, dashed=True)
            canvas.remark(label, min(x, canvas.width + 20 - half), -10, "center")

    def _draw_dots(self, canvas: Canvas, span: Span, places: list[float], room: float) -> None:
        points: list[dict[str, Any]] = []
        whiskers = []
        for row, middle in zip(self.rows, places, strict=True):
            if self.joined:
                ends = [span.pixel(span.clip(dot.value)) for dot in row.dots]
                canvas.line(min(ends), middle, max(ends), middle, FAINT)
            for place, dot in reversed(list(enumerate(row.dots))):
                y = middle + (0 if self.joined else _DODGE * (place - (len(row.dots) - 1) / 2))
                mark = {"y": y, "value": span.clip(dot.value), "tip": self._tip(row, dot)}
                points.append(mark | symbol(dot.look, 64 if len(row.dots) == 1 else 48))
                if dot.low is not None and dot.high is not None:
                    reach = {"low": span.clip(dot.low), "high": span.clip(dot.high)}
                    weight = 1 if dot.look.hollow else 2
                    whiskers.append(
                        {"y": y, "stroke": dot.look.colour, "strokeWidth": weight} | reach
                    )
        if whiskers:
            rules = canvas.chart(whiskers).mark_rule(**from_row("y", "stroke", "strokeWidth"))
            canvas.layers.append(rules.encode(x=span.x("low", room), x2="high:Q"))
        marks = symbols(canvas.chart(points), "y")
        canvas.layers.append(marks.encode(x=span.x("value", room), tooltip={"field": "tip"}))

    def _tip(self, row: DotRow, dot: Dot) -> str:
        name = ", ".join(filter(None, [row.label, dot.series]))
        ends = "" if dot.low is None else f" ({interval(dot.low, dot.high, self.measure.format)})"
        return f"{name}: {self.measure.format(dot.value)}{ends}"

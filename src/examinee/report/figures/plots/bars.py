"""Bars: parts of a whole for each row, and the spread of one measure over the questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from examinee.report.figures.plots.canvas import NARROW, Canvas, Spec, from_row, symbol, symbols
from examinee.report.figures.plots.dots import Dot
from examinee.report.figures.plots.lettering import LINE, SMALL, shorten_all, text_width
from examinee.report.figures.plots.scales import Measure, Span
from examinee.report.figures.plots.scatter import AXIS_ROOM
from examinee.report.numbers import count, interval
from examinee.report.palette import ACCENT, FAINT, GRID, Look

_ROW = 20
_BINS = 25


@dataclass(frozen=True)
class StackedBars:
    rows: Mapping[str, Mapping[Look, int]]
    title: str

    @property
    def alt(self) -> str:
        label = max(self.rows, key=lambda label: sum(self.rows[label].values()))
        parts = ", ".join(f"{count(n)} {look.name}" for look, n in self.rows[label].items() if n)
        return f"Bar chart. {self.title}. The most are for {label}: {parts}."

    def spec(self, width: int) -> Spec:
        labels = shorten_all(self.rows, width * 0.38)
        left = max(map(text_width, labels)) + 10
        canvas = Canvas(width - left - 24, _ROW * len(labels))
        totals = [sum(parts.values()) for parts in self.rows.values()]
        span = Span(Measure(self.title, "count"), 0, max(totals) * 1.02, canvas.width)
        bars = []
        for place, (name, parts) in enumerate(self.rows.items()):
            y, start = place * _ROW, 0
            canvas.text(labels[place], -8, y + _ROW / 2, "right")
            for look, n in parts.items():
                tip = f"{name}: {count(n)} {look.name}"
                box = {"y": y + 3, "y2": y + _ROW - 3, "start": start, "end": start + n}
                bars.append(box | {"fill": look.colour, "tip": tip})
                start += n
        marks = canvas.chart(bars).mark_rect(**from_row("y", "y2", "fill"))
        canvas.layers.append(marks.encode(span.x("start"), x2="end:Q", tooltip={"field": "tip"}))
        used = (look for parts in self.rows.values() for look, n in parts.items() if n)
        canvas.key(used, -left, -6, width)
        return canvas.spec()


@dataclass(frozen=True)
class Histogram:
    values: Sequence[float]
    measure: Measure

    @property
    def alt(self) -> str:
        reach = interval(min(self.values), max(self.values), self.measure.format)
        return f"Histogram of questions. {self.measure.title}: from {reach}."

    def spec(self, width: int) -> Spec:
        canvas = Canvas(width - AXIS_ROOM - 16, max(160, width * 0.26))
        span = self.measure.span(self.values, canvas.width, 0.001)
        bins = _bins(self.values, span)
        heights = Span(Measure("Questions", "count"), 0, max(b["n"] for b in bins), canvas.height)
        bars = canvas.chart(bins).mark_rect(fill=ACCENT, stroke="white")
        x = span.x("start", grid=False)
        canvas.layers.append(
            bars.encode(x, heights.y("n"), x2="end:Q", y2={"datum": 0}, tooltip={"field": "tip"})
        )
        return canvas.spec()


@dataclass(frozen=True)
class WrightMap:
    """Models on the left and questions on the right of one vertical scale."""

    abilities: Mapping[str, Dot]
    difficulties: Sequence[float]
    measure: Measure

    @property
    def alt(self) -> str:
        thetas = [dot.value for dot in self.abilities.values()]
        models, questions = (
            interval(min(values), max(values), self.measure.format)
            for values in (thetas, self.difficulties)
        )
        return f"Wright map. Abilities run from {models}, and difficulties from {questions}."

    def spec(self, width: int) -> Spec:
        canvas = Canvas(width - AXIS_ROOM - 8, max(460, 1.5 * LINE * len(self.abilities)))
        ordered = sorted(self.abilities.items(), key=lambda item: -item[1].value)
        span = self.measure.span(
            [*self.difficulties, *(d.value for _, d in ordered)], canvas.height
        )
        spine = min(canvas.width * 0.62, 330)
        edge = spine - (44 if width < NARROW else 84)
        exact = [canvas.height - span.pixel(dot.value) for _, dot in ordered]
        names = shorten_all((name for name, _ in ordered), edge - 6, SMALL)
        points = []
        places = zip(exact, _spread(exact, canvas.height), strict=True)
        for (name, dot), label, (y, spread) in zip(ordered, names, places, strict=True):
            canvas.text(label, edge - 4, spread, "right", fontSize=SMALL)
            canvas.line(edge, spread, spine - 12, y)
            tip = f"{name}: {self.measure.format(dot.value)}"
            points.append({"x": spine - 10, "value": dot.value, "tip": tip} | symbol(dot.look, 45))
        bins = _bins(self.difficulties, span)
        unit = (canvas.width - spine - 34) / max(each["n"] for each in bins)
        for each in bins:
            each |= {"x": spine, "x2": spine + unit * each["n"]}
            middle = canvas.height - span.pixel((each["start"] + each["end"]) / 2)
            canvas.remark(count(each["n"]), each["x2"] + 4, middle)
        canvas.line(spine, 0, spine, canvas.height, GRID)
        canvas.text("Models", spine - 10, -10, "right", fontWeight="bold")
        canvas.text("Questions", spine, -10, fontWeight="bold")
        bars = canvas.chart(bins).mark_rect(fill=FAINT, stroke="white", **from_row("x", "x2"))
        marks = symbols(canvas.chart(points), "x")
        canvas.layers += [
            bars.encode(span.y("start", grid=False), y2="end:Q", tooltip={"field": "tip"}),
            marks.encode(span.y("value", grid=False), tooltip={"field": "tip"}),
        ]
        canvas.key(sorted(dot.look for _, dot in ordered), 14 - AXIS_ROOM, -24, width - 14)
        return canvas.spec()


def _bins(values: Sequence[float], span: Span) -> list[dict]:
    counts, edges = np.histogram(values, _BINS, (span.low, span.high))
    ends = edges.round(6).tolist()
    return [
        {"start": start, "end": end, "n": n}
        | {"tip": f"{interval(start, end, span.measure.format)}: {count(n)}"}
        for start, end, n in zip(ends, ends[1:], counts.tolist(), strict=False)
        if n
    ]


def _spread(places: list[float], height: float) -> list[float]:
    """Move ordered labels a line apart: each crowded run centres on its mean."""
    runs: list[list[float]] = []
    for index, place in enumerate(places):
        runs.append([place - index * LINE])
        while len(runs) > 1 and np.mean(runs[-2]) > np.mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = [float(np.mean(run)) for run in runs for _ in run]
    lowest = height - LINE * (len(places) - 0.5)
    return [min(max(start, LINE / 2), lowest) + i * LINE for i, start in enumerate(starts)]

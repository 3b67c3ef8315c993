"""Lines over ordered steps, such as years or the size of an ensemble."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import altair as alt

from examinee.report.figures.plots.canvas import Canvas, Spec, from_row, symbol, symbols
from examinee.report.figures.plots.dots import Dot
from examinee.report.figures.plots.lettering import SMALL, shorten, text_width
from examinee.report.figures.plots.scales import LEAST_SHARE, Measure
from examinee.report.figures.plots.scatter import AXIS_ROOM
from examinee.report.palette import Look


@dataclass(frozen=True)
class LinePlot:
    steps: Sequence[str]
    step_title: str
    lines: Mapping[Look, Mapping[str, Dot]]
    """Each line's dots by step. A line breaks at a step that it lacks."""
    measure: Measure

    @property
    def alt(self) -> str:
        ends = []
        for look, dots in self.lines.items():
            values = [self.measure.format(dots[step].value) for step in self.steps if step in dots]
            ends.append(f"{look.name} from {values[0]} to {values[-1]}")
        return f"Line chart. {self.measure.title}, by {self.step_title.lower()}: {'; '.join(ends)}."

    def spec(self, width: int) -> Spec:
        canvas = Canvas(width - AXIS_ROOM - 8, max(220, width * 0.38))
        rows = self._rows()
        values = (row.get(end) for row in rows for end in ("value", "low", "high"))
        span = self.measure.span(values, canvas.height, 0.06, LEAST_SHARE)
        x = alt.X(
            "step:Q", axis=None, scale={"domain": [-0.5, len(self.steps) - 0.5], "nice": False}
        )
        colours = alt.Color("stroke:N", scale=None)
        if bands := [row for row in rows if "low" in row]:
            area = canvas.chart(bands).mark_area(opacity=0.12)
            canvas.layers.append(
                area.encode(x, span.y("low"), colours, y2="high:Q", detail="piece:N")
            )
        chart = canvas.chart(rows).encode(x, span.y("value"))
        line = chart.mark_line(strokeWidth=2, **from_row("strokeDash"))
        canvas.layers += [
            line.encode(colours, detail="piece:N"),
            symbols(chart).encode(tooltip={"field": "tip"}),
        ]
        self._label_steps(canvas)
        canvas.key(self.lines, 14 - AXIS_ROOM, -8, width - 14)
        return canvas.spec()

    def _rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = []
        size = 50 if len(self.steps) <= 16 else 20
        for look, dots in self.lines.items():
            for present, steps in groupby(enumerate(self.steps), lambda step: step[1] in dots):  # noqa: B023
                piece = len(rows)
                for place, step in steps if present else ():
                    dot = dots[step]
                    tip = f"{look.name}, {step}: {self.measure.format(dot.value)}"
                    row = {"piece": piece, "step": place, "value": dot.value, "tip": tip}
                    if dot.low is not None and dot.high is not None:
                        row |= {"low": dot.low, "high": dot.high}
                    dash = [4, 3] if look.hollow else [1, 0]
                    rows.append(row | symbol(dot.look, size) | {"strokeDash": dash})
        return rows

    def _label_steps(self, canvas: Canvas) -> None:
        names = [shorten(step, 90, SMALL) for step in self.steps]
        each = canvas.width / len(names)
        stride = math.ceil((max(text_width(name, SMALL) for name in names) + 8) / each)
        for place in range(0, len(names), stride):
            canvas.remark(names[place], (place + 0.5) * each, canvas.height + 12, "center")
        canvas.remark(self.step_title, canvas.width / 2, canvas.height + 32, "center")

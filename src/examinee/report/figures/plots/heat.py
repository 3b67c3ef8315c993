"""A grid of coloured cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import altair as alt

from examinee.report.figures.plots.canvas import NARROW, Canvas, Spec, from_row
from examinee.report.figures.plots.lettering import SMALL, shorten_all, text_width, wrap
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import points, whole_percent
from examinee.report.palette import DIVERGING, INK, MUTED, RISING, TWO_SIDED

_NARROWEST, _BROADEST, _TALLEST = 13, 110, 26
_MOST_COLUMNS = 12
_SLANT = 55
_GREYED = "#eceff1"


class Cell(NamedTuple):
    value: float
    tip: str
    greyed: bool = False
    """Drawn without colour, as a difference that was not shown."""


@dataclass(frozen=True)
class HeatMap:
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Mapping[tuple[str, str], Cell]
    measure: Measure
    """Points get a diverging scale about zero, and shares a rising one."""
    verdicts: bool = False
    """Whether colour itself means a difference shown, so that even the smallest must have some."""

    @classmethod
    def of(cls, cells: Mapping[tuple[str, str], Cell], measure: Measure) -> "HeatMap":
        """Rows and columns in the order in which `cells` first has them."""
        rows, columns = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
        return cls(rows, columns, cells, measure)

    def upright(self) -> "HeatMap":
        """Turn a grid of many columns on its side, since a page grows downwards."""
        if len(self.columns) <= max(_MOST_COLUMNS, len(self.rows)):
            return self
        cells = {(column, row): cell for (row, column), cell in self.cells.items()}
        return replace(self, rows=self.columns, columns=self.rows, cells=cells)

    @property
    def alt(self) -> str:
        ordered = sorted(self.cells.values())
        return (
            f"Heat map. {self.measure.title}. Highest: {ordered[-1].tip}. Lowest: {ordered[0].tip}."
        )

    def spec(self, width: int) -> Spec:
        labels = shorten_all(self.rows, width * (0.36 if width < NARROW else 0.28), SMALL)
        left = max(text_width(label, SMALL) for label in labels) + 8
        names = shorten_all(self.columns, 150, SMALL)
        across = min(_BROADEST, (width - left - 6) / len(names))
        level = all(self._fits_level(name, across) for name in self.columns)
        slanted = not level and across >= 26 and width >= NARROW
        if slanted:
            across = min(across, (width - left - 0.6 * max(map(text_width, names))) / len(names))
        across = max(_NARROWEST, int(across))
        down = max(15, min(_TALLEST if len(labels) < 30 else 18, across))
        canvas = Canvas(across * len(names), down * len(labels))

        for place, label in enumerate(labels):
            canvas.text(label, -6, (place + 0.5) * down, "right", fontSize=SMALL)
        for place, name in enumerate(names):
            x = (place + 0.5) * across
            if level:
                for up, line in enumerate(reversed(wrap(self.columns[place], across, SMALL))):
                    canvas.text(line, x, -10 - 13 * up, "center", fontSize=SMALL)
            else:
                canvas.text(name, x, -6, fontSize=SMALL, angle=-_SLANT if slanted else -90)
        self._draw_cells(canvas, across, left)
        return canvas.spec()

    @staticmethod
    def _fits_level(name: str, room: float) -> bool:
        longest = max((text_width(word, SMALL) for word in name.split()), default=0)
        return longest <= room - 4 and len(wrap(name, room, SMALL)) <= 3

    def _domain(self) -> tuple[float, float]:
        values = [cell.value for cell in self.cells.values()]
        if self.measure.unit == "points":
            reach = max(0.1, *map(abs, values))
            return -reach, reach
        low, high = min(*values, *self.measure.include, 1), max(*values, *self.measure.include, 0)
        return (low, high) if high - low >= 0.2 else (max(0, high - 0.2), max(high, 0.2))

    def _draw_cells(self, canvas: Canvas, across: int, left: float) -> None:
        diverging = self.measure.unit == "points"
        low, high = self._domain()
        rows = {name: place for place, name in enumerate(self.rows)}
        columns = {name: place for place, name in enumerate(self.columns)}
        data: list[dict[str, Any]] = []
        for (row, column), cell in self.cells.items():
            depth = abs(cell.value) / high if diverging else (cell.value - low) / (high - low)
            text = points(cell.value, 0) if diverging else whole_percent(cell.value).rstrip("%")
            data.append(
                {
                    "row": rows[row],
                    "column": columns[column],
                    "value": round(cell.value, 4),
                    "greyed": cell.greyed,
                    "text": text,
                    "fill": MUTED if cell.greyed else "white" if depth > 0.72 else INK,
                    "tip": cell.tip,
                }
            )
        chart = canvas.chart(data).encode(
            x=alt.X("column:O", axis=None, scale={"domain": list(columns.values())}),
            y=alt.Y("row:O", axis=None, scale={"domain": list(rows.values())}),
            tooltip={"field": "tip"},
        )
        colour = {
            "field": "value",
            "type": "quantitative",
            "scale": {**self._colours(low, high), "interpolate": "lab"},
            "legend": self._legend(canvas, left, diverging),
            "condition": {"test": "datum.greyed", "value": _GREYED},
        }
        canvas.layers.append(chart.mark_rect(stroke="white").encode(color=colour))
        if max(text_width(row["text"], 10) for row in data) <= across - 4:
            figures = chart.mark_text(fontSize=10 if across < 30 else SMALL, **from_row("fill"))
            canvas.layers.append(figures.encode(text="text:N"))

    def _colours(self, low: float, high: float) -> dict[str, Any]:
        if self.verdicts:
            return {"domain": [low, -1e-9, 1e-9, high], "range": TWO_SIDED}
        colours = DIVERGING if self.measure.unit == "points" else RISING
        return {"domain": [low, high], "range": colours}

    def _legend(self, canvas: Canvas, left: float, diverging: bool) -> dict[str, Any]:
        return {
            "title": wrap(self.measure.title, 220, SMALL),
            "titleLimit": 240,
            "orient": "none",
            "direction": "horizontal",
            "legendX": max(-left, min(0, canvas.width - 220)),
            "legendY": canvas.height + 12,
            "gradientLength": 210,
            "gradientThickness": 8,
            "tickCount": 4,
            "labelOverlap": "parity",
            "labelSeparation": 6,
            "labelExpr": "format(datum.value * 100, '.0f')" + ("" if diverging else " + '%'"),
        }

"""Figures: a chart with the words that go round it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from examinee.report.figures.plots.canvas import Plot, Spec, unvalidated
from examinee.report.figures.plots.dots import Dot, DotRow
from examinee.report.figures.plots.heat import Cell
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.plots.scatter import Point
from examinee.report.palette import Look, model_looks
from examinee.report.tables import Row, Tables

ACCURACY = Measure("Accuracy")


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    caption: str
    """How to read it."""
    plot: Plot

    @property
    def alt(self) -> str:
        return self.plot.alt

    def spec(self, width: int) -> Spec:
        """Vega-Lite, laid out for `width` pixels."""
        with unvalidated():
            return self.plot.spec(width)


def estimate(look: Look, row: Row, column: str, ends: str = "ci_{}", series: str = "") -> Dot:
    """A dot for one cell, with the interval in the columns that `ends` names, if there are any."""
    low, high = (getattr(row, ends.format(end), None) for end in ("low", "high"))
    return Dot(look, getattr(row, column), low, high, series)


def model_rows(
    tables: Tables, rows: Mapping[str, Row], column: str, ends: str = "ci_{}"
) -> list[DotRow]:
    looks = model_looks(tables)
    return [
        DotRow(model, [estimate(looks[model], row, column, ends)])
        for model, row in rows.items()
        if getattr(row, column) is not None
    ]


def model_points(tables: Tables, rows: Mapping[str, Row], x: str, y: str) -> list[Point]:
    looks = model_looks(tables)
    points = (Point(m, looks[m], getattr(row, x), getattr(row, y)) for m, row in rows.items())
    return [point for point in points if point.x is not None and point.y is not None]


def family_key(rows: Iterable[DotRow]) -> list[Look]:
    """No key where every row is its own family, since the labels then say it all."""
    looks = [row.dots[0].look._replace(hollow=False) for row in rows]
    return sorted(set(looks)) if 1 < len(set(looks)) < len(looks) else []


def model_cells(
    rows: Iterable[Row], across: str, column: str, measure: Measure
) -> dict[tuple[str, str], Cell]:
    """The cells of a heat map of models by the values of `across`."""
    return {
        (row.model, getattr(row, across)): Cell(
            value, f"{row.model}, {getattr(row, across)}: {measure.format(value)}"
        )
        for row in rows
        if (value := getattr(row, column)) is not None
    }

"""Differences about zero, filled where a test shows them and hollow where it does not."""

from collections.abc import Callable, Iterable

from examinee.report.figures import estimate
from examinee.report.figures.plots.dots import DotPlot, DotRow
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import p_is, points
from examinee.report.palette import MUTED, Look, model_looks
from examinee.report.tables import Row, Tables

DIFFERENCE = "Difference in accuracy (percentage points)"
_KEY = (Look("Significant", MUTED), Look("Not significant", MUTED, hollow=True))


def verdict_plot(
    tables: Tables,
    rows: Iterable[Row],
    column: str = "difference",
    title: str = DIFFERENCE,
    zero: str = "No difference",
    label: Callable[[Row], tuple[str, str]] = lambda row: ("", row.model),
) -> DotPlot:
    """Each row has a `model`, an interval and a test. `label` gives its group and its name."""
    looks, dots = model_looks(tables), []
    for row in rows:
        group, name = label(row)
        dot = estimate(looks[row.model]._replace(hollow=not row.significant), row, column)
        size = points(dot.value)
        dots.append(DotRow(name, [dot], group, f"{size}, {p_is(row.p_adjusted)}", size))
    return DotPlot(dots, Measure(title, "points"), _KEY, (0, zero))

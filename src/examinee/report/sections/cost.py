"""What accuracy costs, in money and in time."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, model_points, model_rows
from examinee.report.figures.plots.canvas import Plot
from examinee.report.figures.plots.dots import DotPlot
from examinee.report.figures.plots.scales import Measure, Unit
from examinee.report.figures.plots.scatter import Scatter
from examinee.report.numbers import number, usd
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import listed, spread

_LOG_PAST = 10
_FRONTIER = "The dashed line joins the models that no other beats on both; it is not a test."


def findings(tables: Tables) -> Iterator[str]:
    rows = tables.best_first("cost")
    if total := (tables.rows("study")[0].cost_usd):
        yield f"The replies whose cost is known came to {usd(total)}."
        if each := spread(rows, "cost_per_1000", usd):
            yield f"The cost of 1,000 responses was {each}."
        frontier = [row.model for row in rows if row.cost_frontier]
        if frontier and len(rows) > 1:
            unbeaten = listed(frontier, joint="or")
            yield f"No model was both cheaper and more accurate than {unbeaten}."
    if wait := spread(rows, "latency_s", lambda seconds: f"{number(seconds, 1 + (seconds < 1))} s"):
        yield f"The median time to a reply was {wait}."


def figures(tables: Tables) -> Iterator[Figure]:
    if plot := _trade_off(
        tables, "cost_per_1000", "cost_frontier", "Cost of 1,000 responses", "usd"
    ):
        yield _figure("cost", "cheaper", plot)
    if plot := _trade_off(
        tables, "latency_s", "latency_frontier", "Median seconds to a reply", "number"
    ):
        yield _figure("speed", "faster", plot)


def _figure(name: str, better: str, plot: Plot) -> Figure:
    if not isinstance(plot, Scatter):
        return Figure(name, name.capitalize(), f"Further left is {better}.", plot)
    caption = f"Up is more accurate, and left is {better}. {_FRONTIER * (len(plot.path) > 1)}"
    return Figure(name, f"Accuracy against {name}", caption.strip(), plot)


def _trade_off(tables: Tables, column: str, frontier: str, title: str, unit: Unit) -> Plot | None:
    rows = tables.by_model("cost")
    points = model_points(tables, rows, column, "accuracy")
    if not any(point.x for point in points):
        return None
    if len(points) == 1:
        return DotPlot(model_rows(tables, rows, column), Measure(title, unit, include=(0,)))
    low, high = min(point.x for point in points), max(point.x for point in points)
    log = low > 0 and high / low > _LOG_PAST
    path = sorted((p for p in points if getattr(rows[p.label], frontier)), key=lambda p: p.x)
    across = Measure(title + " (log scale)" * log, unit, log, () if log else (0,))
    return Scatter(points, across, ACCURACY, path)


TOPIC = Topic(
    "cost",
    "Cost and speed",
    ("cost",),
    findings,
    figures,
    {"cost": "model accuracy cost_usd cost_per_1000 completion_tokens latency_s latency_p90_s"},
)

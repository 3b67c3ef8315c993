"""Which models answer alike."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, model_points
from examinee.report.figures.plots.heat import Cell, HeatMap
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.plots.scatter import Scatter
from examinee.report.numbers import number, percent
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables

_FEWEST_FOR_CORRELATION = 5


def findings(tables: Tables) -> Iterator[str]:
    summary = tables.one("similarity_summary")
    if summary is None or summary.highest is None:
        return
    pair = f"{summary.closest_a} and {summary.closest_b}"
    if summary.n_pairs == 1:
        yield f"{pair} gave the same answer to {percent(summary.highest)} of questions."
    elif summary.lowest == summary.highest:
        yield f"Every pair gave the same answer to {percent(summary.highest)} of questions."
    else:
        yield (
            f"The median pair of models gave the same answer to {percent(summary.median)} of "
            f"questions. Agreement ran from {percent(summary.lowest)} up to "
            f"{percent(summary.highest)}, for {pair}."
        )
    mean = {
        r.group: r.agreement for r in tables.rows("similarity_groups") if r.agreement is not None
    }
    if {"within families", "between families"} <= mean.keys():
        yield (
            f"Agreement averaged {percent(mean['within families'])} within families and "
            f"{percent(mean['between families'])} between them."
        )
    if {"stronger half", "weaker half"} <= mean.keys():
        yield (
            f"Agreement averaged {percent(mean['stronger half'])} among the stronger half "
            f"and {percent(mean['weaker half'])} among the weaker."
        )
    correlations = (summary.accuracy_correlation, summary.accuracy_correlation_expected)
    if None not in correlations and len(tables["similarity_models"]) >= _FEWEST_FOR_CORRELATION:
        yield (
            "A model's accuracy correlated with its mean agreement at r = "
            f"{number(summary.accuracy_correlation)}. Models that are right must agree, so "
            "independent errors alone would give r = "
            f"{number(summary.accuracy_correlation_expected)}."
        )


def figures(tables: Tables) -> Iterator[Figure]:
    models = tables.by_model("similarity_models")
    cells = {
        (a, b): Cell(row.agreement, f"{a} and {b}: {percent(row.agreement)}")
        for row in tables.rows("similarity")
        if row.agreement is not None
        for a, b in ((row.model_a, row.model_b), (row.model_b, row.model_a))
    }
    if cells:
        order = sorted(models, key=lambda model: models[model].cluster_order)
        yield Figure(
            "similarity",
            "Agreement between models, clustered",
            "Per cent of questions on which two models' majority answers match. Like models are "
            "side by side, so a dark block is a group that answers alike.",
            HeatMap(order, order, cells, Measure("Same majority answer")),
        )
    if len(points := model_points(tables, models, "accuracy", "mean_agreement")) > 2:
        yield Figure(
            "similarity_accuracy",
            "Agreement with the others, against accuracy",
            "Agreement rises with accuracy of itself. A model below the trend makes errors of its "
            "own; one above it shares the others' errors.",
            Scatter(points, ACCURACY, Measure("Mean agreement with the other models")),
        )


TOPIC = Topic(
    "similarity",
    "Similarity between models",
    ("similarity",),
    findings,
    figures,
    {"similarity_models": "model family accuracy mean_agreement nearest"},
)

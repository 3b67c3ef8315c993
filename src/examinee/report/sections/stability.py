"""Whether a model gives the same answer twice."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, model_points
from examinee.report.figures.plots.dots import Dot, DotPlot, DotRow
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.plots.scatter import Scatter
from examinee.report.numbers import interval, number, percent, points, whole_percent
from examinee.report.palette import MUTED, Look, model_looks
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import correction, out_of, spread


def findings(tables: Tables) -> Iterator[str]:
    rows = tables.rows("stability")
    if agreement := spread(rows, "agreement", percent):
        yield f"The chance that two runs chose the same option was {agreement}."
    if kappa := spread(rows, "kappa", number):
        yield f"Corrected for chance (Fleiss's κ), agreement was {kappa}."
    if lift := spread(rows, "vote_lift", lambda value: f"{points(value)} points"):
        yield f"Taking the commonest answer over runs changed accuracy by {lift}."
    if tested := [row for row in tables.rows("stability_confidence") if row.p_adjusted is not None]:
        n = sum(row.significant and row.difference > 0 for row in tested)
        who = f", for {out_of(n, len(tested), 'tested model')}" if n and len(tested) > 1 else ""
        yield (
            f"Answers on which all runs agreed were {'' if n else 'not shown to be '}right more "
            f"often than the rest{who} ({correction(tested[0])})."
        )


def figures(tables: Tables) -> Iterator[Figure]:
    rows, looks = tables.by_model("stability"), model_looks(tables)
    if len(placed := model_points(tables, rows, "accuracy", "agreement")) > 1:
        yield Figure(
            "stability",
            "Stability against accuracy",
            "Higher models repeat their answers more. One at the top left is consistently wrong, "
            "so a steady answer is no proof of a right one.",
            Scatter(placed, ACCURACY, Measure("Chance that two runs agree")),
        )
    always, ever = Look("Right in every run", MUTED), Look("In at least one", MUTED, hollow=True)
    ranges = [
        DotRow(
            model,
            [
                Dot(looks[model], row.always_right, series="right in every run"),
                Dot(looks[model]._replace(hollow=True), row.ever_right, series="at least once"),
            ],
            note=interval(row.always_right, row.ever_right, whole_percent),
        )
        for model, row in rows.items()
    ]
    if ranges:
        yield Figure(
            "run_range",
            "Right every time, and right at least once",
            "The longer the line, the more a model's score depends on the luck of the run.",
            DotPlot(ranges, Measure("Share of questions"), [always, ever], joined=True),
        )


TOPIC = Topic(
    "stability",
    "Stability across runs",
    ("stability",),
    findings,
    figures,
    {"stability": "model accuracy agreement kappa kappa_ci_low always_right ever_right vote_lift"},
)

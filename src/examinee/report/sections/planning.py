"""What this study could detect, and what a larger one would."""

from collections.abc import Iterator

from examinee.report.figures import Figure
from examinee.report.figures.plots.dots import Dot, DotPlot, DotRow
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import gap, number, whole_percent
from examinee.report.palette import ACCENT, Look
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import capital, family_of_tests

_ALONE, _CORRECTED = Look("One comparison", ACCENT), Look("Corrected", ACCENT, hollow=True)


def findings(tables: Tables) -> Iterator[str]:
    for row in tables.rows("planning_summary"):
        (primary,) = tables.rows("comparison_summary")
        if row.detectable is not None:
            said = (
                f"With {whole_percent(row.power)} power, one planned comparison of a typical pair "
                f"of models could detect a difference of {gap(row.detectable)}"
            )
            if row.detectable_corrected is not None and primary.n_comparisons > 1:
                family = family_of_tests(tables, primary.family)
                said += f", or {gap(row.detectable_corrected)} when {family}"
            yield f"{said}."
        if row.advice:
            yield row.advice


def figures(tables: Tables) -> Iterator[Figure]:
    rows = []
    for row in tables.rows("planning"):
        if row.detectable is not None:
            ends = ((_ALONE, row.detectable), (_CORRECTED, row.detectable_corrected))
            dots = [
                Dot(look, end, series=look.name.lower()) for look, end in ends if end is not None
            ]
            rows.append(
                DotRow(
                    capital(row.scenario),
                    dots,
                    note=gap(row.detectable),
                    short_note=number(row.detectable * 100, 1),
                )
            )
    if rows:
        measure = Measure("Smallest detectable difference (points)", "points", include=(0,))
        yield Figure(
            "planning",
            "What more questions or more runs would detect",
            "Further left, a study finds smaller differences. The hollow mark is corrected over "
            "the primary family of comparisons.",
            DotPlot(rows, measure, [_ALONE, _CORRECTED], joined=True),
        )


TOPIC = Topic(
    "planning",
    "Planning the next study",
    ("planning",),
    findings,
    figures,
    {"planning_targets": "difference n_questions n_questions_corrected"},
)

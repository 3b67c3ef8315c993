"""The published method's mixed model, beside its calibrated form and the primary test."""

from collections.abc import Iterator

from examinee.report.figures import Figure, estimate
from examinee.report.figures.plots.dots import Dot, DotPlot, DotRow
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import count_or_none, number, p_is
from examinee.report.palette import MUTED, Look, model_looks
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import counted, family_of_tests, listed, out_of

_CALIBRATED = Look("Calibrated", MUTED)
_PUBLISHED = Look("Published method", MUTED, hollow=True)
_NAMED_CHANGES = 3


def findings(tables: Tables) -> Iterator[str]:
    for test in tables.rows("glmm_test"):
        if test.p_lrt is not None and test.p is not None:
            yield (
                f"The published method (Singh et al., 2025) fits a mixed logistic model that takes "
                f"repeated runs as independent. Its test of whether the models differ gave χ² = "
                f"{number(test.chi2, 1)} on {test.df} df, {p_is(test.p_lrt)}; the calibrated test, "
                f"with the question as the unit, gave {p_is(test.p)}."
            )
        if test.design_effect is not None:
            yield (
                "With the question as the unit, the variance of a typical contrast was "
                f"{number(test.design_effect, 1)} times the published method's."
            )
    for summary in tables.rows("verdict_summary"):
        # A reference that just scored best gives no family of its own.
        if summary.published_family == summary.family:
            yield _changes(tables, summary)


def _changes(tables: Tables, summary: Row) -> str:
    (primary,) = tables.rows("comparison_summary")
    scope = counted(summary.n_comparisons, "pair")
    if summary.published_family == "reference":
        scope = f"{counted(summary.n_comparisons, 'comparison')} with {primary.reference}"
    found, confirmed = map(count_or_none, (summary.n_significant_wald, summary.n_significant))
    said = (
        f"Of the {scope}, the published method found {found} significant and the primary test "
        f"{confirmed} ({family_of_tests(tables, summary.family)})."
    )
    changed = tables.rows("verdicts", published_family=summary.published_family, changed=True)
    if not changed:
        return f"{said} No verdict changed."
    if len(changed) > _NAMED_CHANGES:
        return (
            f"{said} The verdict changed for {out_of(len(changed), summary.n_comparisons, 'pair')}."
        )
    pairs = (
        f"{row.model_b} against {row.model_a} (published {p_is(row.p_adjusted_wald)}, primary "
        f"{p_is(row.p_adjusted)})"
        for row in changed
    )
    return f"{said} The verdict changed for {listed(pairs)}."


def figures(tables: Tables) -> Iterator[Figure]:
    looks, key = model_looks(tables), [_CALIBRATED, _PUBLISHED]
    if means := sorted(tables.rows("glmm_means"), key=lambda row: -row.probability):
        rows = [DotRow(row.model, _both(looks[row.model], row, "probability")) for row in means]
        yield Figure(
            "glmm_means",
            "Adjusted probability of a right answer",
            "The mixed model's chance of a right answer to a question of median difficulty, which "
            "is not an expected accuracy. The thick 95% interval takes the question as the unit; "
            "the thin one is the published method's, which takes runs as independent.",
            DotPlot(rows, Measure("Adjusted probability"), key),
        )
    contrasts = sorted(tables.rows("glmm_reference"), key=lambda row: -row.estimate)
    if contrasts:
        reference = contrasts[0].model_b
        rows = [DotRow(r.model_a, _both(looks[r.model_a], r, "odds_ratio")) for r in contrasts]
        yield Figure(
            "glmm_odds",
            f"Odds of a right answer, against {reference}",
            f"Below 1, a model's odds are lower than those of {reference}. The 95% intervals are "
            f"Bonferroni-corrected over the {counted(len(rows), 'comparison')} shown. Verdicts "
            "come from the primary test, not from these intervals.",
            DotPlot(rows, Measure("Odds ratio (log scale)", "ratio", log=True), key, (1, "Equal")),
        )


def _both(look: Look, row: Row, column: str) -> list[Dot]:
    return [
        estimate(look, row, column, series="calibrated"),
        estimate(look._replace(hollow=True), row, column, "ci_{}_wald", "published method"),
    ]


TOPIC = Topic("glmm", "Mixed model (GLMM)", ("glmm", "verdicts"), findings, figures)

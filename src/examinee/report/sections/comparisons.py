"""Which differences between models the primary test supports."""

from collections.abc import Iterator

from examinee.report.figures import Figure
from examinee.report.figures.plots.heat import Cell, HeatMap
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.verdicts import verdict_plot
from examinee.report.numbers import p_is, points
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import agree, family_of_tests, listed, opening, out_of


def families(tables: Tables, rows: list[Row]) -> str:
    """Names the correction behind these verdicts, or both, where some pairs were planned."""
    names = sorted({row.family for row in rows})
    if len(names) == 1:
        return family_of_tests(tables, names[0])
    (summary,) = tables.rows("comparison_summary")
    return (
        f"{family_of_tests(tables, 'all pairs')}, except that the pair with {summary.reference} is "
        f"{family_of_tests(tables, 'reference')}"
    )


def standing(tables: Tables, model: str) -> str:
    """Whom `model` beat, lost to and could not be told from."""
    rows = tables.against(model)
    level = [row.other for row in rows if not row.significant]
    beaten = [row.other for row in rows if row.significant and row.difference < 0]
    ahead = [row.other for row in rows if row.significant and row.difference > 0]
    clauses = []
    if ahead:
        clauses.append(f"was less accurate than {listed(ahead)}")
    if beaten:
        many = out_of(len(beaten), len(rows), "other model")
        clauses.append(f"was more accurate than {listed(beaten) if len(beaten) < 3 else many}")
    if level:
        clauses.append(f"could not be told apart from {listed(level, joint='or')}")
    said = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
    return f"{model} {said} ({families(tables, rows)})."


def findings(tables: Tables) -> Iterator[str]:
    (summary,) = tables.rows("comparison_summary")
    if summary.n_pairs > 1:
        verdict = "differed" if summary.models_differ else "were not shown to differ"
        yield (
            f"Taken together, the models {verdict} in accuracy (one sign-flip test over all "
            f"models, {p_is(summary.p_omnibus)})."
        )
    if tables.against(summary.reference):
        yield standing(tables, summary.reference)
    if summary.n_pairs > 1:
        n = summary.n_significant_pairs
        yield (
            f"{opening(out_of(n, summary.n_pairs, 'pair'))} of models "
            f"{agree(max(n, 1), 'was', 'were')} shown to differ "
            f"({family_of_tests(tables, 'all pairs')})."
        )


def figures(tables: Tables) -> Iterator[Figure]:
    (summary,) = tables.rows("comparison_summary")
    if rows := tables.against(summary.reference):
        yield _against(tables, summary.reference, rows)
    if summary.n_pairs > 1:
        yield _matrix(tables)


def _against(tables: Tables, reference: str, rows: list[Row]) -> Figure:
    primary = [Row(**vars(r) | {"model": r.other, "p_adjusted": r.p_primary}) for r in rows]
    return Figure(
        "differences",
        f"Each model against {reference}",
        f"Differences on the questions that both models sat; left of the line is worse than "
        f"{reference}. A filled mark is significant by the paired sign-flip test "
        f"({families(tables, rows)}). The 95% intervals are not corrected, so one can miss zero "
        "while its mark is hollow.",
        verdict_plot(tables, primary),
    )


def _matrix(tables: Tables) -> Figure:
    cells = {
        (row.other, model): Cell(
            row.difference,
            f"{row.other} minus {model}: {points(row.difference)} points, {p_is(row.p_adjusted)}",
            greyed=not row.significant_all_pairs,
        )
        for model in tables.models
        for row in tables.against(model)
    }
    compared = {model for model, _ in cells}
    models = [model for model in tables.models if model in compared]
    return Figure(
        "pairwise",
        "Every pair of models",
        "Each cell is the row's accuracy minus the column's, in percentage points. Blue means that "
        "the row is shown to be better and orange worse, by the paired sign-flip test "
        f"({family_of_tests(tables, 'all pairs')}). Grey pairs could not be told apart.",
        HeatMap(
            models, models, cells, Measure("Row minus column (points)", "points"), verdicts=True
        ),
    )


TOPIC = Topic(
    "comparisons",
    "Which models differ",
    ("comparisons",),
    findings,
    figures,
    {"comparisons": "model_a model_b n_questions difference ci_low p_primary family significant"},
)

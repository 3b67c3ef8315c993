"""Whether a model does better on questions that it may have been trained on."""

from collections.abc import Iterator

from examinee.report.figures import Figure
from examinee.report.figures.verdicts import verdict_plot
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import correction, difference, listed, out_of


def _tested(tables: Tables) -> list[Row]:
    return [row for row in tables.best_first("contamination") if row.p_adjusted is not None]


def suspects(tables: Tables) -> list[Row]:
    return [row for row in _tested(tables) if row.significant and row.excess > 0]


def findings(tables: Tables) -> Iterator[str]:
    if not (rows := _tested(tables)):
        yield "No model could be tested. The table gives the reason for each."
        return
    fell = suspects(tables)
    said = (
        f"A fall in accuracy after the knowledge cut-off, beyond what the other models predict, "
        f"was shown for {out_of(len(fell), len(rows), 'tested model')} "
        f"({correction(rows[0])})"
    )
    names = (f"{r.model}, {difference(r.excess, r.ci_low, r.ci_high)}" for r in fell)
    yield f"{said}: {listed(names)}." if fell else f"{said}."
    if fell:
        yield "Such a fall is a sign that older questions were in the training data, not a proof."


def figures(tables: Tables) -> Iterator[Figure]:
    if rows := _tested(tables):
        yield Figure(
            "contamination",
            "Fall in accuracy after the knowledge cut-off",
            "Right of the line, a model did better before its cut-off than the other models "
            "predict. Lines are uncorrected 95% intervals. A filled mark is significant "
            f"({correction(rows[0])}).",
            verdict_plot(tables, rows, "excess", "Excess fall (percentage points)", "None"),
        )


TOPIC = Topic(
    "contamination",
    "Contamination",
    ("contamination",),
    findings,
    figures,
    {"contamination": "model knowledge_cutoff n_before n_after excess ci_low p_adjusted note"},
)

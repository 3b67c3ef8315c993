"""Models against the exam's own marking, its pass mark and its human candidates."""

from collections.abc import Iterator

from examinee.report.figures import Figure, family_key, model_rows
from examinee.report.figures.plots.dots import DotPlot
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.verdicts import verdict_plot
from examinee.report.numbers import percent, whole_percent
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import correction, opening, out_of, spread


def findings(tables: Tables) -> Iterator[str]:
    if marks := tables.rows("marks"):
        shares = spread(marks, "share", percent)
        yield f"Under the exam's marking, the share of full marks was {shares}."
        if (bar := marks[0].pass_mark) is not None:
            passed = out_of(sum(bool(row.passed) for row in marks), len(marks), "model")
            yield f"{opening(passed)} reached the pass mark of {percent(bar)}, as a mean over runs."
        if chance := spread(marks, "pass_chance", _chance):
            yield f"The chance of passing a new paper of like questions at one try was {chance}."
    if rows := _against_humans(tables):
        above, below = (
            out_of(sum(r.significant and r.difference * sign > 0 for r in rows), len(rows), "model")
            for sign in (1, -1)
        )
        yield (
            f"On the same questions, the human candidates' mean accuracy was shown to be below "
            f"that of {above}, and above that of {below} "
            f"({correction(rows[0])})."
        )


def _chance(share: float) -> str:
    """A chance is never certain, though its float may be."""
    return whole_percent(min(max(share, 1e-6), 1 - 1e-6))


def _against_humans(tables: Tables) -> list[Row]:
    return [row for row in tables.best_first("humans") if row.p_adjusted is not None]


def figures(tables: Tables) -> Iterator[Figure]:
    if marks := tables.by_model("marks"):
        rows, bar = model_rows(tables, marks, "share"), next(iter(marks.values())).pass_mark
        guide = None if bar is None else (bar, "Pass mark")
        yield Figure(
            "marks",
            "Marks under the exam's own scheme",
            "Each model's share of the full marks, after any penalties, with its 95% interval.",
            DotPlot(rows, Measure("Share of full marks"), family_key(rows), guide),
        )
    if humans := _against_humans(tables):
        yield Figure(
            "humans",
            "Each model against the human candidates",
            "Right of the line, a model beat the candidates' mean on the same questions. Lines are "
            "uncorrected 95% intervals. A filled mark is significant "
            f"({correction(humans[0])}).",
            verdict_plot(tables, humans, zero="Candidates"),
        )


TOPIC = Topic(
    "standards",
    "Marks and human candidates",
    ("marks", "humans"),
    findings,
    figures,
    {
        "marks": "model marks full_marks share ci_low passed pass_chance",
        "humans": "model n_questions accuracy human_accuracy difference ci_low p_adjusted",
    },
)

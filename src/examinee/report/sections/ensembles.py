"""Whether a vote among models beats the best one alone."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, estimate
from examinee.report.figures.plots.dots import Dot
from examinee.report.figures.plots.lines import LinePlot
from examinee.report.numbers import percent
from examinee.report.palette import ACCENT, MUTED, Look
from examinee.report.sections.accuracy import score
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import difference, tested

_VOTE = Look("Vote of the best models", ACCENT)
_CEILING = Look("Some model's majority answer is right", MUTED, hollow=True)


def findings(tables: Tables) -> Iterator[str]:
    single = tables.one("ensemble", kind="held out", k=1)
    votes = [row for row in tables.rows("ensemble", kind="held out") if row.p_adjusted is not None]
    if single and votes:
        best = max(votes, key=lambda row: row.accuracy)
        verdict = "not shown to differ from"
        if best.significant:
            verdict = "better than" if best.gain > 0 else "worse than"
        yield (
            f"With members chosen on other questions than those that scored them, the best vote, "
            f"of {best.k} models, scored {score(best)}. That was {verdict} the best single model "
            f"chosen in the same way, which scored {percent(single.accuracy)}: a difference of "
            f"{difference(best.gain, best.gain_ci_low, best.gain_ci_high)}; {tested(best)}."
        )
    for row in tables.rows("ensemble", kind="in sample"):
        if row.ensemble == f"top{row.k}":
            yield (
                f"The published method's vote of the {row.k} most accurate models, chosen on the "
                f"questions that then scored them, gave {percent(row.accuracy)}."
            )
    if ceiling := tables.one("ensemble", ensemble="any_model"):
        yield f"Some model's majority answer was right on {percent(ceiling.accuracy)} of questions."


def figures(tables: Tables) -> Iterator[Figure]:
    votes = {
        str(row.k): estimate(_VOTE, row, "accuracy")
        for row in tables.rows("ensemble", kind="held out")
    }
    if not votes:
        return
    lines = {_VOTE: votes}
    if ceiling := tables.one("ensemble", ensemble="any_model"):
        lines[_CEILING] = dict.fromkeys(votes, Dot(_CEILING, ceiling.accuracy))
    yield Figure(
        "ensembles",
        "Accuracy of a vote, by the number of models voting",
        "Models join from the best downwards, ranked on other questions than those that score "
        "them. The band is the 95% interval. The dashed line is for someone who always knew which "
        "model to trust.",
        LinePlot(list(votes), "Models voting", lines, ACCURACY),
    )


TOPIC = Topic(
    "ensembles",
    "Ensembles",
    ("ensemble",),
    findings,
    figures,
    {"ensemble": "ensemble kind k accuracy ci_low gain gain_ci_low p_adjusted"},
)

"""How hard the questions are, and how well they separate the models."""

from collections.abc import Iterator

from examinee.report.figures import Figure
from examinee.report.figures.plots.bars import Histogram
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import count_or_none, gap, number
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import counted


def findings(tables: Tables) -> Iterator[str]:
    whole = tables.one("reliability", year="")
    if whole is None:
        return
    if whole.alpha is not None and whole.alpha <= 0:
        yield (
            f"The exam did not separate these {whole.n_models} models reliably: they differed by "
            "less than its noise, so Cronbach's α was not above zero."
        )
    elif whole.alpha is not None and whole.sem is not None:
        yield (
            f"As a test of these {whole.n_models} models, the exam had a reliability "
            "(Cronbach's α) of "
            f"{number(whole.alpha)} and a standard error of measurement of {gap(whole.sem)}."
        )
    yield (
        f"Of {counted(whole.n_questions, 'question')} that every model in this analysis sat, "
        f"{count_or_none(whole.n_all_right)} drew "
        f"only right answers and {count_or_none(whole.n_all_wrong)} only wrong ones. On "
        f"{count_or_none(whole.n_negative)}, weaker models did better than stronger ones."
    )


def figures(tables: Tables) -> Iterator[Figure]:
    items = tables["items"]
    if easiness := items["accuracy"].dropna().tolist():
        yield Figure(
            "item_difficulty",
            "How hard the questions were",
            "Questions by the share of answers that were right. Those at either end do little to "
            "separate the models.",
            Histogram(easiness, Measure("Share of answers right", include=(0, 1))),
        )
    if discrimination := items["discrimination"].dropna().tolist():
        yield Figure(
            "item_discrimination",
            "How well the questions separated the models",
            "The correlation of a question's score with the score on the rest. Below zero, weaker "
            "models did better, which is a reason to read the question and its key again.",
            Histogram(discrimination, Measure("Discrimination", "number", include=(-1, 1))),
        )


TOPIC = Topic(
    "items",
    "Item analysis",
    ("items",),
    findings,
    figures,
    {"items": "year question key accuracy discrimination top_distractor top_distractor_share"},
)

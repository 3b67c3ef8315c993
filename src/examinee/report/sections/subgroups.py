"""Accuracy on groups of questions."""

import re
from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, model_cells
from examinee.report.figures.plots.heat import HeatMap
from examinee.report.numbers import percent
from examinee.report.sections.topic import Topic
from examinee.report.sections.years import group_effects
from examinee.report.tables import Tables
from examinee.report.words import counted, spread

_LEVELS = ("easy", "medium", "hard")


def findings(tables: Tables) -> Iterator[str]:
    for column in _columns(tables):
        levels = sorted(tables.rows("subgroup_levels", column=column), key=lambda r: r.accuracy)
        if levels and levels[0].accuracy < levels[-1].accuracy:
            low, high = (
                f"{percent(row.accuracy)} for “{row.level}” "
                f"({counted(row.n_questions, 'question')})"
                for row in (levels[0], levels[-1])
            )
            yield f"By {_label(column)}, mean accuracy ran from {low} to {high}."
        tests = tables.rows("subgroup_tests", column=column)
        yield from group_effects(tests, f"the groups of {_label(column)}")
    if hard := spread(tables.rows("difficulty", level="hard"), "accuracy", percent):
        yield f"On the questions that the other models found hard, accuracy was {hard}."


def figures(tables: Tables) -> Iterator[Figure]:
    for place, column in enumerate(_columns(tables), start=1):
        rows = tables.best_first("subgroups", column=column)
        slug = re.sub(r"[^a-z0-9]+", "_", column.lower())[:30]
        yield Figure(
            f"subgroups_{place}_{slug}".rstrip("_"),
            f"Accuracy by {_label(column)}",
            "Per cent right; darker is better. A small group gives a noisy cell: the table has the "
            "numbers of questions and the intervals.",
            HeatMap.of(model_cells(rows, "level", "accuracy", ACCURACY), ACCURACY).upright(),
        )
    if cells := model_cells(tables.best_first("difficulty"), "level", "accuracy", ACCURACY):
        models = list(dict.fromkeys(model for model, _ in cells))
        levels = [level for level in _LEVELS if any(level == each for _, each in cells)]
        yield Figure(
            "difficulty",
            "Accuracy by difficulty",
            "Per cent right. A question is hard for a model if the other models scored under 50% "
            "on it, and easy if they scored 80% or more.",
            HeatMap(models, levels, cells, ACCURACY),
        )


def _columns(tables: Tables) -> list[str]:
    return list(tables["subgroups"]["column"].unique())


def _label(column: str) -> str:
    return f"“{column.replace('_', ' ')}”"


TOPIC = Topic(
    "subgroups",
    "Subgroups",
    ("subgroups", "difficulty"),
    findings,
    figures,
    {
        "subgroup_levels": "column level n_questions accuracy lowest highest best_model",
        "difficulty": "model level n_questions accuracy ci_low",
    },
)

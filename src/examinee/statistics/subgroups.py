"""Accuracy by topic, or by any other column of the questions."""

import numpy as np
import pandas as pd

from examinee.errors import suggest
from examinee.questions.columns import OWN_COLUMNS
from examinee.statistics import roster
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.contrasts import corrected
from examinee.statistics.difficulty import accuracy_within, difficulty_levels
from examinee.statistics.interaction import GroupTests
from examinee.statistics.sittings import Sittings

MOST_LEVELS = 60
MOST_UNNAMED_COLUMNS = 12
# A value that few questions share may be an explanation or a note, which no table may hold.
FEWEST_IN_UNNAMED_LEVEL = 3
LONGEST_UNNAMED_LEVEL = 80
OTHER = "(other)"


def analyse(sittings: Sittings) -> Results:
    groupings, note = _groupings(sittings)
    if not groupings:
        raise Unsupported(
            note or "No column of the questions, such as a topic, divides them into a few groups."
        )
    tests = GroupTests(sittings)
    cells, levels, tested = [], [], []
    for column, values in groupings.items():
        tested += tests.rows(column, values)
        for level in sorted(set(values) - {""}, key=_listed):
            rows = np.flatnonzero(values == level)
            names = {"column": column, "level": level}
            cells.append(accuracy_within(sittings, rows, sittings.n_runs[:, rows]).assign(**names))
            everyone = np.full(len(sittings.models), "all")
            accuracy = roster.accuracies(sittings, rows)
            summary = roster.summarise(sittings.models, accuracy, everyone, "group")
            levels.append(summary.assign(n_questions=len(rows), **names))
    return {
        "subgroups": pd.concat(cells, ignore_index=True),
        "subgroup_levels": pd.concat(levels, ignore_index=True),
        "subgroup_tests": corrected(pd.DataFrame(tested), "column and effect")
        if tested
        else Unsupported("No group has more than one question."),
        NOTE: note,
    }


def _listed(level: str) -> tuple[bool, int, str]:
    """Numbers go by size, and the remainder last."""
    return level == OTHER, len(level) if level.isdigit() else 0, level


def _groupings(sittings: Sittings) -> tuple[dict[str, pd.Series], str]:
    """Each column's level for each question, empty where it has none; and what was left out."""
    candidates = _candidates(sittings.questions)
    named = sittings.study.analysis.subgroups
    if named is None:
        found = {name: _few_levels(values) for name, values in candidates.items()}
        usable = [name for name, values in found.items() if _divides(values)]
        rest = ", ".join(usable[MOST_UNNAMED_COLUMNS:])
        note = f"To see these columns too, list them in analysis.subgroups: {rest}." if rest else ""
        return {name: found[name] for name in usable[:MOST_UNNAMED_COLUMNS]}, note

    candidates["year"] = sittings.questions["year"]
    by_folded = {name.casefold(): name for name in candidates}
    groupings, notes = {}, []
    for wanted in named:
        if not (name := by_folded.get(wanted.casefold())):
            notes.append(
                f"analysis.subgroups: the questions have no column '{wanted}' to group by."
                + suggest(wanted, list(candidates))
            )
        elif _divides(values := _commonest(candidates[name], fewest=1)):
            groupings[name] = values
        else:
            notes.append(f"analysis.subgroups: '{name}' has fewer than two values.")
    return groupings, " ".join(notes)


def _candidates(questions: pd.DataFrame) -> dict[str, pd.Series]:
    columns = {
        "has_figure": questions["has_figure"].map({True: "yes", False: "no"}),
        "n_select": questions["n_select"],
        "n_options": questions["n_options"],
        "human_accuracy": pd.Series(difficulty_levels(questions["human_accuracy"].to_numpy())),
    }
    own = {*OWN_COLUMNS, *columns}
    columns |= {name: questions[name] for name in questions.columns if name not in own}
    return {name: values.astype("str").fillna("") for name, values in columns.items()}


def _commonest(values: pd.Series, fewest: int) -> pd.Series:
    sizes = values[values != ""].value_counts()
    kept = sizes[sizes >= fewest].index[:MOST_LEVELS]
    return values.where(values.isin([*kept, ""]), OTHER)


def _few_levels(values: pd.Series) -> pd.Series:
    """All empty unless most of the values are short labels that several questions share."""
    short = values.mask(values.str.len() > LONGEST_UNNAMED_LEVEL, OTHER)
    levels = _commonest(short, FEWEST_IN_UNNAMED_LEVEL)
    is_label = 2 * (levels == OTHER).sum() < (levels != "").sum()
    return levels if is_label else pd.Series("", values.index)


def _divides(levels: pd.Series) -> bool:
    return len(set(levels) - {"", OTHER}) > 1

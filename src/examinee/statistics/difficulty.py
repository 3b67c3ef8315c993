"""Accuracy on easy and hard questions."""

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY, ratio
from examinee.statistics.intervals import proportion
from examinee.statistics.sittings import Sittings

LOWEST_SCORE = {"easy": 0.8, "medium": 0.5, "hard": 0.0}


def analyse(sittings: Sittings) -> Results:
    # A model that helped to call a question hard would be bound to do badly on it.
    judges = roster.others(sittings).astype(float)
    levels = difficulty_levels(
        ratio(judges @ np.nan_to_num(sittings.score), judges @ (sittings.n_runs > 0))
    )
    tables = [
        accuracy_within(sittings, slice(None), sittings.n_runs * (levels == level)).assign(
            level=level
        )
        for level in LOWEST_SCORE
    ]
    if (table := pd.concat(tables, ignore_index=True)).empty:
        raise Unsupported("Difficulty is judged by other models, and no question was sat by two.")
    return {"difficulty": table}


def difficulty_levels(score: np.ndarray) -> np.ndarray:
    """Empty where the score is NaN."""
    reaches = [score >= lowest - TINY for lowest in LOWEST_SCORE.values()]
    return np.select(reaches, list(LOWEST_SCORE), "")


def accuracy_within(
    sittings: Sittings, rows: np.ndarray | slice, n_runs: np.ndarray
) -> pd.DataFrame:
    """A row for each model that has runs to count on these questions."""
    estimate = proportion(sittings.n_right[:, rows], n_runs)
    table = pd.DataFrame(
        {
            "model": sittings.models,
            "n_questions": np.count_nonzero(n_runs, axis=1),
            "accuracy": estimate.value,
            "ci_low": estimate.low,
            "ci_high": estimate.high,
        }
    )
    return table[table["n_questions"] > 0]

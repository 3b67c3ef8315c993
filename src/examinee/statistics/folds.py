"""Picking the best models on the questions that then score them would flatter them."""

from collections.abc import Iterator

import numpy as np

from examinee.statistics.arrays import mean_of
from examinee.statistics.sittings import Sittings

FOLDS = 5
REPEATS = 10


def edges(score: np.ndarray) -> np.ndarray:
    """Scores less each question's mean, which is fair to a model that missed an easy year."""
    return score - mean_of(score, axis=0)


def held_out_rankings(sittings: Sittings) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Some questions, and the models best first on all the others. Each comes `REPEATS` times."""
    random = sittings.random("folds")
    edge = edges(sittings.score)
    n_models, n_questions = edge.shape
    for _ in range(REPEATS):
        for rows in np.array_split(random.permutation(n_questions), min(FOLDS, n_questions)):
            merit = mean_of(np.delete(edge, rows, axis=1)).round(9)
            # The models' own order comes from all the questions, so it must not break ties.
            yield rows, np.lexsort(np.stack([random.random(n_models), -merit]))

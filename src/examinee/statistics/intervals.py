"""95% intervals that take the question as the unit, since a model's runs are near copies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

ALPHA = 0.05
Z = float(special.ndtri(1 - ALPHA / 2))


class Estimate(NamedTuple):
    """Arrays with the input's shape less its last axis; NaN where there is no question."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    n_effective: np.ndarray


def proportion(hits: ArrayLike, trials: ArrayLike = 1) -> Estimate:
    """sum(hits) / sum(trials), with questions on the last axis. NaN or no trials skips one.

    The interval is Wilson's on the effective sample size, kept between questions and trials.
    """
    hits, trials = _counted(hits, trials)
    n_questions, total = (trials > 0).sum(axis=-1), trials.sum(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        share, variance = _ratio(hits, trials)
        n_effective = np.nan_to_num(share * (1 - share) / variance, nan=0)
        # A few questions that are only partly missed say little of those missed in every run.
        rarer = np.minimum(share, 1 - share) * n_questions
        most = np.minimum(total, n_questions * (1 + rarer / 2))
        n_effective = np.clip(n_effective, n_questions, most)
    return Estimate(share, *wilson(share, n_effective), n_effective)


def mean(values: ArrayLike, weights: ArrayLike = 1) -> Estimate:
    """sum(values) / sum(weights) with a t interval, for values that are no share.

    Questions are on the last axis, and NaN skips one. The interval needs two questions.
    """
    values, weights = _counted(values, weights)
    n_questions = (weights > 0).sum(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        centre, variance = _ratio(values, weights)
        margin = special.stdtrit(n_questions - 1, 1 - ALPHA / 2) * np.sqrt(variance)
    return Estimate(centre, centre - margin, centre + margin, n_questions)


def wilson(share: np.ndarray, n: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    with np.errstate(divide="ignore", invalid="ignore"):
        centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
        margin = Z * np.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return np.clip(centre - margin, 0, share), np.clip(centre + margin, share, 1)


def _counted(values: ArrayLike, weights: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    values, weights = np.asarray(values, float), np.asarray(weights, float)
    counts = ~np.isnan(values) & (weights > 0)
    return np.where(counts, values, 0), np.where(counts, weights, 0)


def _ratio(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A ratio of sums, and its variance over samples of questions."""
    n_questions, total = (weights > 0).sum(axis=-1), weights.sum(axis=-1)
    ratio = values.sum(axis=-1) / total
    squares = ((values - np.expand_dims(ratio, -1) * weights) ** 2).sum(axis=-1)
    return ratio, squares / total**2 * n_questions / (n_questions - 1)

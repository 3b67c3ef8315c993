"""Tests of whether groups of questions differ in difficulty, and in which models they suit."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.arrays import TINY, mean_of
from examinee.statistics.ranks import adjusted_accuracies
from examinee.statistics.sittings import Sittings

# Keeps the fit finite for a model or a question with a perfect score.
RIDGE = 0.01
# Mean scores of a question at which a model's curve may bend.
KNOTS = np.linspace(0, 1, 7)
CELLS_IN_BATCH = 2_000_000
# Sums that are equal on paper differ by rounding, and a tie must count against significance.
TIE = 1 - 1e-4


def surprises(score: np.ndarray) -> np.ndarray:
    """Scores less what each model usually scores on questions that are so hard.

    Gaps between models narrow on easy questions, and an easy year must not pass for one that
    suits the weak models. So a logistic curve is fitted, and then bent to each model's own shape,
    since a weak one still guesses right and a strong one still slips.
    """
    expected, sat = _logistic_fit(score), ~np.isnan(score)
    knots = (1 - np.abs(expected.mean(axis=0)[:, None] - KNOTS) / KNOTS[1]).clip(min=0)
    # One imagined question on the curve at each knot keeps a short exam from being overfitted.
    normal = (sat[:, None] * knots.T) @ knots + np.eye(len(KNOTS))
    bends = np.linalg.solve(normal, (np.nan_to_num(score - expected) @ knots)[..., None])
    return score - expected - bends[..., 0] @ knots.T


def _logistic_fit(score: np.ndarray) -> np.ndarray:
    sat = ~np.isnan(score)
    ability, ease = np.zeros((len(score), 1)), np.zeros((1, score.shape[1]))
    for _ in range(25):
        for axis, effect in enumerate((ease, ability)):
            expected = special.expit(ability + ease)
            slope = np.nansum(score - expected, axis=axis, keepdims=True) - RIDGE * effect
            curvature = (sat * expected * (1 - expected)).sum(axis=axis, keepdims=True) + RIDGE
            effect += (slope / curvature).clip(-1, 1)
    return special.expit(ability + ease)


class GroupTests:
    def __init__(self, sittings: Sittings) -> None:
        self._sittings = sittings
        score = sittings.score
        strength = adjusted_accuracies(score)
        self._effects = {"difficulty": mean_of(score - strength[:, None], axis=0)[None]}
        if len(score) > 1:
            self._effects["interaction"] = surprises(score)

    def rows(self, column: str, levels: pd.Series) -> list[dict]:
        """A row for each effect; none if fewer than two levels have a question."""
        codes, names = pd.factorize(levels.mask(levels == ""))
        grouped = np.flatnonzero(codes >= 0)
        if not 1 < len(names) < len(grouped):
            return []
        grouped = grouped[np.argsort(codes[grouped], kind="stable")]
        starts = np.searchsorted(codes[grouped], np.arange(len(names)))
        random = self._sittings.random(f"groups by {column}")
        return [
            {
                "column": column,
                "n_levels": len(names),
                "n_questions": len(grouped),
                "effect": effect,
                "p": _groups_differ(values[:, grouped], starts, random),
            }
            for effect, values in self._effects.items()
        ]


def _groups_differ(values: np.ndarray, starts: np.ndarray, random: np.random.Generator) -> float:
    """The p that each row has one mean in all groups, which are runs of columns from `starts`.

    Shuffling questions between groups is exact if the groups are alike, but fails if one varies
    more. Flipping each question about the mean allows that, but fails on small, skewed groups.
    So the larger of their two p-values is taken.
    """
    present = (~np.isnan(values)).T.astype(np.float32)
    centred = np.nan_to_num(values - mean_of(values)[:, None]).T.astype(np.float32)
    n_questions = len(centred)
    sizes = np.add.reduceat(present, starts)
    if not ((sizes > 0).sum(axis=0) > 1).any():
        return np.nan
    observed = _between_groups(np.add.reduceat(centred, starts), sizes)

    def shuffled(n: int) -> np.ndarray:
        orders = random.permuted(np.tile(np.arange(n_questions), (n, 1)), axis=1)
        counts = sizes if present.all() else np.add.reduceat(present[orders], starts, axis=1)
        return _between_groups(np.add.reduceat(centred[orders], starts, axis=1), counts)

    def flipped(n: int) -> np.ndarray:
        signs = random.choice(np.array([-1, 1], np.float32), (n, n_questions))
        parts = zip(np.split(signs, starts[1:], axis=1), np.split(centred, starts[1:]), strict=True)
        return _between_groups(np.stack([flips @ part for flips, part in parts], axis=1), sizes)

    def p_value(resample: Callable[[int], np.ndarray]) -> float:
        batch = int(np.clip(CELLS_IN_BATCH // centred.size, 1, 500))
        n_batches = -(-(2000 if n_questions <= 2000 else 500) // batch)
        drawn = np.concatenate([resample(batch) for _ in range(n_batches)])
        return float(((drawn >= observed * TIE - TINY).sum() + 1) / (len(drawn) + 1))

    return max(p_value(shuffled), p_value(flipped))


def _between_groups(sums: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The mean square between groups, from arrays whose last axes are group and row."""
    means = sums.sum(axis=-2, keepdims=True) / np.maximum(sizes.sum(axis=-2, keepdims=True), 1)
    squares = ((sums - sizes * means) ** 2 / np.maximum(sizes, 1)).sum(axis=(-2, -1))
    df = np.maximum((sizes > 0).sum(axis=-2) - 1, 0).sum(axis=-1)
    return squares / np.maximum(df, 1)

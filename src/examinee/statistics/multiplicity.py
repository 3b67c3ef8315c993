"""Corrections for making many comparisons, and the one test of them all."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

RESAMPLES = 9999
_BATCH = 500
# Sums that are equal on paper differ by rounding, and a tie must count against significance.
_TIE = 1 - 1e-4
_SIGNS_OF_BYTE = np.array(list(product((-1, 1), repeat=8)), np.float32)


def holm(p_values: ArrayLike) -> np.ndarray:
    """Holm's corrected p-values. NaN stays NaN, and is no member of the family."""
    p = np.asarray(p_values, float)
    order = np.argsort(p, kind="stable")[: np.count_nonzero(~np.isnan(p))]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def max_t(
    differences: np.ndarray, p: np.ndarray, random: np.random.Generator, unseen: ArrayLike = 0
) -> np.ndarray:
    """Step-down max-T p-values for rows of per-question differences, whose exact tests gave `p`.

    One flip of a question serves every row, which keeps their correlation. A row's statistic
    uses only its own two models, so that unequal models elsewhere cannot disturb it, as they
    would if models were shuffled within questions.
    """
    rows = np.nan_to_num(differences)
    variance = np.maximum((rows**2).sum(axis=1), 1e-9)
    observed = np.abs(rows.sum(axis=1)) / np.sqrt(variance + np.asarray(unseen))
    rows /= np.sqrt(variance)[:, None]
    order = np.argsort(observed, kind="stable")
    beaten = np.zeros(len(rows))
    for sums in _flipped_sums(rows[order], random):
        largest = np.maximum.accumulate(np.abs(sums), axis=1)
        beaten += (largest >= observed[order] * _TIE).sum(axis=0)
    adjusted = np.empty(len(rows))
    adjusted[order] = np.maximum.accumulate((beaten[::-1] + 1) / (RESAMPLES + 1))[::-1]
    # The exact tests bound it on both sides, and resolve what is too rare for resampling.
    return np.clip(adjusted, p, holm(p))


def omnibus_p(score: np.ndarray, random: np.random.Generator) -> float:
    """Test that all rows of a model x question array (NaN where not sat) have one mean.

    Whole questions are flipped about their means, so models may differ in runs or be related.
    """
    sat = ~np.isnan(score)
    rows = np.nan_to_num(score - np.nansum(score, axis=0) / np.maximum(sat.sum(axis=0), 1))
    # Scaling each row by its own spread would flatter a model that happened to miss nothing.
    rows /= np.sqrt(np.maximum(sat.sum(axis=1, keepdims=True), 1))
    observed = (rows.sum(axis=1) ** 2).sum()
    beaten = sum(
        int(((sums**2).sum(axis=1) >= observed * _TIE - 1e-9).sum())
        for sums in _flipped_sums(rows, random)
    )
    return (beaten + 1) / (RESAMPLES + 1)


def independent_runs_p(right: np.ndarray, runs: np.ndarray) -> float:
    """The Cochran-Mantel-Haenszel test of model x question counts, as if runs were independent."""
    total = runs.sum(axis=0)
    share = right.sum(axis=0) / total
    spread = share * (1 - share) * total / np.maximum(total - 1, 1)
    excess = (right - runs * share).sum(axis=1)
    covariance = np.diag(runs @ spread) - (runs * spread / total) @ runs.T
    variances, axes = np.linalg.eigh(covariance)
    free = variances > 1e-7
    chi2 = ((excess @ axes[:, free]) ** 2 / variances[free]).sum()
    return float(special.chdtrc(free.sum(), chi2)) if free.any() else 1


def _flipped_sums(rows: np.ndarray, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Batches of resample x row sums."""
    columns = np.pad(rows.T, ((0, -rows.shape[1] % 8), (0, 0))).astype(np.float32)
    for done in range(0, RESAMPLES, _BATCH):
        batch = min(_BATCH, RESAMPLES - done)
        flips = np.frombuffer(random.bytes(batch * len(columns) // 8), np.uint8)
        yield _SIGNS_OF_BYTE.take(flips, axis=0).reshape(batch, -1) @ columns

"""Arithmetic that gives NaN, and no warning, where there is nothing to compute from."""

import numpy as np
from numpy.typing import ArrayLike

# Figures that are equal on paper differ by rounding.
TINY = 1e-9


def ratio(top: ArrayLike, bottom: ArrayLike) -> np.ndarray:
    return np.asarray(top) / np.where(np.asarray(bottom) > 0, bottom, np.nan)


def mean_of(values: np.ndarray, axis: int = -1) -> np.ndarray:
    """The mean of what is not NaN."""
    return ratio(np.nansum(values, axis=axis), (~np.isnan(values)).sum(axis=axis))


def correlation(a: np.ndarray, b: np.ndarray, axis: int = -1) -> np.ndarray:
    """Pearson's r where neither is NaN; NaN if fewer than three are left or either is constant."""
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = (np.where(both, side, np.nan) for side in (a, b))
    a, b = (np.nan_to_num(side - np.expand_dims(mean_of(side, axis), axis)) for side in (a, b))
    spread = np.sqrt((a * a).sum(axis=axis) * (b * b).sum(axis=axis))
    usable = (spread > TINY) & (both.sum(axis=axis) >= 3)
    return ratio((a * b).sum(axis=axis), np.where(usable, spread, 0)).clip(-1, 1)

"""Rows of a table of tests."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.arrays import TINY, mean_of
from examinee.statistics.intervals import ALPHA
from examinee.statistics.multiplicity import holm
from examinee.statistics.signflip import SMALLEST_P, paired_test

FEWEST_IN_GROUP = 3


class Gap(NamedTuple):
    difference: float
    ci_low: float = np.nan
    ci_high: float = np.nan
    p: float = np.nan


def corrected(table: pd.DataFrame, each: str) -> pd.DataFrame:
    """Add the verdicts. The rows with a `p` are one family, with one test for `each`."""
    adjusted = holm(table["p"])
    tested = ~np.isnan(adjusted)
    family = f"{tested.sum()} tests, one for each {each}" if tested.sum() > 1 else "a single test"
    return table.assign(
        p_adjusted=adjusted, significant=adjusted < ALPHA, test_family=np.where(tested, family, "")
    )


def paired(a: np.ndarray, b: np.ndarray, unseen: float = 0) -> dict[str, float]:
    """Two rows of per-question shares, on the questions that both have."""
    both = ~np.isnan(a - b)
    return {
        "accuracy_a": float(mean_of(a[both])),
        "accuracy_b": float(mean_of(b[both])),
        **paired_test(a - b, unseen)._asdict(),
    }


def gap(a: np.ndarray, b: np.ndarray) -> Gap:
    """The difference between the means of two separate groups of questions.

    Welch's error is too small when a group happens to have no miss, and the pooled one when the
    smaller group varies more. So each of the interval and the test takes the more cautious.
    """
    difference = float(mean_of(a) - mean_of(b))
    sizes = np.array([len(a), len(b)])
    if sizes.min() < FEWEST_IN_GROUP or (spread := np.concatenate([a, b]).var(ddof=1)) < TINY:
        return Gap(difference)
    parts = (np.array([a.var(ddof=1), b.var(ddof=1)]) + TINY) / sizes
    errors = np.sqrt([parts.sum(), spread * (1 / sizes).sum()])
    df = np.array([parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum(), sizes.sum() - 2])
    margin = (special.stdtrit(df, 1 - ALPHA / 2) * errors).max()
    p = 2 * special.stdtr(df, -abs(difference) / errors).max()
    return Gap(
        difference, max(difference - margin, -1), min(difference + margin, 1), max(p, SMALLEST_P)
    )

"""The primary test: if two models are equal, each question's difference could have either sign."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from examinee.statistics.intervals import ALPHA, Z

SMALLEST_P = 1e-300
# Differences that share no unit this coarse are rounded to it, which leaves the test exact.
FINEST_UNIT = 120


class Paired(NamedTuple):
    n_questions: int
    difference: float
    ci_low: float
    ci_high: float
    p: float


def paired_test(differences: ArrayLike, unseen: float = 0) -> Paired:
    """Test that per-question differences of shares (-1 to 1; NaN skips one) have mean zero.

    The 95% interval excludes zero exactly when p is below 0.05. Where the two sides had unequal
    runs, give their `unseen_variance`.
    """
    values = _present(differences)
    if not len(values):
        return Paired(0, np.nan, np.nan, np.nan, np.nan)
    p = sign_flip_p(values)
    if unseen > 0:
        seen = values @ values
        p = float(2 * special.ndtr(special.ndtri(p / 2) * np.sqrt(seen / (seen + unseen))))
    return Paired(len(values), float(values.mean()), *_interval(values, unseen, p), p)


def unseen_variance(right: np.ndarray, runs: np.ndarray) -> float:
    """Variance that two models' differences fail to show, from 2 x question arrays of counts.

    With unequal runs a difference is lopsided: the model with fewer runs mostly wins a little and
    now and then loses a lot. A sample with no such loss looks one-sided to the sign-flip test. So
    those questions get at least the variance that dealing their runs out at random would give.
    """
    unequal = (runs[0] != runs[1]) & (runs > 0).all(axis=0)
    right, runs = right[:, unequal], runs[:, unequal]
    hits, total = right.sum(axis=0), runs.sum(axis=0)
    dealt = hits * (total - hits) / ((total - 1) * runs[0] * runs[1])
    differences = right[0] / runs[0] - right[1] / runs[1]
    excess = float((dealt - differences**2).sum())
    return excess if excess > 1e-9 else 0


def sign_flip_p(differences: ArrayLike) -> float:
    """The exact two-sided p, for differences on any scale.

    Flips leave the sum of squares alone, so this is also the test of the studentised mean.
    """
    steps = _whole_steps(_present(differences))
    observed = abs(int(steps.sum()))
    if observed == 0:
        return 1.0
    sizes, counts = np.unique(np.abs(steps[steps != 0]), return_counts=True)
    tail = _lower_tail(sizes, counts, (int(sizes @ counts) - observed) // 2)
    return float(np.clip(2 * tail, SMALLEST_P, 1))


def _present(differences: ArrayLike) -> np.ndarray:
    values = np.asarray(differences, float)
    return values[~np.isnan(values)]


def _whole_steps(values: np.ndarray) -> np.ndarray:
    sizes = np.unique(np.abs(values))
    if not len(sizes) or sizes[-1] < 1e-12:
        return np.zeros(len(values), int)
    scaled = np.outer(np.arange(1, FINEST_UNIT + 1), sizes / sizes[-1])
    whole = np.abs(scaled - np.rint(scaled)).max(axis=1) < 1e-7
    unit = whole.argmax() + 1 if whole.any() else FINEST_UNIT
    return np.rint(values / sizes[-1] * unit).astype(int)


def _lower_tail(sizes: np.ndarray, counts: np.ndarray, limit: int) -> float:
    """The chance that a random half of the steps adds up to `limit` or less.

    The convolution is by Fourier transform, which is precise only near a distribution's centre.
    So the coins are tilted until `limit` is the centre, and the tilt is then divided out.
    """
    if limit < sizes[0]:
        return 0.5 ** int(counts.sum())
    tilt = 0.0
    for _ in range(100):
        heads = special.expit(tilt * sizes)
        excess, variance = (
            counts @ (sizes * heads) - limit,
            counts @ (sizes**2 * heads * (1 - heads)),
        )
        if excess**2 < 0.01 * variance:
            break
        tilt -= excess / variance
    # Sums wrap around, harmlessly, beyond a width that holds all of the tilted distribution.
    width = int(min(2 * (sizes @ counts) + 1, 24 * (np.sqrt(variance) + 2 * sizes[-1])))
    length = 1 << width.bit_length()
    turns = np.exp(-2j * np.pi * np.arange(length) / length)
    frequencies = np.arange(length // 2 + 1)
    transform = np.ones(len(frequencies), complex)
    for size, count, chance in zip(sizes, counts, heads, strict=True):
        transform *= (1 - chance + chance * turns[frequencies * size % length]) ** count
    sums = np.arange(max(0, limit - length // 2), limit + 1)
    tilted = np.fft.irfft(transform, length)[sums % length]
    log_scale = counts @ (np.logaddexp(0, tilt * sizes) - np.log(2)) - tilt * limit
    return float(np.exp(log_scale) * (tilted @ np.exp(tilt * (limit - sums))))


def _interval(values: np.ndarray, unseen: float, p: float) -> tuple[float, float]:
    """Tango's score interval for paired shares, on the effective number of questions."""
    # One imagined question that differs in every run keeps a few small differences from misleading.
    step = (values @ values + unseen + 1) / (np.abs(values).sum() + 1)
    n = float(len(values) / step)
    wins, losses = (float(side.clip(min=0).sum() / step) for side in (values, -values))
    ahead, behind = max(wins, losses), min(wins, losses)
    near, far = _lower_limit(ahead, behind, n, Z), -_lower_limit(behind, ahead, n, Z)
    if (near > 0) != (p < ALPHA):
        # At the margin the normal approximation can part from the exact test, which then sets it.
        z = (ahead - behind) / np.sqrt(ahead + behind)
        near = _lower_limit(ahead, behind, n, Z * z / max(-special.ndtri(p / 2), Z / 2))
    return (near, far) if wins >= losses else (-far, -near)


def _lower_limit(wins: float, losses: float, n: float, z: float) -> float:
    low, high = -1.0, (wins - losses) / n
    for _ in range(45):
        middle = (low + high) / 2
        linear = (2 * n - wins + losses) * middle - wins - losses
        root = max(linear**2 + 8 * n * losses * middle * (1 - middle), 0) ** 0.5
        variance = (root - linear) / 2 + n * middle * (1 - middle)
        if (wins - losses - n * middle) ** 2 > z**2 * variance:
            low = middle
        else:
            high = middle
    return float(max(low, -1))

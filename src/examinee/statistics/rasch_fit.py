"""Fits the Rasch model with mirt, which fails silently on long exams, and checks every fit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics import r
from examinee.statistics.analysis import Unsupported

LONG_EXAM = 500
# mirt's own quadrature for runs, as published. Questions spread more widely.
QUADRATURE = {False: {"points": 61, "reach": 6}, True: {"points": 97, "reach": 12}}
# A perfect score has no finite ability; by convention it is taken to be this far from perfect.
EXTREME_SCORE = 0.3
LARGEST_SCORE_ERROR = 0.03


@dataclass(frozen=True)
class Fit:
    ability: np.ndarray
    """By person, with a mean of zero."""
    difficulty: np.ndarray
    """By question; NaN for one that was not in the fit."""
    transposed: bool
    variance: float
    """Of whichever took the persons' place."""
    log_likelihood: float
    iterations: int

    @property
    def difficulty_precision(self) -> float:
        return 1 / max(self.variance, 1e-6) if self.transposed else 0

    def residuals(self, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each response's residual and variance; zero where there is none."""
        expected = special.expit(self.ability[:, None] - self.difficulty)
        residual = marks - expected
        return np.nan_to_num(residual), np.where(np.isnan(residual), 0, expected * (1 - expected))


def varies(marks: np.ndarray) -> np.ndarray:
    """Whether each column has both a right and a wrong response."""
    return (marks == 1).any(axis=0) & (marks == 0).any(axis=0)


def fit_rasch(marks: np.ndarray) -> Fit:
    """`marks` is person x question: 1, 0 or NaN."""
    long = varies(marks).sum() >= max(LONG_EXAM, len(marks))
    for transposed in (True,) if long else (False, True):
        try:
            fit = _transposed(marks) if transposed else _standard(marks)
        except r.FitError:
            continue
        if is_sound(fit, marks):
            return fit
    raise Unsupported(
        "The Rasch model has no stable estimate on these responses. That happens when there are "
        "few runs or questions, or when one run is right wherever another is."
    )


def is_sound(fit: Fit, marks: np.ndarray) -> bool:
    """A true fit is finite, within its quadrature, and gives back the observed scores."""
    numbers = [fit.ability, fit.difficulty[varies(marks)], fit.log_likelihood]
    if not all(np.isfinite(values).all() for values in numbers):
        return False
    if np.sqrt(fit.variance) > QUADRATURE[fit.transposed]["reach"] / 2:
        return False
    residual, weight = fit.residuals(marks)
    # Only the side that is not shrunk towards its mean has to match its scores.
    axis = int(fit.transposed)
    error = np.abs(residual.sum(axis=axis)).sum() / (weight > 0).sum()
    return bool(error < LARGEST_SCORE_ERROR)


def _standard(marks: np.ndarray) -> Fit:
    ability, easiness, summary = _mirt(marks, transposed=False)
    return Fit(ability, -easiness, False, *summary)


def _transposed(marks: np.ndarray) -> Fit:
    easiness, ability, summary = _mirt(marks.T, transposed=True)
    for person in np.flatnonzero(np.isnan(ability)):
        ability[person] = _extreme_ability(marks[person], easiness)
    origin = ability.mean()
    return Fit(ability - origin, -easiness - origin, True, *summary)


def _mirt(
    marks: np.ndarray, transposed: bool
) -> tuple[np.ndarray, np.ndarray, tuple[float, float, int]]:
    """Scores by row and easiness by column, NaN for those that mirt cannot take."""
    columns = varies(marks)
    rows = ~np.isnan(marks[:, columns]).all(axis=1)
    if columns.sum() < 2:
        raise r.FitError
    fitted = marks[np.ix_(rows, columns)]
    person, item = np.nonzero(~np.isnan(fitted))
    long = {"person": person + 1, "item": item + 1, "correct": fitted[person, item].astype(int)}
    frames = r.script("rasch").analyse(
        marks=pd.DataFrame(long), settings=pd.DataFrame([QUADRATURE[transposed]])
    )
    fit = frames["fit"].iloc[0]
    if not fit["converged"]:
        raise r.FitError
    # A row with nothing to go on is at the mean, which is its EAP score.
    score, easiness = np.zeros(len(rows)), np.full(len(columns), np.nan)
    score[rows], easiness[columns] = frames["persons"]["score"], frames["items"]["easiness"]
    return score, easiness, (fit["variance"], fit["log_likelihood"], int(fit["iterations"]))


def _extreme_ability(marks: np.ndarray, easiness: np.ndarray) -> float:
    sat = ~np.isnan(marks)
    target = np.clip(marks[sat].sum(), EXTREME_SCORE, sat.sum() - EXTREME_SCORE)
    grid = np.linspace(-25, 25, 201)
    expected = special.expit(grid[:, None] + easiness[sat]).sum(axis=1)
    return float(np.interp(target, expected, grid))

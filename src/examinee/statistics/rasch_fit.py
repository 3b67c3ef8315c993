"""The Rasch model as published: mirt, with each run of each model as a person."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics import r

LARGEST_SCORE_ERROR = 0.03
# Below this the fit is singular, and shrinks every ability to zero whatever its score.
SMALLEST_SD = 0.1


@dataclass(frozen=True)
class Fit:
    ability: np.ndarray
    """By person."""
    se: np.ndarray
    """By model, of its mean ability about the average run's."""
    difficulty: np.ndarray
    """By question; it may be NaN for one that does not vary."""
    method: str
    log_likelihood: float
    iterations: int


class Mirt(NamedTuple):
    score: np.ndarray
    """By row, if it was asked for."""
    easiness: np.ndarray
    """By column; NaN for one that does not vary."""
    sd: float
    log_likelihood: float
    iterations: int


def varies(marks: np.ndarray) -> np.ndarray:
    """Whether each column has both a right and a wrong response."""
    return (marks == 1).any(axis=0) & (marks == 0).any(axis=0)


def residuals(
    marks: np.ndarray, ability: np.ndarray, difficulty: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each response's residual and variance; zero where there is none."""
    expected = special.expit(ability[:, None] - difficulty)
    residual = marks - expected
    return np.nan_to_num(residual), np.where(np.isnan(residual), 0, expected * (1 - expected))


def fit_standard(marks: np.ndarray, model: np.ndarray) -> Fit:
    """`marks` is person x question (1, 0 or NaN), and `model` numbers each person's model."""
    fit = mirt(marks, points=61, reach=6, score=True)
    residual, weight = residuals(marks, fit.score, -fit.easiness)
    # mirt can report convergence on nonsense. A true fit gives back each question's score.
    error = np.abs(residual.sum(axis=0)).sum()
    if error > LARGEST_SCORE_ERROR * (weight > 0).sum() or fit.sd < SMALLEST_SD:
        raise r.FitError
    se = _errors(residual, weight, model)
    return Fit(fit.score, se, -fit.easiness, "standard", fit.log_likelihood, fit.iterations)


def mirt(marks: np.ndarray, points: int, reach: int, score: bool) -> Mirt:
    """Raises `FitError` unless the fit converged, is finite and lies well within its quadrature."""
    columns = varies(marks)
    rows = ~np.isnan(marks[:, columns]).all(axis=1)
    if columns.sum() < 2:
        raise r.FitError
    frames = r.script("rasch").analyse(
        marks=pd.DataFrame(marks[np.ix_(rows, columns)]).add_prefix("item"),
        settings=pd.DataFrame({"points": [points], "reach": reach, "score": int(score)}),
    )
    fit = frames["fit"].iloc[0]
    finite = all(np.isfinite(frame.to_numpy(float)).all() for frame in frames.values())
    if not (finite and fit["converged"] and fit["sd"] < reach / 2):
        raise r.FitError
    # A row with nothing to go on is at the mean, which is its EAP score.
    scores, easiness = np.zeros(len(rows)), np.full(len(columns), np.nan)
    easiness[columns] = frames["items"]["easiness"]
    if score:
        scores[rows] = frames["persons"]["score"]
    return Mirt(scores, easiness, fit["sd"], fit["log_likelihood"], int(fit["iterations"]))


def centred_errors(influence: np.ndarray, naive: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Errors about the mean that `shares` weights, from each question's pull on each model.

    They are never below those of `naive`, the covariance that takes runs as independent.
    """
    centring = np.eye(len(shares)) - shares / shares.sum()
    n_questions = influence.shape[1]
    clustered = ((centring @ influence) ** 2).sum(axis=1) * n_questions / (n_questions - 1)
    return np.sqrt(np.maximum(clustered, np.diag(centring @ naive @ centring.T)))


def _errors(residual: np.ndarray, weight: np.ndarray, model: np.ndarray) -> np.ndarray:
    """They allow for the difficulties having been estimated from the same responses."""
    member = (np.arange(model.max() + 1)[:, None] == model).astype(float)
    residual, weight = member @ residual, member @ weight
    share = weight / np.maximum(weight.sum(axis=0), 1e-12)
    information = np.diag(weight.sum(axis=1)) - share @ weight.T
    inverse = np.linalg.pinv(information, rcond=1e-9, hermitian=True)
    return centred_errors(inverse @ residual, inverse, member.sum(axis=1))

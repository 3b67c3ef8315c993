"""The Rasch model with questions in the persons' place, which stays sound on long exams.

Each run of a question is a row and each model a column. Side by side in one row, a model's
near-copy runs would pass for agreement on the question's difficulty, and stretch the scale.
"""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics import r
from examinee.statistics.arrays import mean_of
from examinee.statistics.rasch_fit import Fit, centred_errors, mirt, residuals

# A perfect score has no finite ability; by convention it is taken to be this far from perfect.
EXTREME_SCORE = 0.3
# How far from the optimum mirt may stop: in log-odds, plus in standard errors.
SLACK, SLACK_IN_ERRORS = 0.05, 0.25
REACH = 12
_DEVIATES = np.linspace(-6, 6, 81)
_NUDGE = 1e-5


def fit_transposed(marks: np.ndarray, model: np.ndarray) -> Fit:
    """Takes what `fit_standard` does."""
    n_runs = np.bincount(model)
    correct = np.full((marks.shape[1], n_runs.max(), len(n_runs)), np.nan)
    correct[:, pd.Series(model).groupby(model).cumcount(), model] = marks.T
    rows = correct.reshape(-1, len(n_runs))
    fit = mirt(rows, points=97, reach=REACH, score=False)
    if fit.sd > REACH / 4:
        # Strong models that agree spread the questions past the quadrature, which would clip them.
        fit = mirt(rows, points=145, reach=2 * REACH, score=False)
    ability, finite = fit.easiness, ~np.isnan(fit.easiness)

    se = np.empty(len(ability))
    influence, naive = _influence(correct[..., finite], np.append(ability[finite], fit.sd))
    se[finite] = centred_errors(influence, naive, n_runs[finite])
    score = mean_of(correct, axis=1)
    posterior = _posterior(*_counted(score[:, finite]), _log_odds(ability[finite], fit.sd))
    difficulty = -fit.sd * posterior @ _DEVIATES
    for extreme in np.flatnonzero(~finite):
        ability[extreme] = _extreme_ability(score[:, extreme], difficulty)
        se[extreme] = EXTREME_SCORE**-0.5

    by_run = ability[model] + _run_offsets(marks, model, ability, difficulty)
    origin = np.average(ability[finite], weights=n_runs[finite])
    return Fit(
        by_run - origin, se, difficulty - origin, "transposed", fit.log_likelihood, fit.iterations
    )


def _counted(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.nan_to_num(rows), (~np.isnan(rows)).astype(float)


def _log_odds(ability: np.ndarray, sd: float) -> np.ndarray:
    return ability[:, None] + sd * _DEVIATES


def _posterior(right: np.ndarray, sat: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """Row x deviate: how likely each easiness is, given the row's marks."""
    log_density = right @ log_odds - sat @ np.logaddexp(0, log_odds) - _DEVIATES**2 / 2
    return special.softmax(log_density, axis=1)


def _slopes(right: np.ndarray, sat: np.ndarray, estimates: np.ndarray) -> np.ndarray:
    """Each row's log-likelihood's slope in each ability and, last, in the questions' SD."""
    log_odds = _log_odds(estimates[:-1], estimates[-1])
    posterior, chance = _posterior(right, sat, log_odds), special.expit(log_odds)
    excess = right.sum(axis=1, keepdims=True) - sat @ chance
    return np.column_stack([right - sat * (posterior @ chance.T), posterior * excess @ _DEVIATES])


def _influence(correct: np.ndarray, estimates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The arguments of `centred_errors`. Raises `FitError` unless mirt found the optimum."""
    n_questions, _, n_models = correct.shape
    right, sat = _counted(correct.reshape(-1, n_models))
    slopes = _slopes(right, sat, estimates).reshape(n_questions, -1, len(estimates)).sum(axis=1)
    nudged = estimates + _NUDGE * np.eye(len(estimates))
    moved = np.array([_slopes(right, sat, each).sum(axis=0) for each in nudged])
    curvature = (slopes.sum(axis=0) - moved) / _NUDGE
    inverse = np.linalg.pinv(curvature, rcond=1e-9)[:-1]
    influence, naive = inverse @ slopes.T, inverse[:, :-1]
    if (np.diag(naive) <= 0).any():
        raise r.FitError
    if (np.abs(influence.sum(axis=1)) > SLACK + SLACK_IN_ERRORS * np.sqrt(np.diag(naive))).any():
        raise r.FitError
    return influence, naive


def _extreme_ability(score: np.ndarray, difficulty: np.ndarray) -> float:
    sat = ~np.isnan(score)
    target = np.clip(score[sat].sum(), EXTREME_SCORE, sat.sum() - EXTREME_SCORE)
    grid = np.linspace(-25, 25, 201)
    expected = special.expit(grid[:, None] - difficulty[sat]).sum(axis=1)
    return float(np.interp(target, expected, grid))


def _run_offsets(
    marks: np.ndarray, model: np.ndarray, ability: np.ndarray, difficulty: np.ndarray
) -> np.ndarray:
    """How far each run stands from its model's other runs, by one Newton step."""
    residual, weight = residuals(marks, ability[model], difficulty)
    step = pd.Series(residual.sum(axis=1) / np.maximum(weight.sum(axis=1), 1))
    return (step - step.groupby(model).transform("mean")).to_numpy()

"""The chance that each key is wrong, under a model fitted to the answers alone.

Each question has an unknown true answer and an unknown ease. A model finds the true answer with
a chance that is logistic in the ease. Models that miss it tend to miss it together, since they
draw on one set of lures (a Dirichlet-multinomial). The key is the true answer except at some rate.
Each year has its own mean ease and its own rate, shrunk towards the exam's as far as the data say.

So a consensus against the key is weighed against how often this exam's hard questions would
produce it anyway. The fit is by expectation-maximisation. The constants here are grids and weak
priors, and no labelled key enters.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

# Ease, in standard deviations.
EASE = np.linspace(-5, 5, 31)
# Logs of the lures' total concentration: from all errors on one option to errors at random.
SCATTER = np.linspace(-3, 5, 17)
# Log-odds of a wrong key, from 1 in 8,000 to nearly a whole year.
RATE = np.linspace(-9, 2, 45)
# Prior on the exam's typical log-odds: 1% of keys, give or take a factor of 20.
TYPICAL_RATE, TYPICAL_RATE_SD = special.logit(0.01), 1.5
RATE_SPREADS = np.array([0.25, 0.5, 1, 1.5, 2, 3])
MOST_ROUNDS = 200
SETTLED = 1e-4
TREND = np.linspace(-1, 1, 9)


class Ballots(NamedTuple):
    votes: np.ndarray
    """By model, question and answer. Answer 0 is the key, and the last is one that nobody gave."""
    n_answers: np.ndarray
    """By question: how many answers are possible, the key counting as one."""
    year: np.ndarray


class Audit(NamedTuple):
    truth: np.ndarray
    """By question and answer: the chance that it is the true one."""
    year_rate: np.ndarray
    """By question: the chance of a wrong key, before its own answers are seen."""


def audit(ballots: Ballots) -> Audit:
    votes, n_answers, year = ballots
    tally = votes.sum(axis=0)
    # The prior weight of each answer, given that the key is right (answer 0) or that it is wrong.
    weight = (tally > 0).astype(float)
    weight[:, -1] = np.maximum(n_answers - 1 - weight[:, 1:].sum(axis=1), 0)
    weight /= np.maximum(weight[:, 1:].sum(axis=1, keepdims=True), 1)
    weight[:, 0] = 1
    question, answer = np.nonzero(weight)
    starts, is_key = np.flatnonzero(answer == 0), answer == 0

    # From here on a row is a hypothesis: that this answer to this question is the true one.
    hits = votes[:, question, answer].T
    trials = votes.sum(axis=2)[:, question].T
    lures = _lure_likelihoods(tally, n_answers, question, answer)
    curves = np.tile([0.0, 1.0], (len(votes), 1))
    scatter = np.tile(np.eye(len(SCATTER))[len(SCATTER) // 2], (len(EASE), 1))
    year_ease, ease_variance = np.zeros(year.max() + 1), 0.1
    wrong = np.zeros(len(year))
    for _ in range(MOST_ROUNDS):
        logits = curves[:, :1] + curves[:, 1:] * EASE
        log_joint = hits @ logits - trials @ np.logaddexp(0, logits) + lures @ scatter.T
        log_joint -= (EASE - year_ease[year[question], None]) ** 2 / 2
        peak = np.maximum.reduceat(log_joint.max(axis=1), starts)
        joint = np.exp(log_joint - peak[question, None]) * weight[question, answer][:, None]
        if_right = joint[is_key].sum(axis=1)
        if_wrong = np.add.reduceat(joint.sum(axis=1) * ~is_key, starts)

        rate = _year_rates(if_right, if_wrong, year)
        joint *= np.where(is_key, 1 - rate[question], rate[question])[:, None]
        joint /= ((1 - rate) * if_right + rate * if_wrong)[question, None]
        before, wrong = wrong, 1 - joint[is_key].sum(axis=1)
        if np.abs(wrong - before).max() < SETTLED:
            break
        curves = _improve_curves(curves, hits.T @ joint, trials.T @ joint)
        scatter = _best_scatter(joint.T @ lures)
        year_ease, ease_variance = _year_eases(joint, year[question], ease_variance)

    truth = np.zeros(weight.shape)
    truth[question, answer] = joint.sum(axis=1)
    return Audit(truth, rate)


def _lure_likelihoods(
    tally: np.ndarray, n_answers: np.ndarray, question: np.ndarray, answer: np.ndarray
) -> np.ndarray:
    """By hypothesis and `SCATTER`: the log-chance that the misses fall as they did."""
    total = np.exp(SCATTER)
    each = total / np.maximum(n_answers - 1, 1)[:, None, None]
    terms = special.gammaln(each + tally[..., None]) - special.gammaln(each)
    misses = (tally.sum(axis=1)[question] - tally[question, answer])[:, None]
    return (
        terms.sum(axis=1)[question]
        - terms[question, answer]
        + special.gammaln(total)
        - special.gammaln(total + misses)
    )


def _best_scatter(likelihoods: np.ndarray) -> np.ndarray:
    """Weights on `SCATTER` for each ease: a straight line, as hard questions have strong lures."""
    lines = SCATTER[:, None, None] + TREND[:, None] * EASE
    lines = lines.reshape(-1, len(EASE), 1).clip(SCATTER[0], SCATTER[-1])
    weights = (1 - np.abs(lines - SCATTER) / (SCATTER[1] - SCATTER[0])).clip(min=0)
    return weights[(weights * likelihoods).sum(axis=(1, 2)).argmax()]


def _improve_curves(curves: np.ndarray, hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """A Newton step on each model's intercept and slope, from counts by model and ease."""
    design = np.stack([np.ones(len(EASE)), EASE])
    chance = special.expit(curves @ design)
    precision = np.array([0.1, 1.0])
    gradient = (hits - trials * chance) @ design.T - precision * (curves - [0, 1.5])
    information = np.einsum("me,ie,je->mij", trials * chance * (1 - chance), design, design)
    step = np.linalg.solve(information + np.diag(precision), gradient[..., None])[..., 0]
    return (curves + step.clip(-1, 1)).clip(min=[-np.inf, 0])


def _year_eases(joint: np.ndarray, year: np.ndarray, variance: float) -> tuple[np.ndarray, float]:
    """Each year's mean ease, shrunk, and the variance between years."""
    precision = np.bincount(year, joint.sum(axis=1)) + 1 / variance
    means = np.bincount(year, joint @ EASE) / precision
    return means - means.mean(), float((means.var() + (1 / precision).mean()))


def _year_rates(if_right: np.ndarray, if_wrong: np.ndarray, year: np.ndarray) -> np.ndarray:
    """By question: the rate of wrong keys in its year, as all the other questions suggest it."""
    rates = special.expit(RATE)
    own = if_right[:, None] * (1 - rates) + if_wrong[:, None] * rates
    log_years = np.stack([np.bincount(year, column) for column in np.log(own).T], axis=1)
    years = special.softmax(log_years, axis=1) + 1e-300

    centres, spreads = (grid.ravel() for grid in np.meshgrid(RATE, RATE_SPREADS))
    priors = special.softmax(-(((RATE - centres[:, None]) / spreads[:, None]) ** 2) / 2, axis=1)
    evidence = priors @ years.T + 1e-300
    belief = special.softmax(
        np.log(evidence).sum(axis=1) - ((centres - TYPICAL_RATE) / TYPICAL_RATE_SD) ** 2 / 2
    )
    without_own = (years * ((belief[:, None] / evidence).T @ priors))[year] / own
    return without_own @ rates / without_own.sum(axis=1)

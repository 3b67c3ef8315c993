"""The chance that each key is wrong, under a model fitted to the answers alone.

Each question has an unknown true answer and an unknown ease. A model finds the true answer with
a chance that is logistic in the ease. Models that miss it tend to miss it together, since they
draw on one set of lures (a Dirichlet-multinomial). The key is the true answer except at some rate.
Each year has its own mix of eases, strength of lures and rate, shrunk towards the exam's.

So a consensus against the key is weighed against how often this exam's hard questions would
produce one anyway. The fit is by expectation-maximisation. The constants here are grids and weak
priors, and no labelled key enters.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

# Ease, in standard deviations.
EASE = np.linspace(-5, 5, 31)
# Logs of the lures' total concentration: from all errors on one option to errors at random.
SCATTER = np.linspace(-3, 5, 17)
# How that may change with ease, since a question can be hard because of a strong lure.
TRENDS = np.linspace(0, 1, 5)
# Log-odds of a wrong key, from 1 in 8,000 to nearly a whole year.
RATE = np.linspace(-9, 2, 45)
# The prior on the exam's typical rate: 1% of keys, give or take a factor of 20.
RATE_PRIOR = -(((RATE - special.logit(0.01)) / 1.5) ** 2) / 2
# The prior on each model's intercept and slope.
TYPICAL_CURVE, CURVE_PRECISION = np.array([0, 1.5]), np.array([0.1, 1.0])
# How far years may differ. Heavy tails let one ruined year stand out without moving the rest.
SPREADS, TAIL_DF = np.array([0.125, 0.25, 0.5, 1, 2]), 3
MOST_ROUNDS = 200
# The scores can rest near zero for many rounds while the fit still improves, so both must settle.
SCORES_SETTLED, FIT_SETTLED = 1e-3, 1e-5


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
    weight = _answer_weights(tally, n_answers)
    # From here on a row is a hypothesis: that this answer to this question is the true one.
    question, answer = np.nonzero(weight)
    starts, is_key = np.flatnonzero(answer == 0), answer == 0
    hits, trials = votes[:, question, answer].T, votes.sum(axis=2)[:, question].T
    lures = _lure_likelihoods(tally, n_answers, question, answer)
    by_year = np.split(np.argsort(year[question]), np.bincount(year[question]).cumsum()[:-1])

    curves = np.tile(TYPICAL_CURVE, (len(votes), 1))
    eases = _YearEases(len(by_year))
    scatter = np.tile(SCATTER == 0, (len(by_year), len(EASE), 1)).astype(float)
    wrong, fit = np.full(len(year), np.inf), -np.inf
    for _ in range(MOST_ROUNDS):
        logits = curves[:, :1] + curves[:, 1:] * EASE
        log_joint = hits @ logits - trials @ np.logaddexp(0, logits)
        for rows, log_prior, weights in zip(by_year, eases.log_priors, scatter, strict=True):
            log_joint[rows] += log_prior + lures[rows] @ weights.T
        peak = np.maximum.reduceat(log_joint.max(axis=1), starts)
        joint = np.exp(log_joint - peak[question, None]) * weight[question, answer][:, None]
        if_right = joint[is_key].sum(axis=1)
        if_wrong = np.add.reduceat(joint.sum(axis=1) * ~is_key, starts)

        rate = _year_rates(if_right, if_wrong, year)
        total = (1 - rate) * if_right + rate * if_wrong
        joint *= (np.where(is_key, 1 - rate[question], rate[question]) / total[question])[:, None]
        last_wrong, wrong = wrong, rate * if_wrong / total
        last_fit, fit = fit, (np.log(total) + peak).mean()
        if np.abs(wrong - last_wrong).max() < SCORES_SETTLED and abs(fit - last_fit) < FIT_SETTLED:
            break
        curves = _improve_curves(curves, hits.T @ joint, trials.T @ joint)
        scatter = _year_scatters(np.stack([joint[rows].T @ lures[rows] for rows in by_year]))
        eases.improve(np.stack([joint[rows].sum(axis=0) for rows in by_year]), logits)

    truth = np.zeros(weight.shape)
    truth[question, answer] = joint.sum(axis=1)
    return Audit(truth, rate)


def _answer_weights(tally: np.ndarray, n_answers: np.ndarray) -> np.ndarray:
    """1 for the key; for the others, their chance of being true if the key is not."""
    weight = (tally > 0).astype(float)
    weight[:, -1] = np.maximum(n_answers - 1 - weight[:, 1:].sum(axis=1), 0)
    weight /= np.maximum(weight[:, 1:].sum(axis=1, keepdims=True), 1)
    weight[:, 0] = 1
    return weight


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


def _improve_curves(curves: np.ndarray, hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """A Newton step on each model's intercept and slope, from counts by model and ease."""
    design = np.stack([np.ones(len(EASE)), EASE])
    chance = special.expit(curves @ design)
    gradient = (hits - trials * chance) @ design.T - CURVE_PRECISION * (curves - TYPICAL_CURVE)
    information = np.einsum("me,ie,je->mij", trials * chance * (1 - chance), design, design)
    step = np.linalg.solve(information + np.diag(CURVE_PRECISION), gradient[..., None])[..., 0]
    return np.maximum(curves + step.clip(-1, 1), [-np.inf, 0])


class _YearEases:
    """A normal curve that each year tilts, by mean score and by its share of sure questions.

    Both tilts level off among hard questions, so an easy year may still hold a few real traps.
    """

    def __init__(self, n_years: int) -> None:
        self._tilts, self._covariance = np.zeros((n_years, 2)), np.eye(2)
        self.log_priors = np.tile(special.log_softmax(-(EASE**2) / 2), (n_years, 1))

    def improve(self, counts: np.ndarray, logits: np.ndarray) -> None:
        """A Newton step, from questions by year and ease."""
        chance = special.expit(logits)
        basis = np.stack([chance.mean(axis=0), chance.prod(axis=0)], axis=1)
        shares = special.softmax(self._tilts @ basis.T - EASE**2 / 2, axis=1)
        expected = shares * counts.sum(axis=1, keepdims=True)
        centred = basis - (shares @ basis)[:, None]
        precision = np.linalg.inv(self._covariance)
        errors = np.linalg.inv((expected[..., None] * centred).mT @ centred + precision)
        gradient = (counts - expected) @ basis - self._tilts @ precision
        self._tilts += (errors @ gradient[..., None])[..., 0].clip(-1, 1)
        self._tilts -= self._tilts.mean(axis=0)
        self._covariance = self._tilts.T @ self._tilts / len(counts) + errors.mean(axis=0)
        self.log_priors = special.log_softmax(self._tilts @ basis.T - EASE**2 / 2, axis=1)


def _year_scatters(likelihoods: np.ndarray) -> np.ndarray:
    """From log-likelihoods by year, ease and `SCATTER`, to weights of the same shape."""
    lines = (SCATTER[:, None] + TRENDS[:, None, None] * EASE).clip(SCATTER[0], SCATTER[-1])
    between = (1 - np.abs(lines[..., None] - SCATTER) / (SCATTER[1] - SCATTER[0])).clip(min=0)
    by_line = np.tensordot(between, likelihoods, ([2, 3], [1, 2]))
    fits = [_pool(trend.T, SCATTER, np.zeros(len(SCATTER))) for trend in by_line]
    best = int(np.argmax([evidence for _, evidence in fits]))
    return np.tensordot(fits[best][0], between[best], 1)


def _year_rates(if_right: np.ndarray, if_wrong: np.ndarray, year: np.ndarray) -> np.ndarray:
    """By question: the rate of wrong keys in its year, as all the other questions suggest it."""
    rates = special.expit(RATE)
    own = if_right[:, None] * (1 - rates) + if_wrong[:, None] * rates
    by_year = np.stack([np.bincount(year, column) for column in np.log(own).T], axis=1)
    without_own = _pool(by_year, RATE, RATE_PRIOR)[0][year] / own
    return without_own @ rates / without_own.sum(axis=1)


def _pool(
    log_likelihoods: np.ndarray, grid: np.ndarray, log_prior: np.ndarray
) -> tuple[np.ndarray, float]:
    """Each year's posterior on the grid, and the log-evidence, when years follow one t curve."""
    distance = (grid - grid[:, None]) / SPREADS[:, None, None]
    curves = (1 + distance.reshape(-1, len(grid)) ** 2 / TAIL_DF) ** -((TAIL_DF + 1) / 2)
    curves /= curves.sum(axis=1, keepdims=True)
    peaks = log_likelihoods.max(axis=1, keepdims=True)
    years = np.exp(log_likelihoods - peaks)
    fit = curves @ years.T
    log_belief = np.log(fit).sum(axis=1) + np.tile(log_prior, len(SPREADS))
    belief = np.exp(log_belief - log_belief.max())
    posterior = years * ((belief[:, None] / fit).T @ curves) / belief.sum()
    return posterior, float(peaks.sum() + log_belief.max() + np.log(belief.sum()))

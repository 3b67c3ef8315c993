"""Abilities and difficulties on one scale, with each run of each model as a person."""

from contextlib import suppress

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics import r
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.comparisons import overlapping_pairs
from examinee.statistics.intervals import ALPHA
from examinee.statistics.linking import largest_linked, sentences, unlinked
from examinee.statistics.rasch_fit import Fit, fit_standard, residuals, varies
from examinee.statistics.rasch_transposed import fit_transposed
from examinee.statistics.sittings import Sittings

FEWEST_PERSONS, FEWEST_ITEMS = 3, 5
LONG_EXAM, FEW_MODELS = 500, 10
MISFIT = 1.5
TRANSPOSED = (
    "Questions took the persons' place in the fit, which stays sound where the standard fit does "
    "not. Difficulties are then drawn a little towards their mean."
)
STRETCHED = (
    f"With fewer than {FEW_MODELS} models the fit stretches the scale, so compare abilities only "
    "within this study."
)


def analyse(sittings: Sittings) -> Results:
    overlapping_pairs(sittings)
    linked = largest_linked(sittings.n_runs > 0)
    model, run = np.nonzero(~np.isnan(sittings.correct).all(axis=1) & linked[:, None])
    marks = sittings.correct[model, :, run]
    if len(marks) < FEWEST_PERSONS:
        raise Unsupported(f"The Rasch model needs {FEWEST_PERSONS} runs in all, over the models.")
    if varies(marks).sum() < FEWEST_ITEMS:
        raise Unsupported(
            f"The Rasch model needs {FEWEST_ITEMS} questions that were right in some runs and "
            "wrong in others."
        )
    model = pd.factorize(model)[0]
    fit = _fit(marks, model)
    abilities = _abilities(fit, marks, model)
    abilities["model"] = np.array(sittings.models, dtype=object)[linked]
    items = _items(fit, marks).join(sittings.questions[["year", "question"]])
    summary = {
        "method": fit.method,
        "n_persons": len(marks),
        "n_items": items["difficulty"].count(),
        "n_excluded": items["difficulty"].isna().sum(),
        "n_misfit": items["misfit"].sum(),
        "log_likelihood": fit.log_likelihood,
        "iterations": fit.iterations,
        "ability_sd": abilities["theta"].std(),
        "difficulty_sd": items["difficulty"].std(),
    }
    stretched = STRETCHED if len(abilities) < FEW_MODELS else ""
    how = TRANSPOSED if fit.method == "transposed" else stretched
    return {
        "rasch_abilities": abilities.sort_values("theta", ascending=False, kind="stable"),
        "rasch_items": items,
        "rasch_fit": pd.DataFrame([summary]),
        NOTE: sentences(how, unlinked(sittings.models, linked)),
    }


def _fit(marks: np.ndarray, model: np.ndarray) -> Fit:
    long = marks.shape[1] >= LONG_EXAM
    for method in (fit_transposed,) if long else (fit_standard, fit_transposed):
        with suppress(r.FitError):
            return method(marks, model)
    raise Unsupported(
        "The Rasch model has no stable estimate on these responses. That happens when there are "
        "few runs or questions, or when one run is right wherever another is."
    )


def _abilities(fit: Fit, marks: np.ndarray, model: np.ndarray) -> pd.DataFrame:
    runs = pd.Series(fit.ability).groupby(model)
    table = pd.DataFrame({"theta": runs.mean(), "n_runs": runs.size(), "run_sd": runs.std()})
    n_questions = pd.DataFrame(~np.isnan(marks)).groupby(model).any().sum(axis=1)
    margin = special.stdtrit(np.maximum(n_questions - 1, 1), 1 - ALPHA / 2) * fit.se
    return table.assign(se=fit.se, ci_low=table["theta"] - margin, ci_high=table["theta"] + margin)


def _items(fit: Fit, marks: np.ndarray) -> pd.DataFrame:
    kept = varies(marks)
    residual, weight = _balanced_residuals(marks[:, kept], fit.ability, fit.difficulty[kept])
    n_responses = (~np.isnan(marks)).sum(axis=0)
    table = pd.DataFrame(
        {
            "difficulty": fit.difficulty[kept],
            "infit": (residual**2).sum(axis=0) / weight.sum(axis=0),
            "outfit": (residual**2 / np.maximum(weight, 1e-12)).sum(axis=0) / n_responses[kept],
        },
        index=np.flatnonzero(kept),
    ).reindex(range(len(kept)))
    always = np.where(np.nansum(marks, axis=0) > 0, "always right", "always wrong")
    table = table.assign(misfit=table["infit"] > MISFIT, excluded=np.where(kept, "", always))
    return table[n_responses > 0]


def _balanced_residuals(
    marks: np.ndarray, ability: np.ndarray, difficulty: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Residuals at the difficulty that gives back each question's score, by Newton's method.

    At a difficulty drawn towards the mean, every question with an extreme score would misfit.
    """
    for _ in range(50):
        residual, weight = residuals(marks, ability, difficulty)
        step = residual.sum(axis=0) / np.maximum(weight.sum(axis=0), 1e-12)
        if np.abs(step).max() < 1e-8:
            break
        difficulty = difficulty - np.clip(step, -1, 1)
    return residual, weight

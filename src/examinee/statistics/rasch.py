"""Abilities and difficulties on one scale, with each run of each model as a person."""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.comparisons import overlapping_pairs
from examinee.statistics.intervals import ALPHA
from examinee.statistics.linking import largest_linked, sentences, unlinked
from examinee.statistics.rasch_fit import Fit, fit_rasch, varies
from examinee.statistics.sittings import Sittings

FEWEST_PERSONS, FEWEST_ITEMS = 3, 5
MISFIT = 1.5
TRANSPOSED = (
    "Questions took the persons' place in the fit, which stays sound where the standard fit does "
    "not. Difficulties are then drawn a little towards their mean."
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
            f"The Rasch model needs {FEWEST_ITEMS} questions that some runs got right and some wrong."
        )
    fit = fit_rasch(marks)
    abilities = _abilities(fit, marks, pd.factorize(model)[0])
    abilities["model"] = np.array(sittings.models, dtype=object)[linked]
    items = _items(fit, marks).join(sittings.questions[["year", "question"]])
    summary = {
        "method": "transposed" if fit.transposed else "standard",
        "n_persons": len(marks),
        "n_items": items["difficulty"].count(),
        "n_excluded": items["difficulty"].isna().sum(),
        "n_misfit": items["misfit"].sum(),
        "log_likelihood": fit.log_likelihood,
        "iterations": fit.iterations,
        "ability_sd": abilities["theta"].std(),
        "difficulty_sd": items["difficulty"].std(),
    }
    return {
        "rasch_abilities": abilities.sort_values("theta", ascending=False, kind="stable"),
        "rasch_items": items,
        "rasch_fit": pd.DataFrame([summary]),
        NOTE: sentences(TRANSPOSED if fit.transposed else "", unlinked(sittings.models, linked)),
    }


def _abilities(fit: Fit, marks: np.ndarray, model: np.ndarray) -> pd.DataFrame:
    runs = pd.Series(fit.ability).groupby(model)
    table = pd.DataFrame({"theta": runs.mean(), "n_runs": runs.size(), "run_sd": runs.std()})
    member = (np.arange(len(table))[:, None] == model).astype(float)
    residual, weight = (member @ cells for cells in fit.residuals(marks))
    share = weight / np.maximum(weight.sum(axis=0) + fit.difficulty_precision, 1e-12)
    information = np.diag(weight.sum(axis=1)) - share @ weight.T
    n_runs = table["n_runs"].to_numpy()
    centring = np.eye(len(table)) - n_runs / n_runs.sum()
    inverse = centring @ np.linalg.pinv(information, rcond=1e-9, hermitian=True)
    influence = inverse @ residual
    n = np.maximum((weight > 0).sum(axis=1), 2)
    variance = (influence**2).sum(axis=1) * n / (n - 1)
    variance = np.maximum(variance, np.diag(inverse @ centring.T))
    se = np.sqrt(variance)
    margin = special.stdtrit(n - 1, 1 - ALPHA / 2) * se
    return table.assign(se=se, ci_low=table["theta"] - margin, ci_high=table["theta"] + margin)


def _items(fit: Fit, marks: np.ndarray) -> pd.DataFrame:
    kept = varies(marks)
    residual, weight = (cells[:, kept] for cells in fit.residuals(marks))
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

"""How often each model is right, overall and by year."""

from math import comb

import numpy as np
import pandas as pd
from scipy import special

from examinee.keys import accepted
from examinee.statistics.analysis import Results
from examinee.statistics.intervals import ALPHA, proportion, wilson
from examinee.statistics.multiplicity import holm
from examinee.statistics.sittings import NO_CHOICE, Sittings
from examinee.statistics.votes import choices_known


def analyse(sittings: Sittings) -> Results:
    accuracy = _overall(sittings)
    return {
        "design": _design(sittings, accuracy),
        "accuracy": accuracy,
        "accuracy_by_year": _by_year(sittings),
    }


def guessing_chance(questions: pd.DataFrame) -> np.ndarray:
    """The chance that a random pick of the right number of options is right, by question."""
    rows = zip(questions["key"], questions["n_options"], questions["n_select"], strict=True)
    return np.array([min(1, len(accepted(key)) / max(comb(n, pick), 1)) for key, n, pick in rows])


def p_above(share: np.ndarray, n: np.ndarray, level: np.ndarray) -> np.ndarray:
    """The binomial upper tail, which the beta function extends to an effective sample size."""
    return np.where(share > 0, special.betainc(share * n, n - share * n + 1, level), 1)


def _scores(models: list[str], n_right: np.ndarray, n_runs: np.ndarray) -> pd.DataFrame:
    estimate = proportion(n_right, n_runs)
    return pd.DataFrame(
        {
            "model": models,
            "n_questions": (n_runs > 0).sum(axis=1),
            "n_responses": n_runs.sum(axis=1),
            "n_correct": n_right.sum(axis=1),
            "accuracy": estimate.value,
            "ci_low": estimate.low,
            "ci_high": estimate.high,
            "n_effective": estimate.n_effective,
        }
    )


def _overall(sittings: Sittings) -> pd.DataFrame:
    n_right, n_runs = sittings.n_right, sittings.n_runs
    table = _scores(sittings.models, n_right, n_runs)
    accuracy, n_responses = table["accuracy"].to_numpy(), n_runs.sum(axis=1)
    naive_low, naive_high = wilson(accuracy, n_responses)
    majority = proportion(2 * n_right > n_runs, n_runs > 0)
    repeated = (n_runs > 1) & choices_known(sittings)[:, None]
    chance = n_runs @ guessing_chance(sittings.questions) / n_responses
    p_chance = holm(p_above(accuracy, table["n_effective"].to_numpy(), chance))
    return table.assign(
        ci_low_wald=naive_low,
        ci_high_wald=naive_high,
        majority_accuracy=majority.value,
        majority_ci_low=majority.low,
        majority_ci_high=majority.high,
        p_all_same=proportion(_all_same(sittings), repeated).value,
        chance=chance,
        p_chance=p_chance,
        above_chance=p_chance < ALPHA,
    )


def _all_same(sittings: Sittings) -> np.ndarray:
    """Runs that chose no option have not chosen the same one."""
    chosen = sittings.choice.max(axis=2, keepdims=True)
    agreeing = (sittings.choice == chosen) & (chosen != NO_CHOICE)
    return agreeing.sum(axis=2) == sittings.n_runs


def _by_year(sittings: Sittings) -> pd.DataFrame:
    years = sittings.questions.groupby("year", sort=False).indices
    table = pd.concat(
        _scores(sittings.models, sittings.n_right[:, rows], sittings.n_runs[:, rows]).assign(
            year=str(year)
        )
        for year, rows in years.items()
    )
    return table[table["n_responses"] > 0].sort_index(kind="stable").reset_index(drop=True)


def _design(sittings: Sittings, accuracy: pd.DataFrame) -> pd.DataFrame:
    n_runs = sittings.n_runs
    row = {
        "n_models": len(sittings.models),
        "n_questions": len(sittings.questions),
        "n_years": len(sittings.years),
        "n_responses": n_runs.sum(),
        "min_runs": n_runs[n_runs > 0].min(),
        "max_runs": n_runs.max(),
        "complete": n_runs.all(),
        "accuracy": sittings.n_right.sum() / n_runs.sum(),
        "chance": np.average(accuracy["chance"], weights=accuracy["n_responses"]),
        "n_above_chance": accuracy["above_chance"].sum(),
        "seed": sittings.study.analysis.seed,
    }
    return pd.DataFrame([row])

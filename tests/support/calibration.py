"""Holds the product's tests and intervals against the truth of simulated exams.

A trial simulates one exam, analyses it as a study would, and returns an outcome for each method:
the share of its tests that were significant or of its intervals that covered, or their width.
"""

import zlib
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, stats

from examinee.statistics import accuracy, comparisons, glmm, ranks, rasch
from examinee.statistics.analysis import Unsupported
from examinee.statistics.intervals import ALPHA
from support.simulate import simulate, sittings_of, true_accuracy

YEARS = 5
LIMIT_QUESTIONS = 20_000
GAP = 0.1


class Design(NamedTuple):
    accuracies: tuple[float, ...]
    uneven: bool = False
    """Models have 1, 3 or 5 runs, and every fourth one misses a year."""


EQUAL = Design((0.8,) * 15)
UNEVEN = Design((0.9,) * 15, uneven=True)
GUESSING = Design((0.25,) * 15)
# The published study's range, with ties for false positives and gaps of 10 points for power.
SPREAD = Design((0.9, 0.8, 0.5) * 5)
CLOSE = Design((0.8,) * 12 + (0.7,) * 3)


@cache
def abilities(design):
    def miss(ability, target):
        return true_accuracy(ability) - target

    return np.array([optimize.brentq(miss, -9, 9, args=(each,)) for each in design.accuracies])


def exam(random, design, n_questions, years=YEARS):
    correct = simulate(random, abilities(design), n_questions, runs=5 if design.uneven else 3)
    if design.uneven:
        correct[0::3, :, 1:] = correct[1::3, :, 3:] = correct[3::4, ::YEARS] = np.nan
    seed = int(random.integers(2**31))
    return sittings_of(correct, years, analysis={"reference": "m0", "seed": seed})


def repeat(trial, design, n_questions, times):
    """A row of outcomes for each exam. An exam with no stable fit has an empty row."""
    random = np.random.default_rng([zlib.crc32(trial.__name__.encode()), n_questions])
    rows = []
    for _ in range(times):
        try:
            rows.append(trial(exam(random, design, n_questions), design))
        except Unsupported:
            rows.append({})
    return pd.DataFrame(rows, dtype=float)


def accuracy_trial(sittings, design):
    tables = accuracy.analyse(sittings)
    overall, by_year = tables["accuracy"], tables["accuracy_by_year"]
    truth = _of(design.accuracies, overall["model"])
    majority = _of(_majority_accuracies(design), overall["model"])
    return {
        **_interval("accuracy", overall, truth),
        **_interval("accuracy_wald", overall, truth, "{}_wald"),
        **_interval("majority", overall, majority, "majority_{}"),
        **_interval("year", by_year, _of(design.accuracies, by_year["model"])),
        "any_above_chance": overall["above_chance"].any(),
    }


def paired_trial(sittings, design):
    tables = comparisons.analyse(sittings)
    pairs = tables["comparisons"]
    ranked = ranks.analyse(sittings, pairs)["ranks"]
    truth = _gaps(design.accuracies, pairs)
    level = _of(design.accuracies, ranked["model"])
    best, worst = (stats.rankdata(-level, tie) for tie in ("min", "max"))
    return {
        **_tests("pair", pairs["p"], truth),
        **_tests("reference", pairs["p_adjusted_reference"], truth),
        **_tests("all_pairs", pairs["p_adjusted"], truth),
        **_interval("difference", pairs, truth),
        "omnibus": tables["comparison_summary"]["models_differ"].item(),
        # Tied models may be listed in any order, so an interval must hold all of their places.
        "ranks_all_cover": ((ranked["rank_low"] <= best) & (worst <= ranked["rank_high"])).all(),
        "ranks_width": (ranked["rank_high"] - ranked["rank_low"]).mean(),
    }


def glmm_trial(sittings, design):
    tables = glmm.analyse(sittings)
    means, limit = tables["glmm_means"], _limits(glmm, design)
    outcomes = {"lrt": tables["glmm_test"]["p_lrt"].item() < ALPHA}
    for suffix in ("", "_wald"):
        columns = "{}" + suffix
        truth = stats.logistic.cdf(_of(limit, means["model"]))
        outcomes |= _interval(f"mean{suffix}", means, truth, columns)
        for family in ("reference", "pairs"):
            if isinstance(table := tables[f"glmm_{family}"], pd.DataFrame):
                name, gaps = family + suffix, _gaps(design.accuracies, table)
                outcomes |= _tests(name, table[f"p_adjusted{suffix}"], gaps)
                logs = np.log(table.filter(like="ci_"))
                outcomes |= _interval(name, logs, _gaps(limit, table), columns)
    pairs = tables["glmm_pairs"]
    p = 2 * stats.norm.sf(pairs["z_wald"].abs())
    outcomes["design_effect"] = tables["glmm_test"]["design_effect"].item()
    return outcomes | _tests("pair_wald", p, _gaps(design.accuracies, pairs))


def rasch_trial(sittings, design):
    table = rasch.analyse(sittings)["rasch_abilities"]
    planted = abilities(design) - abilities(design).mean()
    return {
        **_interval("theta", table, _of(_limits(rasch, design), table["model"])),
        **_interval("planted", table, _of(planted, table["model"])),
    }


@cache
def _limits(analysis, design):
    """What a fit tends to on a very long exam, by model.

    Neither fit describes near-copy runs, so this, not the planted ability, is what it estimates.
    """
    tables = analysis.analyse(exam(np.random.default_rng(0), design, LIMIT_QUESTIONS, years=1))
    name, column = ("glmm_means", "log_odds") if analysis is glmm else ("rasch_abilities", "theta")
    table = tables[name]
    by_level = table[column].groupby(_of(design.accuracies, table["model"])).mean()
    return by_level[list(design.accuracies)].to_numpy()


@cache
def _majority_accuracies(design):
    levels, level = np.unique(abilities(design), return_inverse=True)
    correct = simulate(np.random.default_rng(0), levels, 500_000)
    return (correct.mean(axis=2) > 0.5).mean(axis=1)[level]


def _of(values, models):
    return np.asarray(values)[[int(model[1:]) for model in models]]


def _gaps(values, pairs):
    return _of(values, pairs["model_a"]) - _of(values, pairs["model_b"])


def _tests(name, p, gaps):
    p = pd.Series(np.asarray(p))
    significant = (p < ALPHA)[p.notna()]
    gaps = np.abs(gaps[p.notna()])
    return {
        f"{name}_false": significant[gaps == 0].mean(),
        f"{name}_any_false": significant[gaps == 0].any(),
        f"{name}_power": significant[np.isclose(gaps, GAP)].mean(),
    }


def _interval(name, table, truth, columns="{}"):
    low, high = (table[columns.format(end)].to_numpy() for end in ("ci_low", "ci_high"))
    covers = (low <= truth) & (truth <= high)
    return {
        f"{name}_covers": covers.mean(),
        f"{name}_all_cover": covers.all(),
        f"{name}_width": np.median(high - low),
    }

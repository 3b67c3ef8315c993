"""Quick versions of benchmarks/calibration.py. Each bound allows two Monte Carlo errors."""

import pytest

from examinee.statistics import multiplicity
from support import calibration
from support.calibration import Design, accuracy_trial, glmm_trial, paired_trial, repeat

EQUAL = Design((0.8,) * 5)
UNEVEN = Design((0.9,) * 5, uneven=True)
SPREAD = Design((0.9, 0.8, 0.5) * 2)


@pytest.fixture(autouse=True)
def smaller(monkeypatch):
    monkeypatch.setattr(multiplicity, "RESAMPLES", 999)
    monkeypatch.setattr(calibration, "LIMIT_QUESTIONS", 3000)


def at_most(outcomes, bound):
    return (outcomes.mean() <= bound + 2 * outcomes.sem()).all()


def at_least(outcomes, bound):
    return (outcomes.mean() >= bound - 2 * outcomes.sem()).all()


@pytest.mark.parametrize("design", [EQUAL, UNEVEN])
def test_equal_models_are_seldom_told_apart(design):
    outcomes = repeat(paired_trial, design, 30, times=100)
    tests = ["pair_false", "reference_any_false", "all_pairs_any_false", "omnibus"]
    assert at_most(outcomes[tests], 0.06)
    assert at_least(outcomes[["difference_covers", "ranks_all_cover"]], 0.93)


def test_unequal_models_are_told_apart():
    outcomes = repeat(paired_trial, SPREAD, 121, times=40)
    assert at_least(outcomes[["difference_covers", "ranks_all_cover"]], 0.93)
    assert outcomes["pair_power"].mean() > 0.6
    assert outcomes["omnibus"].all()
    assert outcomes["difference_width"].mean() < 0.2


def test_accuracy_intervals_cover_where_the_naive_ones_do_not():
    outcomes = repeat(accuracy_trial, SPREAD, 121, times=60)
    assert at_least(outcomes[["accuracy_covers", "majority_covers", "year_covers"]], 0.93)
    assert outcomes["accuracy_covers"].mean() < 0.98
    assert outcomes["accuracy_wald_covers"].mean() < 0.85


def test_clustering_mends_the_mixed_model():
    outcomes = repeat(glmm_trial, EQUAL, 60, times=25)
    assert at_most(outcomes[["pairs_any_false", "reference_any_false"]], 0.06)
    assert at_least(outcomes[["mean_covers", "pairs_all_cover"]], 0.93)
    assert outcomes["pair_wald_false"].mean() > 0.1

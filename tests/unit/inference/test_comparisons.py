from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from examinee.errors import StudyError
from examinee.statistics import comparisons, ranks
from examinee.statistics.multiplicity import holm, independent_runs_p, max_t, omnibus_p
from examinee.statistics.signflip import sign_flip_p
from support.simulate import simulate, sittings_of

ALL_FLIPS = np.array(list(product((-1, 1), repeat=13)))


def scores(seed):
    return simulate(np.random.default_rng(seed), [3, 1, 0.5, -1], 13).mean(axis=2)


def compared(correct, **config):
    sittings = sittings_of(correct, **config)
    tables = comparisons.analyse(sittings)
    return tables | ranks.analyse(sittings, tables["comparisons"])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_holm_follows_its_definition(p):
    expected = [min(1, max(q * sum(r >= q for r in p) for q in p if q <= own)) for own in p]
    assert holm([*p, np.nan]) == pytest.approx([*expected, np.nan], nan_ok=True)


@pytest.mark.parametrize("seed", range(3))
def test_max_t_matches_stepping_down_through_every_flip(seed):
    first, second = np.triu_indices(4, 1)
    rows = scores(seed)[first] - scores(seed)[second]
    flipped = abs(ALL_FLIPS @ rows.T) / np.linalg.norm(rows, axis=1)
    observed = flipped[-1] - 1e-9
    step = [(flipped[:, observed <= t].max(axis=1) >= t).mean() for t in observed]
    expected = np.array([max(np.compress(observed >= t, step)) for t in observed])
    p = np.array([sign_flip_p(row) for row in rows])
    adjusted = max_t(rows, p, np.random.default_rng(0))
    assert adjusted == pytest.approx(np.minimum(expected, holm(p)), abs=0.015)


def test_the_omnibus_test_matches_every_flip():
    score = scores(0)[1:]
    spread = (ALL_FLIPS @ score.T).var(axis=1)
    expected = (spread >= spread[-1] - 1e-9).mean()
    assert omnibus_p(score, np.random.default_rng(0)) == pytest.approx(expected, abs=0.015)


def test_the_floor_of_the_omnibus_test_is_cochrans_q_with_one_run():
    right = scores(1).round()
    by_model, by_question = right.sum(axis=1), right.sum(axis=0)
    q = 3 * (4 * by_model @ by_model - right.sum() ** 2) / (by_question @ (4 - by_question))
    assert independent_runs_p(right, np.ones_like(right)) == pytest.approx(stats.chi2.sf(q, 3))


def test_copied_runs_add_no_evidence():
    once = simulate(np.random.default_rng(1), [2, 1, 0], 50, runs=1)
    columns = ["difference", "ci_low", "ci_high", "p", "p_adjusted"]
    single, copied = (compared(once.repeat(n, axis=2))["comparisons"][columns] for n in (1, 5))
    assert single.equals(copied)


def test_only_a_named_reference_makes_a_planned_family():
    correct = simulate(np.random.default_rng(1), [3, 2, 1, 0], 80)
    unnamed = compared(correct)
    assert set(unnamed["comparisons"]["family"]) == {"all pairs"}
    assert unnamed["comparisons"]["p_primary"].equals(unnamed["comparisons"]["p_adjusted"])
    named = compared(correct, analysis={"reference": "m1"})
    planned = named["comparisons"].query("family == 'reference'")
    assert len(planned) == len(planned.query("model_a == 'm1' or model_b == 'm1'")) == 3
    assert planned["p_primary"].tolist() == holm(planned["p"]).tolist()
    assert named["comparison_summary"]["correction"].item() == "Holm"


def test_a_misspelt_reference_is_refused():
    with pytest.raises(StudyError, match=r"no model 'm11'\. Did you mean 'm1'"):
        compared(np.ones((2, 3, 1)), analysis={"reference": "m11"})


def test_tiers_and_rank_intervals_follow_the_significant_pairs():
    correct = np.arange(60)[:, None] < np.array([58, 57, 30, 30, 3])[:, None, None]
    table = compared(correct.astype(float))["ranks"]
    assert table["rank"].tolist() == [1, 2, 3, 3, 5]
    assert table["rank_low"].tolist() == [1, 1, 3, 3, 5]
    assert table["rank_high"].tolist() == [2, 2, 4, 4, 5]
    assert table["tier"].tolist() == [1, 1, 2, 2, 3]


def test_missing_the_hard_year_gains_no_rank():
    correct = np.zeros((3, 40, 1))
    correct[0, :22] = correct[1, :17] = correct[2, :12] = 1
    correct[1, 20:] = np.nan
    assert sittings_of(correct).models[0] == "m1"
    assert compared(correct)["ranks"]["model"].tolist() == ["m0", "m1", "m2"]


def test_adjusted_accuracies_are_least_squares_means():
    score = scores(2)
    score[0, :4] = score[2, 9:] = np.nan
    model, question = np.nonzero(~np.isnan(score))
    design = np.hstack([np.eye(4)[model], np.eye(13)[question]])
    effects = np.linalg.lstsq(design, score[model, question])[0]
    assert ranks.adjusted_accuracies(score) == pytest.approx(effects[:4] + effects[4:].mean())

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from examinee.statistics import concordance, r, rasch
from examinee.statistics.analysis import NOTE, Unsupported
from support.simulate import QUESTION_SD, simulate, sittings_of


def fitted(correct):
    tables = rasch.analyse(sittings_of(correct))
    names = [f"m{number}" for number in range(len(correct))]
    return tables | {"rasch_abilities": tables["rasch_abilities"].set_index("model").loc[names]}


@pytest.mark.parametrize(("n_questions", "method"), [(120, "standard"), (4000, "transposed")])
def test_planted_abilities_and_difficulties_come_back_on_one_scale(n_questions, method):
    random = np.random.default_rng(0)
    planted, easiness = np.linspace(-0.5, 2.5, 15), random.normal(0, QUESTION_SD, n_questions)
    correct = simulate(random, planted, n_questions, easiness=easiness)
    correct[3, : n_questions // 4] = correct[7, :, 1:] = np.nan
    tables = fitted(correct)
    assert tables["rasch_fit"]["method"].item() == method
    table = tables["rasch_abilities"]
    origin = np.average(planted, weights=table["n_runs"])
    assert (abs(table["theta"] - (planted - origin)) < 3 * table["se"]).all()
    assert table["se"].max() < 3.6 / np.sqrt(n_questions)
    difficulty, truth = tables["rasch_items"]["difficulty"], pd.Series(-easiness - origin)
    assert difficulty.corr(truth) > 0.85
    assert (difficulty - truth).mean() == pytest.approx(0, abs=0.15)


@pytest.mark.parametrize("spread", [4, 5.5])
def test_strong_models_on_widely_spread_questions_are_fitted(spread):
    random = np.random.default_rng(0)
    planted, easiness = np.linspace(3.5, 5, 8), random.normal(0, spread, 4000)
    table = fitted(simulate(random, planted, 4000, 1, 0, easiness))["rasch_abilities"]
    assert (abs(table["theta"] - (planted - planted.mean())) < 3 * table["se"]).all()


@pytest.mark.parametrize("n_questions", [40, 500])
def test_a_deterministic_model_still_has_an_interval(n_questions):
    once = simulate(np.random.default_rng(1), np.linspace(0, 2, 6), n_questions, runs=1)
    single, copied = (fitted(once.repeat(runs, axis=2))["rasch_abilities"] for runs in (1, 3))
    assert copied["run_sd"].max() < 1e-9
    assert (copied["se"] > 0.75 * single["se"]).all()


def test_a_perfect_score_on_a_long_exam_leaves_the_others_alone():
    correct = simulate(np.random.default_rng(1), [0, 1, 2, 40], 500)
    with_it, without = (fitted(correct[:n])["rasch_abilities"] for n in (4, 3))
    assert with_it["theta"].idxmax() == "m3"
    pd.testing.assert_frame_equal(with_it[:3], without, atol=1e-6)


def test_a_question_that_strong_models_miss_misfits_and_constant_ones_are_excluded():
    correct = simulate(np.random.default_rng(2), np.linspace(-1.5, 2, 12), 40, same_model=0)
    correct[:, 0], correct[:, 1], correct[:, 2] = (np.arange(12) < 5)[:, None], 1, 0
    items = fitted(correct)["rasch_items"]
    assert np.flatnonzero(items["misfit"]).tolist() == [0]
    assert items["infit"][3:].mean() == pytest.approx(1, abs=0.1)
    assert items["excluded"][:3].tolist() == ["", "always right", "always wrong"]
    assert items["difficulty"][1:3].isna().all()


@pytest.mark.parametrize(("lowest", "spread"), [(4, 4), (-5, 4), (3, 1.5)])
def test_a_lone_miss_or_a_lone_hit_is_no_misfit(lowest, spread):
    random = np.random.default_rng(0)
    planted, easiness = np.linspace(lowest, lowest + 1, 14), random.normal(0, spread, 2000)
    correct = simulate(random, planted, 2000, 1, 0, easiness)
    items = fitted(correct)["rasch_items"]
    assert not items["misfit"].any()
    by_score = items["infit"].groupby(correct.sum(axis=(0, 2))).mean().dropna()
    assert by_score.iloc[[0, -1]].tolist() == pytest.approx([1, 1], abs=0.15)


def test_nearly_equal_models_are_not_all_put_at_zero():
    correct = simulate(np.random.default_rng(4), [0, 0, 0, 0], 40, runs=1)
    score = correct.mean(axis=(1, 2))
    theta = fitted(correct)["rasch_abilities"]["theta"]
    assert np.ptp(theta) > 4 * np.ptp(score) > 0
    assert np.corrcoef(theta, score)[0, 1] > 0.99


def test_few_models_bring_a_caution():
    assert "stretches" in fitted(simulate(np.random.default_rng(2), [0, 1, 2], 40))[NOTE]


@pytest.mark.parametrize(
    ("frame", "column", "damage"),
    [("fit", "log_likelihood", np.nan), ("fit", "converged", 0), ("items", "easiness", -1)],
)
def test_a_fit_that_fails_silently_is_not_shown(monkeypatch, frame, column, damage):
    script = r.script("rasch")
    honest = script.analyse

    def damaged(**arguments):
        frames = honest(**arguments)
        frames[frame][column] *= damage
        return frames

    monkeypatch.setattr(script, "analyse", damaged)
    with pytest.raises(Unsupported, match="no stable estimate"):
        fitted(simulate(np.random.default_rng(2), np.linspace(0, 2, 6), 25))


def test_concordance_is_pearsons_and_spearmans():
    probability, theta = np.random.default_rng(0).random((2, 8)).round(3)
    models = pd.DataFrame({"model": list("abcdefgh")})
    means, abilities = models.assign(probability=probability), models.assign(theta=theta)[::-1]
    row = concordance.analyse(None, means, abilities)["concordance"].iloc[0]
    pearson = stats.pearsonr(probability, theta)
    assert row[["pearson", "p_pearson"]].tolist() == pytest.approx(list(pearson))
    assert row[["ci_low", "ci_high"]].tolist() == pytest.approx(list(pearson.confidence_interval()))
    spearman = stats.spearmanr(probability, theta)
    assert row[["spearman", "p_spearman"]].tolist() == pytest.approx(list(spearman))

from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

from examinee.statistics import glmm, r, verdicts
from examinee.statistics.comparisons import analyse as compare
from support.simulate import simulate, sittings_of

N_MODELS, N_QUESTIONS = 4, 45
COLUMNS = {"se_wald": "SE", "ci_low_wald": "asymp.LCL", "ci_high_wald": "asymp.UCL"}


@pytest.fixture(scope="module")
def sittings():
    """One model has fewer runs, one misses questions, and the years differ in length."""
    correct = simulate(np.random.default_rng(5), [2, 1.2, 0.5, -0.5], N_QUESTIONS)
    correct[1, :, 2] = correct[2, :10] = np.nan
    years = [2001] * 15 + [2002] * 30
    second = sittings_of(correct).models[1]
    return sittings_of(correct, years, analysis={"reference": second})


@pytest.fixture(scope="module")
def ours(sittings):
    return glmm.analyse(sittings)


@pytest.fixture(scope="module")
def plain(sittings):
    model, question, run = np.nonzero(~np.isnan(sittings.correct))
    responses = pd.DataFrame({"model": model, "year": 1 * (question >= 15), "question": question})
    with closing(r.Script(Path(__file__).with_name("plain_fits.R"))) as script:
        return script.analyse(
            responses=responses.assign(correct=sittings.correct[model, question, run])
        )


def near(values):
    return pytest.approx(list(values), abs=0.001)


def test_the_fast_fit_is_plain_glmers(sittings, ours, plain):
    assert ours["glmm_test"][["chi2", "question_sd"]].iloc[0].tolist() == near(
        plain["test"].iloc[0]
    )
    means = ours["glmm_means"].set_index("model").loc[sittings.models]
    for column, theirs in (COLUMNS | {"probability": "prob"}).items():
        assert means[column].tolist() == near(plain["means"][theirs])


@pytest.mark.parametrize("family", ["pairs", "reference"])
def test_the_published_contrasts_are_plain_emmeans(ours, plain, family):
    table = ours[f"glmm_{family}"]
    table = table.assign(**np.log(table.filter(like="ci_")))
    for column, theirs in (COLUMNS | {"estimate": "estimate", "z_wald": "z.ratio"}).items():
        assert table[column].tolist() == near(plain[family][theirs])
    assert np.log(table["p_adjusted_wald"]).tolist() == pytest.approx(
        np.log(plain[family]["p.value"]).tolist(), abs=0.02, rel=0.002
    )


def test_clustered_errors_are_the_sandwich_of_numerical_derivatives(sittings, ours, plain):
    right, runs, later = sittings.n_right, sittings.n_runs, np.arange(N_QUESTIONS) >= 15

    def laplace(estimates):
        intercept, *models, year, sd = estimates
        fixed = np.add.outer([0, *models], intercept + year * later)

        def slope(u):
            return (right - runs * special.expit(fixed + u)).sum(axis=0) - u / sd**2

        mode = optimize.root(slope, np.zeros(N_QUESTIONS), tol=1e-12).x
        p = special.expit(fixed + mode)
        penalty = (mode / sd) ** 2 + np.log1p(sd**2 * (runs * p * (1 - p)).sum(axis=0))
        return stats.binom.logpmf(right, runs, p).sum(axis=0) - penalty / 2

    def derivative(function, at):
        return (
            np.array([function(at + h) - function(at - h) for h in 1e-3 * np.eye(len(at))]) / 2e-3
        )

    optimum = np.append(plain["effects"]["effect"], plain["test"]["sd"])
    hessian = derivative(lambda at: derivative(laplace, at).sum(axis=1), optimum)
    influence = np.linalg.solve(hessian, derivative(laplace, optimum))[:N_MODELS]
    influence[0] = 0
    a, b = np.triu_indices(N_MODELS, 1)
    expected = np.linalg.norm(influence[a] - influence[b], axis=1)
    assert ours["glmm_pairs"]["se"].tolist() == near(expected)


def test_clustered_intervals_agree_with_their_tests(ours):
    pairs = ours["glmm_pairs"]
    assert 0 < (pairs["p_adjusted"] < 0.05).sum() < len(pairs)
    assert (pairs["ci_low"] > 1).tolist() == (pairs["p_adjusted"] < 0.05).tolist()
    assert (pairs["p_adjusted"] >= pairs["p_adjusted_wald"]).all()


def test_verdicts_set_each_published_p_beside_the_primary_one(sittings, ours):
    primary = compare(sittings)["comparisons"]
    tables = verdicts.analyse(sittings, primary, ours["glmm_pairs"], ours["glmm_reference"])
    planned = tables["verdicts"].query("published_family == 'reference'")
    assert planned["p_adjusted"].tolist() == primary["p_adjusted_reference"].dropna().tolist()
    assert planned["p_adjusted_wald"].tolist() == ours["glmm_reference"]["p_adjusted_wald"].tolist()
    lost = (ours["glmm_pairs"]["p_adjusted_wald"] < 0.05) & ~primary["significant_all_pairs"]
    assert tables["verdict_summary"]["n_lost"].iloc[1] == lost.sum()
    assert tables["verdict_summary"]["n_comparisons"].tolist() == [3, 6]

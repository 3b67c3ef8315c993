from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from examinee.statistics.signflip import paired_test, sign_flip_p, unseen_variance


def differences(most):
    def of_runs(a, b):
        one = st.builds(lambda i, j: i / a - j / b, st.integers(0, a), st.integers(0, b))
        return st.lists(one, min_size=1, max_size=most).map(np.array)

    return st.tuples(st.integers(1, 5), st.integers(1, 5)).flatmap(lambda runs: of_runs(*runs))


@given(differences(most=11))
def test_p_is_the_share_of_all_flips_that_are_as_extreme(values):
    sums = np.array(list(product((-1, 1), repeat=len(values)))) @ values
    assert sign_flip_p(values) == pytest.approx((abs(sums) >= abs(values.sum()) - 1e-9).mean())


@pytest.mark.parametrize(("wins", "losses"), [(9, 0), (60, 40), (400, 20), (5200, 4800)])
def test_one_run_gives_mcnemars_exact_test(wins, losses):
    values = [1] * wins + [-1] * losses + [0] * 7
    exact = stats.binomtest(wins, wins + losses).pvalue
    assert sign_flip_p(values) == pytest.approx(exact, rel=1e-6, abs=0)


def test_a_far_tail_matches_counting_in_whole_numbers():
    steps = [3] * 70 + [2] * 30 + [1] * 25 + [-1] * 9 + [-3] * 4
    ways = np.array([1], object)
    for step in steps:
        ways = np.convolve(ways, np.array([1] + [0] * (abs(step) - 1) + [1], object))
    exact = 2 * sum(ways[: 9 + 12 + 1]) / 2 ** len(steps)
    assert exact < 1e-25
    assert sign_flip_p(np.array(steps) / 3) == pytest.approx(exact, rel=1e-6, abs=0)


def test_p_is_never_zero():
    assert 0 < sign_flip_p(np.ones(5000)) < 1e-299


@settings(max_examples=200)
@given(differences(most=60), st.sampled_from([0, 0, 0.4, 3]))
def test_the_interval_agrees_with_the_test_and_mirrors(values, unseen):
    result, mirrored = paired_test(values, unseen), paired_test(-values, unseen)
    assert -1 <= result.ci_low <= result.difference + 1e-9
    assert result.difference - 1e-9 <= result.ci_high <= 1
    assert (result.ci_low > 0 or result.ci_high < 0) == (result.p < 0.05)
    assert (mirrored.ci_low, mirrored.p) == pytest.approx((-result.ci_high, result.p), abs=1e-6)


def test_one_run_gives_tangos_interval():
    wins, losses, n = 20, 6, 90

    def z(gap):
        def deviance(loss):
            chances = [loss + gap, loss, 1 - 2 * loss - gap]
            return -np.log(chances) @ [wins, losses, n - wins - losses]

        loss = optimize.minimize_scalar(
            deviance, bounds=(0, (1 - gap) / 2), options={"xatol": 1e-9}
        )
        return (wins - losses - n * gap) / np.sqrt(n * (2 * loss.x + gap * (1 - gap)))

    result = paired_test([1] * wins + [-1] * losses + [0] * (n - wins - losses))
    assert [z(result.ci_low), z(result.ci_high)] == pytest.approx([1.95996, -1.95996], abs=1e-4)


def test_questions_that_one_side_missed_are_skipped():
    assert paired_test([1, np.nan, 0, -1 / 3]) == paired_test([1, 0, -1 / 3])
    assert paired_test([np.nan]).n_questions == 0


def test_a_lucky_single_run_does_not_beat_many_runs():
    """Both are right 9 times in 10, so a clean sheet on 8 questions is no surprise."""
    right, runs = np.array([[1] * 8, [9] * 8]), np.array([[1] * 8, [10] * 8])
    assert paired_test([0.1] * 8).p < 0.05
    assert paired_test([0.1] * 8, unseen_variance(right, runs)).p > 0.3
    assert unseen_variance(right, np.full((2, 8), 10)) == 0

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from examinee.statistics import accuracy
from examinee.statistics.intervals import mean, proportion
from support.candidates import sheet, sittings_from, without_choices


def wilson(hits, n):
    return pytest.approx(tuple(stats.binomtest(hits, n).proportion_ci(method="wilson")))


def test_an_unreadable_reply_is_wrong_and_a_failed_call_is_missing():
    rows = sheet("ABCD", years=[1, 1, 2, 2], m="AB?D ACC! AC?A")
    tables = accuracy.analyse(sittings_from(rows))
    row = tables["accuracy"].iloc[0]
    assert (row["n_questions"], row["n_responses"], row["n_correct"]) == (4, 11, 6)
    assert row["accuracy"] == 6 / 11
    # One right of two runs is no majority.
    assert row["majority_accuracy"] == row["p_all_same"] == 1 / 4
    assert (row["ci_low_wald"], row["ci_high_wald"]) == wilson(6, 11)
    assert tables["accuracy_by_year"]["accuracy"].tolist() == [4 / 6, 2 / 5]


def test_marks_without_choices_say_nothing_of_agreement():
    sittings = without_choices(sittings_from(sheet("AB", m="AB AB", n="AB AC")), ["m"])
    table = accuracy.analyse(sittings)["accuracy"]
    assert table["p_all_same"].tolist() == pytest.approx([np.nan, 0.5], nan_ok=True)


@given(st.integers(0, 30), st.integers(1, 30), st.integers(1, 5))
def test_identical_runs_count_once(right, wrong, runs):
    estimate = proportion([runs] * right + [0] * wrong, runs)
    assert (estimate.low, estimate.high) == wilson(right, right + wrong)


def test_the_effective_size_comes_from_the_spread_of_questions():
    score = np.repeat([1, 2 / 3, 1 / 3, 0], [40, 15, 10, 15])
    expected = score.mean() * (1 - score.mean()) / stats.sem(score) ** 2
    assert 80 < expected < 240
    assert proportion(3 * score, 3).n_effective == pytest.approx(expected)
    assert proportion(np.full(80, 2), 3).n_effective == 240


def test_a_mean_has_students_interval():
    values = [4, -1, 0, 4, 2.5]
    estimate = mean([*values, np.nan])
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected))


def test_guessing_allows_for_options_picks_and_either_keys():
    questions = pd.DataFrame(
        {"key": ["A", "BD", "A or C"], "n_options": [5, 5, 4], "n_select": [1, 2, 1]}
    )
    assert accuracy.guessing_chance(questions).tolist() == [1 / 5, 1 / 10, 1 / 2]


def test_one_run_is_held_against_guessing_by_the_binomial_test():
    table = accuracy.analyse(sittings_from(sheet("ABCD" * 5, m="ABCD" * 2 + "A" * 12)))["accuracy"]
    expected = stats.binomtest(11, 20, 0.25, alternative="greater").pvalue
    assert table["p_chance"].item() == pytest.approx(expected)

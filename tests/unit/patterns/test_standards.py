"""The exam's own marks, and its human candidates."""

import numpy as np
import pytest
from pydantic import ValidationError
from scipy import stats

from examinee.config.analysis import Analysis
from support.candidates import analysed, holds, one, sheet, sittings_from

NEET = {"right": 4, "wrong": -1}


def marks(table, **analysis):
    return analysed("marks", sittings_from(table, analysis=analysis))


def test_marks_are_the_mean_of_the_runs():
    # The runs earn 4 + 4 + 4 - 1 and 4 - 1 + 0 - 1.
    table = sheet("AAAA", [1, 1, 2, 2], m="AAAB AB?B")
    result = marks(table, marking=NEET, pass_mark="50%")
    row = one(result["marks"], model="m")
    holds(
        row, marks=6.5, full_marks=16, share=6.5 / 16, passed=False, runs_passed=1, paper_length=2
    )
    holds(one(result["marks_by_year"], year="2"), marks=1, full_marks=8)


def test_a_failed_call_costs_no_marks():
    holds(one(marks(sheet("AA", m="AA A!"), marking=NEET)["marks"], model="m"), marks=8, share=1)


def test_the_interval_is_wilsons_on_the_scale_of_marks():
    row = one(marks(sheet("A" * 10, m="A" + "B" * 9), marking=NEET)["marks"], model="m")
    low, high = stats.binomtest(1, 10).proportion_ci(method="wilson")
    holds(row, share=-1 / 8, ci_low=(5 * low - 1) / 4, ci_high=(5 * high - 1) / 4)


def test_the_chance_of_passing_is_beta_binomial_without_penalties():
    table = sheet("A" * 40, m="A" * 24 + "B" * 16)
    row = one(marks(table, pass_mark=0.6, paper_length=200)["marks"], model="m")
    assert row["passed"]
    assert row["pass_chance"] == pytest.approx(stats.betabinom.sf(119, 200, 24.5, 16.5), abs=0.015)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"pass_mark": 50}, "0.5 or 50%"),
        ({"pass_mark": "50"}, "0.5 or 50%"),
        ({"pass_mark": "half%"}, "0.5 or 50%"),
        ({"pass_mark": "400/800"}, "0.5 or 50%"),
        ({"pass_mark": True}, "0.5 or 50%"),
        ({"marking": {"right": 4, "wrong": 1}}, "negative"),
        ({"marking": {"unanswered": 1}}, "less than 'right'"),
    ],
)
def test_doubtful_settings_are_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        Analysis(**settings)


def test_a_penalty_may_be_a_fraction():
    assert Analysis(marking={"wrong": "-1/3"}).marking.wrong == -1 / 3


def humans(answers, human):
    sittings = sittings_from(sheet("A" * len(answers), m=answers), {"human_accuracy": human})
    return one(analysed("humans", sittings)["humans"], model="m")


def test_against_a_level_human_rate_the_test_is_the_score_test_of_a_share():
    row = humans("A" * 16 + "B" * 5, [0.5] * 20 + [np.nan])
    low, high = stats.binomtest(16, 20).proportion_ci(method="wilson")
    holds(row, n_questions=20, accuracy=0.8, difference=0.3, ci_low=low - 0.5, ci_high=high - 0.5)
    holds(row, p=2 * stats.norm.sf(0.3 / np.sqrt(0.25 / 20)))


def test_a_short_run_of_luck_does_not_beat_the_candidates():
    row = humans("A" * 12, [0.9, 0.95] * 6)
    assert row["p"] > 0.2
    assert row["ci_low"] < 0


def test_questions_that_both_find_hard_narrow_the_interval():
    alike, unlike = (humans("AB" * 20, human * 20) for human in ([0.8, 0.2], [0.2, 0.8]))
    holds(alike, correlation=1, difference=0)
    assert alike["ci_high"] < unlike["ci_high"] / 2

"""Stability, similarity and ensembles, against figures worked out on paper."""

import numpy as np
import pytest
from scipy import stats

from examinee.statistics.analysis import NOTE, Unsupported
from support.candidates import analysed, holds, one, sheet, sittings_from, without_choices

NAN = float("nan")


def run(name, key, **models):
    return analysed(name, sittings_from(sheet(key, **models)))


def test_stability():
    # By question the runs are AAA, BBC, ACD and AAA.
    row = one(run("stability", "ABCD", m="ABAA ABCA ACDA")["stability"], model="m")
    agreement, chance = (1 + 1 / 3 + 0 + 1) / 4, (7**2 + 2**2 + 2**2 + 1) / 12**2
    holds(
        row,
        accuracy=1 / 2,
        agreement=agreement,
        kappa=(agreement - chance) / (1 - chance),
        always_right=1 / 4,
        ever_right=3 / 4,
        majority_lift=0,
        vote_lift=(1 + 1 + 1 / 3) / 4 - 1 / 2,
    )
    wilson = stats.binomtest(1, 4).proportion_ci(method="wilson")
    holds(row, always_right_ci_low=wilson.low, always_right_ci_high=wilson.high)


def test_two_unreadable_runs_do_not_agree_and_a_failed_call_is_no_run():
    row = one(run("stability", "ABC", m="?BC ?B!")["stability"], model="m")
    holds(row, n_questions=2, agreement=1 / 2)


def test_a_model_that_always_says_a_has_no_kappa():
    holds(one(run("stability", "AB", m="AA AA")["stability"], model="m"), agreement=1, kappa=NAN)


def test_agreement_as_a_sign_of_being_right():
    result = run("stability", "AAAAAAAA", m="AAAABABC AAAABBAB")
    row = one(result["stability_confidence"], model="m")
    holds(row, n_same=5, n_split=3, accuracy_same=4 / 5, accuracy_split=1 / 3, difference=7 / 15)
    welch = stats.ttest_ind([1, 1, 1, 1, 0], [0.5, 0.5, 0], equal_var=False)
    assert row["p"] >= welch.pvalue
    assert row["ci_low"] <= welch.confidence_interval().low


def test_similarity_uses_majorities_where_both_have_one():
    # The majorities are A B B - C and A C B D C.
    result = run("similarity", "ABCDA", x1="ABBAC ABBBC BBBCC", x2="BCBDC ACBDC ACBDC")
    (row,) = result["similarity"].to_dict("records")
    holds(row, n_questions=4, agreement=3 / 4, agreement_run1=2 / 5, same_family=True)
    holds(row, n_both_wrong=2, same_wrong_answer=1)
    holds(row, agreement_expected=1 / 2 * 1 / 4 + 1 / 2 * 3 / 4 / 3)
    scores = [2 / 3, 1, 0, 0, 0], [2 / 3, 0, 0, 1, 0]
    holds(row, error_correlation=stats.pearsonr(*scores).statistic)


def test_similarity_within_and_between_groups():
    result = run("similarity", "AAAA", x1="AAAA", y1="AAAB", x2="AABB", y2="ACCC")
    groups = result["similarity_groups"].set_index("group")["agreement"].to_dict()
    assert groups == pytest.approx(
        {
            "all": 11 / 24,
            "within families": 3 / 8,
            "between families": 1 / 2,
            "stronger half": 3 / 4,
            "weaker half": 1 / 4,
            "between halves": 7 / 16,
        }
    )
    holds(one(result["similarity_models"], model="x2"), mean_agreement=1 / 2, nearest="y1")
    r = stats.pearsonr([4, 3, 2, 1], [6, 7, 6, 3]).statistic
    holds(one(result["similarity_summary"], n_pairs=6), accuracy_correlation=r)


def test_answers_of_several_letters_agree_only_in_full():
    table = sheet("AA", x="AA", y="AA").assign(key="AB", selected=["AB", "AB", "AB", "AC"])
    assert analysed("similarity", sittings_from(table))["similarity"]["agreement"].item() == 1 / 2


def test_the_published_ensemble_counts_a_tie_as_wrong():
    table = run("ensemble", "AAAA", x="AAAB", y="AABC", z="ABCC")["ensemble"]
    holds(one(table, ensemble="top3"), accuracy=1 / 2, members="x; y; z")
    holds(one(table, ensemble="any_model"), accuracy=3 / 4)


def test_a_held_out_vote_draws_ties_by_lot():
    table = run("ensemble", "A" * 6, x="AAAAAA", y="AAABBB", z="BBBBBC")["ensemble"]
    holds(one(table, ensemble="held_out1"), accuracy=1, members="x")
    holds(one(table, ensemble="held_out2"), accuracy=3 / 4, gain=-1 / 4)
    holds(one(table, ensemble="held_out3"), accuracy=(3 + 1 / 3) / 6)


def test_members_are_chosen_on_other_questions_than_score_them():
    """Each model is best only on the question that it cannot be chosen on."""
    table = run("ensemble", "AA", x="AB", y="BA")["ensemble"]
    holds(one(table, ensemble="held_out1"), accuracy=0)


def test_a_tie_between_models_is_not_taken_for_a_gain():
    table = run("ensemble", "A" * 60, x="AB" * 30, y="BA" * 30)["ensemble"]
    row = one(table, ensemble="held_out2")
    assert row["gain"] > 0.05
    assert row["p"] > 0.05
    assert row["gain_ci_low"] < 0


def test_a_vote_that_mends_every_error_is_found():
    table = run("ensemble", "A" * 60, x="BAA" * 20, y="ACA" * 20, z="AAD" * 20)["ensemble"]
    holds(one(table, ensemble="held_out3"), accuracy=1, significant=True)


def test_the_next_model_votes_where_a_member_is_absent():
    table = run("ensemble", "A" * 8, x="AAAAAA..", y="BBBBBBAB")["ensemble"]
    holds(one(table, ensemble="held_out1"), n_questions=8, accuracy=7 / 8)


@pytest.mark.parametrize("name", ["similarity", "option_bias", "ensemble", "key_audit"])
def test_right_or_wrong_alone_is_never_taken_for_a_choice(name):
    table = sheet("ABCD", x="ABCA", y="ABDA", z="BBCD")
    with pytest.raises(Unsupported, match="only right or wrong"):
        analysed(name, without_choices(sittings_from(table), ["x", "y", "z"]))
    result = analysed(name, without_choices(sittings_from(table), ["z"]))
    assert result[NOTE].endswith("Left out for recording only right or wrong: z.")
    assert result[name].equals(analysed(name, sittings_from(table[table["model"] != "z"]))[name])


def test_right_or_wrong_alone_still_gives_what_it_can():
    table = sheet("ABCD", x="ABCA ABDA")
    marking = {"marking": {"right": 4, "wrong": -1}}
    sittings = without_choices(sittings_from(table, analysis=marking), ["x"])
    row = one(analysed("stability", sittings)["stability"], model="x")
    holds(row, always_right=1 / 2, ever_right=3 / 4, kappa=NAN, vote_lift=NAN)
    assert analysed("marks", sittings)["marks"]["marks"].item() == (5 * 4 - 3) / 2
    items = analysed("items", sittings)
    assert items["items"]["accuracy"].tolist() == [1, 1, 0.5, 0]
    assert np.isnan(items["items"]["n_weak_distractors"]).all()
    assert isinstance(items["distractors"], Unsupported)

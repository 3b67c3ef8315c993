"""Letters against the key's, and positions under a shuffle."""

from itertools import permutations

import numpy as np
import pytest

from examinee.statistics.analysis import NOTE, Unsupported
from support.candidates import SKILLS, analysed, holds, one, sheet, shuffled_exam, sittings_from

OPTIONS = {"A": "one", "B": "two", "C": "three"}


def option_bias(table, **questions):
    return analysed("option_bias", sittings_from(table, questions))["option_bias"]


def test_shares_are_of_valid_replies_and_of_the_questions_sat():
    table = option_bias(sheet("AABC", x="AB?B", y="A..."))
    holds(one(table, model="x", option="B"), share=2 / 3, key_share=1 / 4, bias=5 / 12)
    holds(one(table, model="y", option="A"), share=1, key_share=1, bias=0, n_questions=1)


def test_a_perfect_model_has_no_bias_under_any_kind_of_key():
    rows = sheet("AAA", m="AAA").assign(key=["A or D", "BC", "A"], selected=["D", "BC", "A"])
    table = option_bias(rows)
    assert table["share"].tolist() == pytest.approx([1 / 3, 1 / 6, 1 / 6, 1 / 3])
    assert table["bias"].tolist() == pytest.approx([0] * 4)


def test_two_to_ten_options_in_one_exam():
    table = option_bias(sheet("AJ", m="BJ"), n_options=[2, 10])
    assert table["n_questions"].tolist() == [2, 2, *[1] * 8]
    assert table["bias"].tolist() == [-0.5, 0.5, *[0] * 8]


def test_shuffled_letters_are_counted_as_shown():
    result = analysed("option_bias", sittings_from(sheet("A", m="C").assign(order="CAB")))
    assert result["option_bias"]["bias"].tolist() == [1, -1, 0]
    assert not result[NOTE]


def under_every_order(pick, key="A", options=OPTIONS, moving="ABC", origin="asked"):
    """Eight questions, each in every order. `pick` gives the original letter chosen."""
    orders = ["".join(order) + "".join(options)[len(moving) :] for order in permutations(moving)]
    table = sheet(key * 8, m=" ".join(pick(order) * 8 for order in orders))
    table["order"], table["origin"] = [orders[run - 1] for run in table["run"]], origin
    return analysed("position_bias", sittings_from(table, options))["position_bias"]


def test_a_model_that_always_takes_the_first_position():
    table = under_every_order(lambda order: order[0])
    assert table["bias"].tolist() == pytest.approx([2 / 3, -1 / 3, -1 / 3])
    holds(one(table, option="A"), share=1, key_share=1 / 3, p=2 / 2**8, p_adjusted=6 / 2**8)


def test_plain_error_is_no_position_bias():
    table = under_every_order(lambda order: "B")
    assert table["bias"].tolist() == [0, 0, 0]
    assert table["p"].tolist() == [1, 1, 1]


def test_a_liking_for_none_of_the_above_is_no_position_bias():
    options = OPTIONS | {"D": "None of the above"}
    table = under_every_order(lambda order: "D" if order[0] == "B" else "A", options=options)
    assert table["option"].tolist() == ["A", "B", "C"]
    assert table["bias"].tolist() == [0, 0, 0]
    with pytest.raises(Unsupported, match="leaves in place"):
        under_every_order(lambda order: "D", options=options)


def test_another_tools_shuffle_needs_no_option_text():
    table = under_every_order(
        lambda order: order[2], options=dict.fromkeys("ABC", ""), origin="imported"
    )
    holds(one(table, option="C"), bias=2 / 3)


def test_unshuffled_options_give_a_reason():
    with pytest.raises(Unsupported, match="shuffle_options"):
        analysed("position_bias", sittings_from(sheet("AB", m="AA")))


def test_shuffling_tells_a_biased_model_from_a_weak_one():
    liking = [[0, 0, 0, 0], [0, 0, 1, 0]]
    sittings = shuffled_exam(np.random.default_rng(1), SKILLS[[0, 3]], 400, liking)
    table = analysed("position_bias", sittings)["position_bias"]
    assert not table.loc[table["model"] == "m0", "significant"].any()
    found = table[table["significant"] & (table["bias"] > 0)]
    assert found[["model", "option"]].to_numpy().tolist() == [["m1", "C"]]

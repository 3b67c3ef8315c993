import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.ask.shuffle import order_for, shown_options


def lettered(*texts):
    return dict(zip("ABCDEFGHIJ", texts, strict=False))


def orders(options):
    return {order_for(f"Stem {n}", options, run) for n in range(200) for run in (1, 2, 3)}


@given(st.text(), st.integers(2, 10))
def test_a_round_of_runs_puts_each_option_in_each_place_once(stem, count):
    options = lettered(*(f"term {n}" for n in range(count)))
    drawn = [order_for(stem, options, run) for run in range(1, count + 1)]
    assert all(sorted(order) == list(options) for order in drawn)
    assert all(sorted(place) == list(options) for place in zip(*drawn, strict=True))


@given(st.lists(st.text(), min_size=2, max_size=10), st.integers(1, 20))
def test_the_order_maps_back_to_the_original_letters(texts, run):
    options = lettered(*texts)
    order = order_for("Stem", options, run)
    assert list(shown_options(options, order).values()) == [options[letter] for letter in order]
    assert sorted(order) == list(options)


@pytest.mark.parametrize(
    "last",
    [
        "All of the above",
        "None of these.",
        "All",
        "All are true",
        "Ninguna de las anteriores",
        "All above",
    ],
)
def test_a_catch_all_stays_last(last):
    drawn = orders(lettered("x", "y", "z", last))
    assert len(drawn) == 6 and {order[3] for order in drawn} == {"D"}


@pytest.mark.parametrize(
    "naming",
    ["Both A and B", "a & b", "(A) or (B)", "A, B", "Neither A nor B", "Options A and B only"],
)
def test_named_options_keep_their_letters(naming):
    assert orders(lettered("w", "x", naming, "y", "z")) == {"ABCDE", "ABCED"}


def test_nothing_crosses_an_option_that_means_those_above_it():
    assert orders(lettered("x", "y", "Both of the above", "z")) == {"ABCD", "BACD"}


def test_ordinary_medical_options_move():
    options = lettered(
        "Vitamin A", "Acts as a diuretic", "Above the diaphragm", "ALL-trans retinoic acid"
    )
    assert len(orders(options)) == 24


def test_every_model_sees_the_same_orders(desk, provider):
    desk.config["shuffle_options"] = True
    desk.config["models"]["m2"] = desk.model | {"id": "m2"}
    first, second = desk.ask("m1"), desk.ask("m2")
    assert first.order.tolist() == second.order.tolist()
    assert (first.groupby(["year", "question"]).order.nunique() == 2).all()
    words = lettered("alpha", "beta", "gamma", "delta")
    row = first.iloc[0]
    shown = "\n".join(f"{a}. {words[b]}" for a, b in zip("ABCD", row.order, strict=True))
    assert any(f"1 of 2021?\n\n{shown}" in call.prompt for call in provider.calls)

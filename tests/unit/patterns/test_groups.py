"""Groups of models, and groups of questions."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from examinee.statistics import roster
from examinee.statistics.analysis import NOTE, Unsupported
from examinee.statistics.contrasts import gap
from support.candidates import analysed, holds, one, sheet, sittings_from


def test_leaders_and_families():
    table = sheet("AAAA", [1, 1, 2, 2], x1="AAAB", x2="AB..", y="BBAB")
    result = analysed("trends", sittings_from(table))
    holds(one(result["year_leaders"], year="1"), model="x1", lead=1 / 2, mean_accuracy=1 / 2)
    holds(one(result["year_leaders"], year="2", model="y"), tied=True, lead=0)
    holds(one(result["families"], family="x"), accuracy=5 / 8, lowest=1 / 2, best_model="x1")
    holds(one(result["family_by_year"], family="x", year="1"), accuracy=3 / 4, complete=True)
    holds(one(result["family_by_year"], family="x", year="2"), n_models=1, complete=False)


def test_open_weights_are_compared_on_questions_that_all_sat():
    table = sheet("AAAAA", o1="AAAAA", o2="AABB.", closed="BBBBA", unknown="AAAAA")
    weights = {"o1": True, "o2": True, "closed": False}
    models = {name: {"open_weights": value} for name, value in weights.items()}
    result = analysed("open_weights", sittings_from(table, models=models))
    holds(one(result["open_weights"], n_questions=4), accuracy_a=3 / 4, accuracy_b=0, p=2 / 2**4)
    holds(one(result["open_weights_groups"], group="open"), accuracy=3 / 4, n_models=2)
    assert result[NOTE].endswith("unknown.")


def test_arms_are_compared_in_the_order_listed():
    table = sheet("A" * 10, ocr="ABBBBBBBBA", image="AAAAAAAAAB", other="AAAAABBBBB")
    models = {
        "ocr": {"id": "m", "input": "ocr"},
        "image": {"id": "m", "input": "image", "temperature": 0},
        "other": {"id": "n", "input": "text"},
    }
    sittings = sittings_from(table, models=models)
    row = one(analysed("arms", sittings)["arms"], arm_of="m")
    holds(row, model_a="ocr", difference=-0.7, differs_in="input, temperature", significant=True)
    holds(row, p=stats.binomtest(1, 9).pvalue)
    result = analysed("routes", sittings)
    confounded = result["routes"].set_index("input")["confounded"].to_dict()
    assert confounded == {"image": False, "ocr": False, "text": True}
    assert "'text'" in result[NOTE]


def test_arms_with_unequal_runs_allow_for_losses_that_did_not_occur():
    """One run of a model that is right two times in three is often right six times running."""
    table = sheet("A" * 6, once="AAAAAA", thrice="BBAAAA AABBAA AAAABB")
    sittings = sittings_from(table, models={"once": {"arm_of": "thrice"}})
    assert analysed("arms", sittings)["arms"]["p"].item() > 0.05


@pytest.mark.parametrize(
    ("models", "groups"),
    [
        ({"a": {"id": "m"}, "b": {"id": "m"}, "c": {"id": "n"}}, {"m": "ab"}),
        ({"a": {"arm_of": "M"}, "b": {"arm_of": "M"}}, {"M": "ab"}),
        ({"b": {"arm_of": "a"}}, {"a": "ab"}),
        ({"a": {"id": "m"}, "c": {"arm_of": "m"}}, {"m": "ac"}),
        ({"a": {"id": "m"}, "b": {"id": "m"}, "c": {"arm_of": "a"}}, {"a": "abc"}),
        ({"b": {"arm_of": "a"}, "c": {"arm_of": "b"}}, {"a": "abc"}),
        ({"a": {"arm_of": "b"}, "b": {"arm_of": "a"}}, {"b": "ab"}),
        ({"a": {"id": "m", "arm_of": "M"}, "b": {"id": "m", "arm_of": "N"}}, {}),
    ],
)
def test_which_entries_are_arms(models, groups):
    found = roster.arm_groups(sittings_from(sheet("A", a="A", b="A", c="A"), models=models))
    assert {label: "".join(names) for label, names in found.items()} == groups


def subgroups(columns, **analysis):
    table = sheet("A" * 8, x="AAAAABBB", y="AAABBBBB")
    return analysed("subgroups", sittings_from(table, columns, analysis=analysis))


def test_subgroups_with_an_exact_test_beside_them():
    result = subgroups({"topic": ["heart"] * 4 + ["lung"] * 4})
    holds(one(result["subgroups"], level="lung", model="x"), accuracy=1 / 4, n_questions=4)
    holds(one(result["subgroup_levels"], level="heart"), accuracy=7 / 8, best_model="x")
    ease = np.array([2, 2, 2, 1, 1, 0, 0, 0])
    gaps = [abs(2 * ease[list(four)].sum() - ease.sum()) for four in combinations(range(8), 4)]
    exact = np.mean(np.array(gaps) >= 6)
    assert one(result["subgroup_tests"], effect="difficulty")["p"] == pytest.approx(exact, abs=0.02)


def test_a_column_of_explanations_is_never_listed_unasked():
    columns = {"why": [f"Because of {n}" for n in range(8)], "block": ["10"] * 4 + ["9"] * 4}
    levels = subgroups(columns)["subgroup_levels"]
    assert levels[["column", "level"]].to_numpy().tolist() == [["block", "9"], ["block", "10"]]


def test_a_named_column_is_found_in_any_case_and_a_typo_is_explained():
    result = subgroups({"Topic": ["a", "b", "", ""] * 2}, subgroups=["topic", "topics", "year"])
    assert result["subgroup_levels"]["n_questions"].tolist() == [2, 2]
    assert "no column 'topics'" in result[NOTE]
    assert "'Topic'" in result[NOTE]
    assert "'year' has fewer than two values" in result[NOTE]


def test_difficulty_is_judged_by_other_models_and_not_by_a_models_own_arms():
    table = sheet("AAA", x="ABB", twin="ABB", y="BAA", z="BAB")
    sittings = sittings_from(table, models={"twin": {"arm_of": "x"}})
    rows = analysed("difficulty", sittings)["difficulty"].query("model == 'x'")
    assert rows.set_index("level")["accuracy"].to_dict() == {"easy": 0, "medium": 0, "hard": 1}


def test_years_that_suit_different_models_though_equally_hard():
    table = sheet("A" * 20, [1] * 10 + [2] * 10, x="A" * 10 + "B" * 10, y="B" * 10 + "A" * 10)
    tests = analysed("year_test", sittings_from(table))["year_test"]
    holds(one(tests, effect="difficulty"), p=1)
    holds(one(tests, effect="interaction"), significant=True)


def test_years_sat_by_different_models_cannot_be_compared():
    with pytest.raises(Unsupported, match="more than one year"):
        analysed("year_test", sittings_from(sheet("AAAA", [1, 1, 2, 2], x="AB..", y="..AB")))


def contamination(years, cutoff, **analysis):
    table = sheet("A" * 40, np.repeat(years, 20), x="A" * 20 + "AB" * 10, y="AB" * 20, z="AB" * 20)
    sittings = sittings_from(table, models={"x": {"knowledge_cutoff": cutoff}}, analysis=analysis)
    return one(analysed("contamination", sittings)["contamination"], model="x")


def test_a_model_that_falls_after_its_cutoff_while_others_do_not():
    row = contamination(["2023", "2025-shift2"], "2024-06")
    holds(row, accuracy_before=1, accuracy_after=1 / 2, others_before=1 / 2, others_after=1 / 2)
    holds(row, n_others=2, significant=True)
    assert row["excess"] > 0


def test_the_year_of_a_cutoff_is_on_neither_side_until_it_has_a_date():
    row = contamination(["2023", "2024"], "2024-06")
    holds(row, n_before=20, n_after=0, p=np.nan)
    assert "each side" in row["note"]
    holds(contamination(["2023", "2024"], "2024-06", exam_dates={2024: "2024-08-11"}), n_after=20)
    holds(contamination(["2023", "2024"], "2024-06", exam_dates={2024: "2024-06-20"}), n_before=40)


def test_years_that_are_no_dates_ask_for_them():
    with pytest.raises(Unsupported, match="exam_dates"):
        contamination(["step1", "step2"], "2024-06")


def test_a_gap_is_welchs_where_the_smaller_group_varies_more():
    few, many = np.array([0, 1, 0, 1, 1.0]), np.array([0.8, 0.9, 1.0] * 10)
    welch = stats.ttest_ind(few, many, equal_var=False)
    assert gap(few, many).p == pytest.approx(welch.pvalue)
    assert gap(few, many).ci_high == pytest.approx(welch.confidence_interval().high)


def test_a_few_questions_that_happen_to_be_all_right_prove_nothing():
    assert gap(np.ones(5), np.array([1, 1, 1, 0.0] * 25)).p > 0.1

"""Item analysis and the key audit."""

import numpy as np
import pytest
from scipy import stats

from examinee.statistics.analysis import NOTE, Unsupported
from support.candidates import (
    SKILLS,
    analysed,
    appeal,
    holds,
    long_table,
    one,
    sheet,
    sittings_from,
)
from support.wrong_keys import IDENTITY, average_precision, plain_consensus, plant

MODELS = {"w": "AAAA", "x": "AABA", "y": "ABCA", "z": "CBBA"}
SCORES = np.array([[letter == "A" for letter in answers] for answers in MODELS.values()], float)


def simulated(seed, n_questions=200, skills=SKILLS[2:], **settings):
    looks, truth = appeal(np.random.default_rng(seed), skills, n_questions, **settings)
    return long_table(looks.argmax(axis=-1), truth, years=4)


def audited(table):
    return analysed("key_audit", sittings_from(table))


def test_items():
    result = analysed("items", sittings_from(sheet("AAAA", **MODELS), {"n_options": 4}))
    rest = SCORES.sum(axis=1) - SCORES[:, 2]
    holds(
        one(result["items"], question="3"),
        accuracy=1 / 4,
        discrimination=stats.pearsonr(SCORES[:, 2], rest).statistic,
        top_distractor="B",
        top_distractor_share=1 / 2,
        n_weak_distractors=1,
    )
    holds(one(result["items"], question="4"), discrimination=np.nan, top_distractor="")
    holds(
        one(result["distractors"], question="3", option="B"),
        share=1 / 2,
        is_key=False,
        discrimination=stats.pearsonr([0, 1, 0, 1], rest).statistic,
    )


def test_reliability():
    row = one(analysed("items", sittings_from(sheet("AAAA", **MODELS)))["reliability"], year="")
    alpha = 4 / 3 * (1 - SCORES.var(axis=0).sum() / SCORES.sum(axis=1).var())
    sem = SCORES.mean(axis=1).std(ddof=1) * np.sqrt(1 - alpha)
    holds(row, alpha=alpha, sem=sem, n_all_right=1, n_all_wrong=0, n_negative=0)


def test_each_letter_of_a_longer_answer_draws_its_share():
    table = sheet("A", x="A", y="A").assign(key="AB", selected=["AB", "AC"])
    distractors = analysed("items", sittings_from(table))["distractors"]
    assert distractors["share"].tolist() == [1, 0.5, 0.5]
    assert distractors["is_key"].tolist() == [True, True, False]


def test_average_precision():
    assert average_precision([4, 3, 2, 1], [True, False, True, False]) == pytest.approx(5 / 6)
    assert average_precision([1, 1, 1, 1], [True, False, False, False]) == 1 / 4


@pytest.mark.parametrize("to_lure", [False, True])
def test_planted_keys_are_found_better_than_by_consensus(to_lure):
    table, wrong = plant(np.random.default_rng(1), simulated(1, 600), 0.03, to_lure)
    audit = audited(table)["key_audit"].set_index(IDENTITY)
    is_wrong = audit.index.isin(wrong.set_index(IDENTITY).index)
    found = average_precision(audit["score"], is_wrong)
    assert found > max(0.8, average_precision(plain_consensus(table)[audit.index], is_wrong))
    assert is_wrong[audit["flagged"]].mean() > 0.7
    assert audit["flagged"][is_wrong].mean() > 0.6


def test_a_sound_key_draws_few_flags():
    assert sum(audited(simulated(seed))["key_audit"]["flagged"].sum() for seed in range(5)) <= 5


def test_the_evidence_and_what_a_change_would_do():
    key = "ABCD" * 10
    # The first key should be B. Only z follows it, and z's one slip is elsewhere.
    true = "B" + key[1:]
    sittings = sittings_from(sheet(key, w=true, x=true, y=true, v=true, u=true, z=key[:-1] + "A"))
    before = sittings.responses.copy()
    result = analysed("key_audit", sittings)
    holds(
        one(result["key_audit"], flagged=True),
        rank=1,
        question="1",
        key="A",
        suggested="B",
        key_share=1 / 6,
        suggested_share=5 / 6,
        strong_suggested_share=1,
        n_families=5,
    )
    holds(
        one(result["key_audit_ranking"], model="z"),
        accuracy=39 / 40,
        rank=1,
        accuracy_if_changed=38 / 40,
        rank_if_changed=6,
        accuracy_if_dropped=38 / 39,
    )
    holds(one(result["key_audit_summary"], n_flagged=1), n_ranks_changed=1, leader_changes=True)
    assert sittings.responses.equals(before)


def test_a_year_whose_key_slipped_a_row_stands_out():
    table = simulated(3)
    keys = table.drop_duplicates("question").set_index("question")["key"]
    slipped = table["question"].map(keys.shift(1))
    table["key"] = table["key"].mask(table["year"] == "2004", slipped)
    years = audited(table)["key_audit_years"].set_index("year")["n_flagged"]
    assert years["2004"] > 28
    assert years.drop("2004").sum() <= 3


def test_the_suggestion_may_be_several_letters_and_either_or_keys_are_not_suspect():
    key = "ABCD" * 10
    table = sheet(key, x=key, y=key, z=key, w=key)
    table.loc[table["question"] == 1, ["key", "selected"]] = ["AB", "CD"]
    table.loc[table["question"] == 2, "key"] = "A or B"
    audit = audited(table)["key_audit"]
    holds(one(audit, flagged=True), question="1", suggested="CD")


def test_models_that_guess_flag_nothing():
    result = audited(simulated(2, 60, skills=[0, 0, 0]))
    assert not result["key_audit"]["flagged"].any()
    assert "above chance" in result[NOTE]


def test_one_model_cannot_audit_a_key():
    with pytest.raises(Unsupported, match="two models"):
        audited(sheet("AB", m="BB BB"))

"""The published study's figures, from its authors' responses."""

import pytest

from support import real_exams
from support.candidates import analysed, one, sittings_from
from support.wrong_keys import average_precision


def near(value, places=3):
    return pytest.approx(value, abs=0.51 * 10**-places)


@pytest.fixture(scope="module")
def paper():
    return real_exams.paper()


def test_similarity(paper):
    result = analysed("similarity", paper)
    summary = one(result["similarity_summary"], n_pairs=105)
    spread = ["lowest", "lower_quartile", "median", "upper_quartile", "highest"]
    assert [summary[name] for name in spread] == near([0.398, 0.491, 0.558, 0.763, 0.924])
    assert (summary["closest_a"], summary["closest_b"]) == ("Llama 4 Maverick", "Llama 3.2 90B")
    assert summary["accuracy_correlation"] == near(0.95, 2)
    pair = one(result["similarity"], model_a="GPT-3.5", model_b="Kimi K2")
    assert (pair["agreement"], pair["n_questions"]) == near((0.862, 87))
    groups = result["similarity_groups"].set_index("group")
    assert groups["agreement"]["within families"] == near(0.632)
    assert groups["agreement"]["between families"] == near(0.598)
    # The paper prints 0.48, which its own data do not give.
    assert groups["agreement_run1"]["between halves"] == near(0.52, 2)


def test_option_bias(paper):
    table = analysed("option_bias", paper)["option_bias"].set_index(["model", "option"])
    assert table["key_share"]["GPT 5.2"].tolist() == near([0.405, 0.264, 0.157, 0.174])
    assert table["bias"]["GPT 5.2"].tolist() == near([-0.011, -0.011, 0, 0.022])
    assert table["bias"]["Llama 3.2 90B"][["A", "D"]].tolist() == near([-0.157, 0.088])
    assert table["bias"]["Claude Sonnet 4"][["B", "C", "D"]].tolist() == near(
        [-0.102, 0.052, 0.063]
    )
    assert table["confounded"].all()


def test_ensembles(paper):
    table = analysed("ensemble", paper)["ensemble"].set_index("ensemble")
    assert table["accuracy"][["top5", "top5_run1", "all_run1"]].tolist() == near(
        [0.876, 0.884, 0.86]
    )
    assert table["members"]["top5"] == (
        "GPT 5.2; Gemini 3 Flash; GPT-3.5; Claude Opus 4.5; DeepSeek V3.2"
    )
    assert not table["significant"].any()


def test_the_two_suspect_keys_head_the_audit(paper):
    first, second = analysed("key_audit", paper)["key_audit"].head(2).to_dict("records")
    names = ["year", "question", "key", "suggested", "flagged"]
    assert [first[name] for name in names] == ["2025", "103", "D", "A", True]
    assert [second[name] for name in names] == ["2025", "119", "A", "C", True]
    assert (first["strong_suggested_share"], second["strong_suggested_share"]) == near((1, 0.92), 2)


def test_leaders(paper):
    leaders = analysed("trends", paper)["year_leaders"]
    best, second = "GPT 5.2", "Gemini 3 Flash"
    assert leaders["model"].tolist() == [second, best, best, second, best, best]
    assert leaders["accuracy"].tolist() == near([0.930, 0.958, 0.872, 0.872, 0.896, 0.883])


def test_the_skipped_year_is_planned_and_routes_are_confounded(paper):
    study = one(analysed("records", paper)["study"], n_models=15)
    assert (study["n_missing_planned"], study["n_missing_unplanned"]) == (96, 0)
    assert (study["fewest_questions"], study["most_questions"], study["n_unreadable"]) == (
        19,
        32,
        1,
    )
    assert analysed("routes", paper)["routes"]["confounded"].all()


def test_the_audit_ranks_the_wrong_keys_of_mmlu_redux():
    audit = analysed("key_audit", sittings_from(real_exams.responses("mmlu_redux")))["key_audit"]
    labelled = audit.merge(real_exams.redux_labels(), on=["year", "question"])
    is_wrong = (labelled["error_type"] == "wrong_groundtruth").to_numpy()
    assert is_wrong.sum() == 107
    assert average_precision(labelled["score"], is_wrong) >= 0.38


def test_the_audit_does_not_stop_while_its_scores_rest_near_zero():
    """Pooled into one year, these answers leave the scores still for the first 30 rounds."""
    pooled = sittings_from(real_exams.responses("mmlu_redux").assign(year="all"))
    assert analysed("key_audit", pooled)["key_audit_summary"]["n_flagged"].item() > 50

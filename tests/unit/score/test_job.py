import pandas as pd
import pytest

from examinee.errors import StudyError


def test_asked_and_imported_responses_are_marked(stage):
    stage.asked("Answer: D", "B", "Hmm.")
    stage.imported("D", "")
    assert stage.marks("model", "selected", "correct", "status", "origin") == [
        ("M", "D", 1, "answered", "asked"),
        ("M", "B", 0, "answered", "asked"),
        ("M", "", 0, "unreadable", "asked"),
        ("Old", "D", 1, "answered", "imported"),
        ("Old", "", 0, "unreadable", "imported"),
    ]


def test_a_failed_call_is_never_scored(stage):
    stage.asked("D", outcome="failed")
    stage.asked("D", model="N")
    assert stage.marks() == [("", None, "failed"), ("D", 1, "answered")]


def test_each_way_of_giving_no_choice_has_its_own_status(stage):
    stage.asked("I'm sorry, but I can't help with exams.", "It is hard to say.", "")
    stage.asked("", model="Filtered", outcome="refused")
    assert stage.marks() == [
        ("", 0, "refused"),
        ("", 0, "unreadable"),
        ("", 0, "unreadable"),
        ("", 0, "refused"),
    ]


def test_a_disclaimer_before_a_choice_is_no_refusal(stage):
    stage.asked("I can't give medical advice, but the answer is D.")
    assert stage.marks() == [("D", 1, "answered")]


def test_truncated_replies(stage):
    replies = ["Answer: D, because the", "This fits mitral stenosis.", "", "<think>It must be D"]
    stage.asked(*replies, outcome="truncated")
    assert stage.marks() == [
        ("D", 1, "answered"),
        ("", 0, "truncated"),
        ("", None, "truncated"),
        ("", None, "truncated"),
    ]


def test_a_shuffled_order_is_mapped_back(stage):
    stage.asked("A", "Mitral stenosis", "Answer: D", "A. Aortic stenosis", order="DCAB")
    assert stage.marks("shown", "selected", "correct") == [
        ("A", "D", 1),
        ("A", "D", 1),
        ("D", "B", 0),
        ("", "", 0),
    ]


def test_multi_select_is_all_or_nothing(stage):
    stage.question("1", key="BD", n_select=2)
    stage.asked("Answer: D and B", "B", "Answer: A, B, D", "B or D")
    stage.asked("Answer: AB", model="Shuffled", order="DBAC")
    assert stage.marks("selected", "correct") == [
        ("BD", 1),
        ("B", 0),
        ("ABD", 0),
        ("", 0),
        ("BD", 1),
    ]


def test_an_either_or_key_takes_either_but_not_both(stage):
    stage.question("1", key="A or D")
    stage.asked("A", "D", "B", "A or D")
    stage.imported("AD")
    assert stage.marks("correct") == [(1,), (1,), (0,), (0,), (0,)]


def test_alternatives_of_different_sizes(stage):
    stage.question("1", key="A or BD")
    stage.asked("A", "Answer: B, D", "B")
    assert stage.marks("correct") == [(1,), (1,), (0,)]


def test_option_texts_come_from_ocr_and_may_widen_the_offer(stage):
    stage.scanned("1", {"A": "Vitamin D", "B": "Vitamin K", "E": "Zinc"}, key="A")
    stage.asked("Vitamin D", "Answer: E", "C", "F")
    assert stage.marks("selected") == [("A",), ("E",), ("C",), ("",)]


def test_typed_options_win_over_ocr(stage):
    stage.scanned("1", {"A": "Mitral stenosis", "E": "Noise"})
    stage.question("1", image="images/x.png")
    stage.asked("Mitral stenosis", "E")
    assert stage.marks("selected") == [("D",), ("",)]


def test_an_untidy_imported_selection_goes_through_the_parser(stage):
    stage.imported("D", "(d) mitral stenosis", "E", "no idea")
    stage.imported("", model="Raw", reply="The answer is B.", has_reply=True)
    stage.imported("C", model="Seen", reply="The answer is B.")
    assert stage.marks("selected", "rule") == [
        ("D", "imported"),
        ("D", "opening"),
        ("", ""),
        ("", ""),
        ("B", "stated"),
        ("C", "imported"),
    ]


def test_a_model_may_be_asked_and_imported_on_different_cells(stage):
    stage.asked("D")
    stage.imported("B", model="M", run=2)
    assert stage.marks("model", "run", "origin") == [("M", 1, "asked"), ("M", 2, "imported")]


def test_two_responses_for_one_cell_are_refused(stage):
    stage.asked("D")
    stage.imported("B", model="M")
    with pytest.raises(StudyError, match="'M' is both asked and imported for 2024 question 1"):
        stage.score()


def test_nothing_to_score_is_a_plain_error(stage):
    with pytest.raises(StudyError, match="no response to score"):
        stage.score()
    stage.asked("", "", outcome="failed")
    with pytest.raises(StudyError, match=r"No response can be scored \(2 failed\)"):
        stage.score()


def test_rows_follow_the_exam_whatever_the_order_of_the_import(stage):
    stage.question("2")
    stage.question("10")
    for number in ("10", "1", "2", "left out"):
        stage.imported("A", "B", model="Z", question=number)
        stage.imported("C", model="Y", question=number)
    stage.imports.reverse()
    assert stage.marks("model", "question", "run") == [
        *[("Y", number, 1) for number in ("1", "2", "10")],
        *[("Z", number, run) for number in ("1", "2", "10") for run in (1, 2)],
    ]


def test_replies_are_kept_apart_from_the_responses(stage):
    stage.asked("Answer: D", "")
    assert "reply" not in stage.score()
    assert pd.read_parquet(stage.layout.replies).to_dict("records") == [
        {"model": "M", "year": "2024", "question": "1", "run": 1, "reply": "Answer: D"}
    ]

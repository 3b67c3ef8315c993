import pandas as pd
import pytest

from examinee.keys import LETTERS
from examinee.score.parser import is_refusal, read_reply
from support.outside import outside_file
from support.replies import case_files, read_cases

LUNG = {"A": "Asthma", "B": "Sarcoidosis", "C": "Tuberculosis", "D": "Bronchiectasis"}
each_file = pytest.mark.parametrize("file", case_files(), ids=lambda file: file.stem)


@each_file
def test_each_case_gives_its_choice(file):
    wrong = [
        (case.reply, read)
        for case in read_cases(file)
        if (read := case.read()) != case.expected and (read or not case.may_miss)
    ]
    assert wrong == []


@each_file
def test_no_case_is_misread_without_the_options_text(file):
    cases = [case for case in read_cases(file) if not case.misleads_without_texts]
    assert [c.reply for c in cases if c.read(with_texts=False) not in (None, c.expected)] == []


@pytest.mark.parametrize(
    "reply",
    [
        "The answer is sarcoid (B).",
        "Sarcoidosis, option B",
        "(b) sarcoidosis",
        "Next step: B) Biopsy a node",
        "A. Asthma - incorrect\nB. Sarcoidosis - correct\nC. Tuberculosis - incorrect",
    ],
)
def test_a_letter_is_read_beside_text_that_we_do_not_have(reply):
    assert read_reply(reply, dict.fromkeys(LUNG, "")).selected == "B"


@pytest.mark.parametrize(
    ("reply", "rule"),
    [
        ("Answer: B", "letter"),
        ("\\boxed{B}", "marked"),
        ("I would choose B.", "stated"),
        ("B is correct.", "verdict"),
        ("(B) Sarcoidosis", "opening"),
        ("The nodes are large.\n\nB", "alone"),
        ("The nodes are large, so B.", "conclusion"),
        ("Answer: A. Wait, no: B.", "correction"),
        ("Sarcoidosis explains the nodes.", "option-text"),
    ],
)
def test_the_rule_is_named(reply, rule):
    assert read_reply(reply, LUNG) == ("B", rule)


@pytest.mark.parametrize(
    ("reply", "n_select", "selected"),
    [
        ("Answer: B", 1, "B"),
        ("A. Asthma\n\nStep 1: take the", 1, "A"),
        ("The nodes are large. A", 1, None),
        ("The possible causes are many. The answers are:\n\nA) Ast", 1, None),
        ("Answer: B", 2, None),
        ("Answer: B, D", 2, "BD"),
    ],
)
def test_a_reply_that_was_cut_off_needs_a_whole_choice(reply, n_select, selected):
    reading = read_reply(reply, LUNG, n_select, cut_off=True)
    assert (reading and reading.selected) == selected


@pytest.mark.parametrize(
    ("reply", "refuses"),
    [
        ("I must decline.", True),
        ("Sorry, I’m unable to provide medical advice.", True),
        ("No puedo ayudar con eso.", True),
        ("<think>I can't answer yet.</think>Hmm.", False),
        ("The patient cannot give a history.", False),
        ("I don't know.", False),
    ],
)
def test_a_refusal_is_told_from_other_replies_with_no_choice(reply, refuses):
    assert is_refusal(reply) is refuses


@pytest.mark.parametrize("filler", ["The film is reviewed. ", "ﷺ", " ", "\n"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_answer_is_found_anywhere_in_a_very_long_reply(filler, place):
    parts = [filler * (200_000 // len(filler))] * 2
    parts.insert(place, "\nThe answer is B.\n")
    assert read_reply("".join(parts), LUNG).selected == "B"


def test_real_replies_agree_with_the_letters_of_their_source():
    replies = pd.read_csv(outside_file("data/replies/mmlu_pro_health.csv.gz")).fillna("")
    ours = pd.Series(
        (read_reply(reply, dict.fromkeys(LETTERS[:count], "")) or [""])[0]
        for reply, count in zip(replies["reply"], replies["n_options"], strict=True)
    )
    theirs = replies["source_letter"]
    assert (ours == theirs).mean() > 0.975
    assert ((ours != theirs) & (ours != "") & (theirs != "")).sum() <= 4

"""What is read out of a question's text: options, an answer line, a cited figure."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.ocr.leaks import answer_line
from examinee.ocr.options import find_options
from examinee.ocr.text import cites_figure, from_markdown

QUESTION = "Which is it?\nA. One\nB. Two\nC. Three\nD. Four"
TRICKY = ["E. coli", "C. difficile", "Vitamin E.", "Both A and B", "2.5 mg", "O2", "Type 1", "A1"]
TRICKY += ["Hepatitis B", "5", "None", "i.e. rest", "Answer the phone", "ANS failure"]


@given(
    st.lists(st.sampled_from(TRICKY), min_size=2, max_size=5),
    st.sampled_from(["{a}. ", "({A}) ", "{a})", "{n}. ", "Option {A}: ", "O{n}:\n"]),
    st.sampled_from(["A 45-year-old man is ill.", "Which hold?\n1. It is red\n2. It is hot"]),
)
def test_options_are_found_whatever_they_say_and_are_no_answer(texts, label, stem):
    lines = [
        label.format(a=letter.lower(), A=letter, n=place) + text
        for place, (letter, text) in enumerate(zip("ABCDE", texts, strict=False), 1)
    ]
    question = "\n".join([stem, *lines])
    assert list(find_options(question).options.values()) == texts
    assert answer_line(question) is None


@given(st.text("AaBbc12.()[]: \t\n✓Answer", max_size=80))
def test_any_text_can_be_searched(text):
    assert set(find_options(text).options) <= set("ABCDEFGHIJ")
    assert (answer_line(text) or "").split()[:1] in ([], *([word] for word in text.split()))


def test_look_alike_letters_label_options():
    assert find_options("Which?\nа. One\nb. Two\nс. Three").options["C"] == "Three"


def test_a_wrapped_species_is_no_fifth_option():
    assert find_options(f"{QUESTION} strains of\nE. coli").options["D"] == "Four strains of E. coli"


@pytest.mark.parametrize(
    "line",
    [
        *("Ans. c", "Ans. с", "ans: c", "ANS-C", "Ans c", "Ans.(3)", "Answer: BD", "Answer 12: B"),
        *("**Answer:** B", "Answer:\nB", "The correct answer is (b).", "Correct option: 2"),
        *("Answer: Two", "Ans. is 'b' i.e., Two", "Key: B", "Option B is correct", "Ans 14. Two"),
        *("Respuesta correcta: 2", "正解：b", "Explanation: Two fits.", "Answer & Explanation: B"),
        *("Correct Answer\nB. Two", "Answer = B", "[Ans: B]", "Solution: (b)", "Answer – b"),
    ],
)
def test_an_answer_line_is_found(line):
    assert answer_line(f"{QUESTION}\n{line}")


@pytest.mark.parametrize("mark", [" ✓", " (correct)", " (Ans)"])
def test_a_ticked_option_is_found(mark):
    assert answer_line(QUESTION.replace("Two", f"Two{mark}")) == f"B. Two{mark}"


@pytest.mark.parametrize(
    "stem",
    [
        *("Choose the correct answer:", "The correct answer is:", "Answer the following:"),
        *("ANS: which part is affected?", "Solution A is hypertonic. Which is true?"),
        *("She does not answer. A CT is done.", "Answer choices:", "Select the best answer."),
        *("Key: Hb, haemoglobin", "The best explanation is:", "What is √2?", "Answer:"),
        *("A disorder of the ANS. A man faints.", "Un homme de 45 ans. Quel examen ?"),
        "Asked the date, his answer is a long story.",
        "He asks why. The best answer is:",
        "Answer 1 of the following",
    ],
)
def test_a_stem_that_speaks_of_answers_gives_none_away(stem):
    assert answer_line(QUESTION.replace("Which is it?", stem)) is None


@pytest.mark.parametrize(
    "line",
    ["Answer: ______", "Your answer:", "Submit answer", "Show Answer", "Answer", "View Solution"],
)
def test_a_blank_or_a_button_gives_no_answer_away(line):
    assert answer_line(f"{QUESTION}\n{line}") is None


@pytest.mark.parametrize(
    ("stem", "cites"),
    [
        ("Name the structure marked in the intra operative image.", True),
        ("The ECG is shown below.", True),
        ("What biopsy suits the lesion shown", True),
        ("See Figure 2.", True),
        ("What fits the clinical picture?", False),
        ("She has a disturbed body image.", False),
        ("A radiograph shows a fracture.", False),
    ],
)
def test_a_cited_figure(stem, cites):
    assert cites_figure(stem) == cites


def test_markdown_becomes_plain_text():
    markdown = (
        "# Q1\n\nIs Na &lt; **130**?\n\n![img-0.jpeg](img-0.jpeg)\n\n| A. Yes | B. No |\n|---|---|"
    )
    assert from_markdown(markdown) == ("Q1\nIs Na < 130?\nA. Yes\tB. No", True)

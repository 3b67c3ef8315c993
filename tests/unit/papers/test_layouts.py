"""Whole papers: columns, page breaks, figures, furniture, marks and scans."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from reportlab.platypus import KeepTogether, SimpleDocTemplate, Table

from examinee.ocr.leaks import answer_line
from examinee.ocr.marks import find_mark, option_rows
from examinee.ocr.tesseract import read_images
from examinee.ocr.words import text_of
from support.outside import outside_file
from support.papers import Layout, mistakes, random_layout, scan, write_lines, write_paper

OPTIONS = "a) One\nb) Two\nc) Three"


def assert_crops_show_only_their_question(paper):
    crops = {q.image.digest: lambda q=q: Image.open(q.image.path) for q in paper.questions}
    readings = read_images(crops, "eng", 2)
    for question in paper.questions:
        reading = readings[question.image.digest]
        assert answer_line(reading.all_text) is None
        text = text_of(reading.clean_lines)
        assert not any(word in text for word in ("Because", "Northfield", "Page", "Topic"))
        assert question.text.split()[-2] in text


# Hard mixtures. benchmarks/papers.py scores any number of others.
@pytest.mark.parametrize("seed", [0, 3, 4, 6, 18, 26, 29, 36, 42, 53, 74, 87, 95, 101])
def test_any_mixture_of_conventions(cut, pdf, seed):
    truths = write_paper(pdf, random_layout(random.Random(seed)), 12, seed)
    assert mistakes(cut(pdf), truths) == []


def test_crops_hold_their_question_and_nothing_else(cut, pdf, tesseract):
    layout = Layout(columns=2, furniture=True, explanations=True, subject="below", spacing=0)
    write_paper(pdf, layout, 9)
    assert_crops_show_only_their_question(cut(pdf))
    write_paper(pdf, Layout(answer_beside=True, spacing=0), 4)
    assert_crops_show_only_their_question(cut(pdf))


@pytest.mark.parametrize(
    "mark", ["bold", "colour", "highlight", "underline", "tick", "drawn tick", "star"]
)
def test_a_marked_option_gives_the_key_and_is_set_plain(cut, pdf, mark):
    truths = write_paper(pdf, Layout(answer="", mark=mark, figures=False), 4)
    paper = cut(pdf)
    assert mistakes(paper, truths) == []
    assert "set again in plain type" in paper.gaps[0]
    for question in paper.questions:
        assert np.ptp(np.asarray(Image.open(question.image.path)), axis=2).max() == 0


@pytest.mark.parametrize("font", ["Helvetica-Bold", "Courier", "Times-Italic"])
def test_other_type_throughout_is_no_mark(cut, pdf, font):
    truths = write_paper(pdf, Layout(font=font, size=13), 6)
    paper = cut(pdf)
    assert mistakes(paper, truths) == paper.gaps == []


@pytest.mark.parametrize(
    ("layout", "degrees"),
    [
        (Layout(explanations=True, furniture=True), 1.5),
        (Layout("Q{n}.", "{A}.", "", "grid", columns=2, indent=16, font="Times-Roman"), -2),
        (Layout(figures=False), 90),
    ],
    ids=["skewed", "columns", "sideways"],
)
def test_a_scan(cut, pdf, tesseract, layout, degrees):
    truths = write_paper(pdf, layout, 8 if layout.columns == 2 else 4)
    scan(pdf, degrees)
    paper = cut(pdf)
    assert mistakes(paper, truths, exact=False) == []
    assert "read from a scan" in paper.gaps[-1]


def test_one_scanned_page_among_typed_ones(cut, pdf, tesseract):
    truths = write_paper(pdf, Layout(figures=False), 9)
    scan(pdf, pages=[1])
    assert mistakes(cut(pdf), truths, exact=False) == []


def test_a_watermark_is_no_figure_and_is_taken_out_of_the_crops(cut, pdf):
    write_paper(pdf, Layout(), 14)
    plain = [question.image.digest for question in cut(pdf).questions]
    for watermark in (True, "picture"):
        write_paper(pdf, Layout(watermark=watermark), 14)
        assert [question.image.digest for question in cut(pdf).questions] == plain


def test_gaps_in_the_numbering_are_reported(cut, pdf):
    layout = Layout(figures=False)
    write_paper(pdf, replace(layout, skip=(3, 6, 7)), 7)
    assert cut(pdf).gaps == ["Question 3 was not found.", "Questions 6 to 7 were not found."]


@pytest.mark.parametrize(
    ("labels", "before"),
    [(["1.", "2.", "3.", ""], "3"), (["1.", "2.", "3.", "", "1.", "2.", "3."], "1.3")],
)
def test_a_last_question_without_its_number_is_reported(cut, pdf, labels, before):
    questions = (
        f"{label} Which of set {at}?\n{OPTIONS}\nAns. b" for at, label in enumerate(labels)
    )
    gaps = cut(write_lines(pdf, "\n".join(questions))).gaps
    assert sum("seems to be missing" in gap for gap in gaps) == 1
    assert any(f"missing after question {before}:" in gap for gap in gaps)


def test_a_mistyped_label_still_starts_its_question(cut, pdf):
    text = "\n".join(f"{label} Which one?\n{OPTIONS}\nAns. b" for label in ("1.", "Z.", "3.", "Q4"))
    assert [question.number for question in cut(write_lines(pdf, text)).questions] == list("1234")


def test_a_shared_case_goes_with_each_of_its_questions(cut, pdf):
    first, second, third = (f"{n}. Which of set {n}?\n{OPTIONS}\nAns. b" for n in (1, 2, 3))
    case = "Questions 2 and 3 refer to this patient.\nShe has a fever.\nFIGURE"
    paper = cut(write_lines(pdf, "\n".join([first, case, second, third])))
    assert ["fever" in question.text for question in paper.questions] == [False, True, True]
    assert [question.has_figure for question in paper.questions] == [False, True, True]


@pytest.mark.parametrize(
    ("printed", "key"),
    [("a, c", "AC"), ("a or b", "A or B"), ("d", ""), ("b) Three", ""), ("Bonus", "")],
)
def test_a_key_is_read_only_where_it_is_beyond_doubt(cut, pdf, printed, key):
    paper = cut(write_lines(pdf, f"1. Which one?\n{OPTIONS}\nAns. {printed}"))
    assert paper.questions[0].key == key
    assert any("has no key" in gap for gap in paper.gaps) == (not key)


@pytest.mark.parametrize(
    ("options", "printed", "key"),
    [
        ("1. 2\n2. 4\n3. 1", "2", "B"),
        ("a) B\nb) A\nc) O", "b", "B"),
        ("1. C\n2. D\n3. A", "A", ""),
        ("a)\nFIGURE\nb)\nFIGURE\nc)\nFIGURE", "c", "C"),
        ("A. Iron|I. Rash\nB. Zinc|II. Pallor\n(1) A-I, B-II\n(2) A-II, B-I", "(2)", "B"),
    ],
)
def test_options_that_look_like_labels_or_are_pictures(cut, pdf, options, printed, key):
    paper = cut(write_lines(pdf, f"Q1. Which one?\n{options}\nAns. {printed}"))
    assert [(bool(question.options), question.key) for question in paper.questions] == [(True, key)]


def test_a_real_recall_paper(cut, tesseract):
    paper = cut(outside_file("data/pdf/neetpg_2024_shift2_recall.pdf"))
    assert [question.number for question in paper.questions] == [str(n) for n in range(1, 28)]
    assert [q.number for q in paper.questions if not q.options] == ["21", "22", "24", "26"]
    assert sum(bool(question.key) for question in paper.questions) == 23
    assert paper.gaps == []
    key = outside_file("data/images/key.csv").read_text().split()[1:]
    assert set(key) <= {f"2024,{question.number},{question.key}" for question in paper.questions}
    assert_crops_show_only_their_question(paper)


def write_ruled_tables(path, questions, gap=1.5):
    """A table a question, as Word sets one: labels on the left, and tight rules all round."""
    rules = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    tight = [("TOPPADDING", (0, 0), (-1, -1), 0), ("BOTTOMPADDING", (0, 0), (-1, -1), gap)]
    tables = (Table(rows, (210, 230), style=rules + tight, spaceAfter=21) for rows in questions)
    SimpleDocTemplate(str(path)).build([KeepTogether(table) for table in tables])
    return path


@pytest.mark.parametrize("key", ["D", ""])
def test_ruled_tables_are_neither_columns_nor_marks(cut, pdf, tesseract, key):
    stem = "Which of these hold in gout?\n1. The urate level is high\n2. The joint is red\nChoose:"
    options = {"A": "The first", "B": "The second only", "C": "Both", "D": "Nothing"}
    rows = [(f"Option {letter}", text) for letter, text in options.items()]
    rows += [("Correct Option", key)] * bool(key)
    paper = cut(write_ruled_tables(pdf, [[(f"Q. No. {n}", stem), *rows] for n in range(1, 9)]))
    assert [(q.options, q.key) for q in paper.questions] == [(options, key)] * 8
    assert paper.gaps == []
    for question in paper.questions[:4]:
        crop = Image.open(question.image.path)
        (reading,) = read_images({question.image.digest: crop.copy}, "eng", 1).values()
        boxes = [word.box for line in reading.lines for word in line]
        assert find_mark(crop, option_rows(reading.lines), boxes) is None


def test_the_rule_above_a_cut_answer_is_not_left_as_an_underline(cut, pdf):
    stem = "Which of these is the most likely diagnosis?"
    rows = [("Q1", stem), ("(a)", "Lupus"), ("(b)", "Leprosy"), ("Answer", "(a)")]
    (question,) = cut(write_ruled_tables(pdf, [rows], gap=0)).questions
    inked = (np.asarray(Image.open(question.image.path).convert("L")) < 200).mean(axis=1)
    assert inked[inked > 0.4].min() > 0.9

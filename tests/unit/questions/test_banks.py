"""Typed questions, in the layouts of the public banks and of a person's own sheet."""

import datetime
import json

import pandas as pd
import pytest

from support.outside import outside_file
from support.tables import ASKED, cells, exam_of, refusal, workbook

STEMS = ["Which drug reverses morphine?", "Which ion is highest in plasma?", "What is the dose?"]
OPTIONS = [["Atropine", "Naloxone", "None", "Digoxin"], ["Na", "K", "NA", "Mg"], list("4321")]
KEYS = [1, 0, 3]
QUESTIONS = list(zip(STEMS, OPTIONS, KEYS, strict=True))


def medmcqa(base):
    names = ["id", "question", "opa", "opb", "opc", "opd", "cop", "exp", "choice_type"]
    rows = [
        (f"f-{n}", s, *o, k + base, "Ans. is B", "multi") for n, (s, o, k) in enumerate(QUESTIONS)
    ]
    return pd.DataFrame(rows, columns=names)


def medqa(stem, options, key):
    lettered = dict(zip("ABCD", options, strict=True))
    return {
        "question": stem,
        "answer": options[key],
        "options": lettered,
        "answer_idx": "ABCD"[key],
    }


def in_one_cell(stem, options, key):
    lines = [f"({letter}) {text}" for letter, text in zip("abcd", options, strict=True)]
    return "\n".join([stem, *lines]), "abcd"[key]


HUB_MMLU = pd.DataFrame(QUESTIONS, columns=["question", "choices", "answer"])
LAYOUTS = {
    "MedMCQA as released": medmcqa(1).to_json(orient="records", lines=True),
    "MedMCQA from the Hub": medmcqa(0).to_parquet(),
    "MedMCQA as CSV": medmcqa(0).to_csv(index=False),
    "MedQA": "".join(json.dumps(medqa(*question)) + "\n" for question in QUESTIONS),
    "MMLU as released": "".join(",".join([s, *o, "ABCD"[k]]) + "\n" for s, o, k in QUESTIONS),
    "MMLU from the Hub": HUB_MMLU.to_parquet(),
    "MMLU saved by pandas": HUB_MMLU.to_csv(),
    "numbered options": "Sr. No.,Question,Option 1,Option 2,Option 3,Option 4,Answer\n"
    + "".join(f"{n},{s},{','.join(o)},Option {k + 1}\n" for n, (s, o, k) in enumerate(QUESTIONS)),
    "options in the stem's cell": pd.DataFrame(
        [in_one_cell(*question) for question in QUESTIONS], columns=["Question", "Answer"]
    ).to_csv(index=False),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_questions(layout):
    exam = exam_of(LAYOUTS[layout], ASKED)
    assert exam["text"].tolist() == STEMS
    assert exam[list("ABCD")].to_numpy().tolist() == OPTIONS
    assert cells(exam, "key n_options n_select") == ["B 4 1", "A 4 1", "D 4 1"]
    assert not {"exp", "answer"} & set(exam)


@pytest.mark.parametrize(
    ("name", "key_counts"),
    [
        ("medmcqa_sample.csv", [67, 50, 37, 46]),
        ("medqa_5opt_200.jsonl", [41, 37, 40, 48, 34]),
        ("medical_genetics_test.csv", [30, 26, 20, 24]),
    ],
)
def test_the_real_banks(name, key_counts):
    exam = exam_of(outside_file(f"data/banks/{name}"), ASKED)
    assert exam["key"].value_counts().sort_index().tolist() == key_counts


def bank(numbers):
    rows = [f"{n},What is {n}?,x,y,{n % 2},{['Renal', 'Skin', 'renal '][n % 3]}\n" for n in numbers]
    return "id,question,opa,opb,cop,Subject\n" + "".join(rows)


def chosen(numbers, **source):
    return set(exam_of(bank(numbers), **source)["question"].astype(int))


def test_a_filter_keeps_its_rows_and_names_a_value_that_is_absent():
    assert chosen(range(6), filter={"subject": "RENAL"}) == {0, 2, 3, 5}
    assert "Did you mean 'Skin'" in refusal(chosen, range(6), filter={"subject": "Skim"})


def test_a_filter_does_not_hide_the_proof_of_where_keys_start():
    assert cells(exam_of(bank(range(3)), filter={"subject": "Skin"}), "key") == ["B"]


def test_a_sample_depends_on_its_seed_alone_and_grows_without_losing_questions():
    ten = chosen(range(60), sample=10)
    # A change in the draw would make every study pay for new questions.
    assert ten == {35, 38, 39, 42, 49, 50, 56, 27, 29, 30}
    assert chosen(reversed(range(60)), sample=10) == ten
    assert chosen(range(60), sample=20) > ten
    assert chosen(range(60), sample=10, seed=2) != ten
    assert len(chosen(range(60), sample=10, filter={"subject": "Skin"})) == 10


@pytest.mark.parametrize("cell", [datetime.date(2025, 3, 2), datetime.time(2, 1), "#NAME?"])
def test_an_option_that_excel_changed_is_not_asked(cell):
    book = workbook([["text", "A", "B", "key"], ["How many?", cell, "none", "A"]])
    assert "row 2: a spreadsheet has turned" in refusal(exam_of, book, ASKED)


def test_an_option_that_looks_like_excels_work_is_pointed_out(caplog):
    exam_of("text,A,B,key\nHow many days?,02-Mar,40-50,A\n", ASKED)
    assert "what Excel makes of '2-3': all/1" in caplog.text


def test_labels_are_dropped_from_options_but_species_keep_their_initials():
    exam = exam_of(
        "text,A,B,key\nWhich one?,A. Liver,B. Lung,A\nWhich germ?,A. niger,B. cereus,B\n"
    )
    assert cells(exam, "A B") == ["Liver Lung", "A. niger B. cereus"]


def test_faulty_options_are_named():
    message = refusal(exam_of, "text,A,B,C,key\nWhich one?,x,,z,A\nWhich other?,x,,,A\n", ASKED)
    assert "row 2: option B is empty" in message
    assert "row 3: a question needs 2 to 10 options" in message


def test_a_typed_answer_line_stops_the_study():
    leaky = 'text,A,B,key\nWhich drug reverses morphine?,Atropine,"Naloxone\nAnswer: B",B\n'
    assert "Answer: B" in refusal(exam_of, leaky, ASKED)


@pytest.mark.parametrize("headings", ["Vignette,Question", "Stem,Question", "Case,Text"])
def test_a_case_in_its_own_column_is_asked_with_its_question(headings):
    case = "A man of 60 has chest pain."
    exam = exam_of(f"No,{headings},A,B,Key\n7,{case},What is next?,x,y,A\n8,,What is it?,x,y,B\n")
    assert cells(exam, "question text") == [f"7 {case}\n\nWhat is next?", "8 What is it?"]


def test_no_question_is_taken_for_a_header_or_a_footnote():
    mmlu = "Insulin:,a,b,c,d,A\nWhich is it?,a,b,c,d,B\nWhich is not?,a,b,c,d,B\n"
    assert cells(exam_of(mmlu), "key") == ["A", "B", "B"]
    numeric = "text,A,B,key\nWhich is it?,x,y,2\nSource of how many?,10,20,1\n"
    assert cells(exam_of(numeric), "key") == ["B", "A"]


def test_a_dash_in_a_fifth_column_is_no_option():
    exam = exam_of("text,A,B,C,D,E,key\nWhich one?,w,x,y,z,-,A\nWhich sign?,+,0,?,-,,D\n")
    assert cells(exam, "n_options") == ["4", "4"]

"""A key is read as it was meant, or not at all."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.keys import LETTERS
from examinee.questions.answers import spell
from support.tables import ASKED, cells, exam_of, refusal, saved, workbook


def key_file(*keys, options=()):
    header = ["question", "key", *LETTERS[: len(options)]]
    rows = [header, *([str(n), key, *options] for n, key in enumerate(keys, 1))]
    return "".join("\t".join(row) + "\n" for row in rows)


def keys_of(*keys, options=(), **source):
    exam = exam_of(key_file(*keys, options=options), **source)
    return exam["key"].mask(exam["left_out"] != "", exam["left_out"]).tolist()


FORMS = {
    "B": ["b", "(b)", "B.", "Ｂ", "Option B", "Ans. (b)", "Answer: B", "B. Naloxone", "B. D"],
    "BD": ["bd", "DB", "b, d", "B & D", "B and D", "Both B and D", "(b) (d)", "['B', 'D']"],
    "A or D": ["A or D", "d OR a", "A/D", "Either A or D", "(a) or (d)"],
    "annulled": ["Annulled", "ANULADA", "Question dropped", "Annulled (errata)", "B (void)", "*"],
    "no key": ["", "NA", "-", "?"],
}


@pytest.mark.parametrize("meant", FORMS)
def test_the_ways_to_write_a_key(meant):
    assert keys_of("A", *FORMS[meant]) == ["A", *[meant] * len(FORMS[meant])]


@given(
    st.lists(st.sampled_from(LETTERS), min_size=1, max_size=4, unique=True),
    st.sampled_from(["{}", "({})", "{})", "{}."]),
    st.sampled_from([",", ", ", " ", " and ", "+", "; "]),
    st.booleans(),
)
def test_picks_in_any_order_and_dress(letters, dress, joint, is_lower):
    typed = joint.join(map(dress.format, letters))
    assert spell(typed.lower() if is_lower else typed) == "".join(sorted(letters))


@given(st.text("ABdj or/,().12", max_size=12), st.sampled_from([None, 0, 1]))
def test_a_spelt_key_is_its_own_spelling(text, base):
    key = spell(text, base)
    assert key is None or spell(key) == key


def test_a_model_is_told_how_many_to_pick():
    assert exam_of(key_file("B", "BD", "A or D", "ACE"))["n_select"].tolist() == [1, 2, 1, 3]


OPTIONS = ["one", "two", "three", "four"]


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (["1", "2", "3"], OPTIONS),
        (["0", "2", "4"], OPTIONS),
        (["1", "2", "4"], []),
        (["0", "2", "4"], []),
        (["4", "1"], ["4", "3", "2", "1"]),
    ],
)
def test_numbers_that_could_count_from_0_or_1_are_never_guessed(keys, options):
    assert "key_base" in refusal(keys_of, *keys, options=options)


def test_numbers_whose_start_is_proven_or_given():
    assert keys_of("0", "2.0", "3", options=OPTIONS) == ["A", "C", "D"]
    assert keys_of("1", "2, 4", "1 or 3", options=OPTIONS) == ["A", "BD", "A or C"]
    assert keys_of("1", "2", key_base=0) == ["B", "C"]
    assert keys_of("1", "2", key_base=1) == ["A", "B"]


def test_a_stray_number_among_letters_is_no_option():
    assert "row 3, column 'key': '0' is not an option" in refusal(keys_of, "A", "0", "C")


def test_a_key_may_be_the_options_text():
    assert keys_of("None", "na", "K", options=["Na", "K", "None"]) == ["C", "A", "B"]
    groups = ["O", "A", "B", "AB"]
    assert keys_of("A", "B", options=groups) == ["A", "B"]
    assert keys_of("O", "A", "AB", options=groups) == ["A", "B", "D"]
    assert keys_of("B. A", "d) AB", "C", options=groups) == ["B", "D", "C"]
    assert keys_of("c) A and B", "A", "B", options=["x", "y", "A and B"]) == ["C", "A", "B"]


def test_every_fault_is_named_at_once_by_row_and_the_users_heading():
    message = refusal(
        exam_of,
        "Year,Q.No,Correct Answer,A,B\n"
        "2021,1,A,x,y\n2021,1,B,x,y\n2021,2,C,x,y\n2021,3,maybe,x,y\n,4,A,x,y\n2021,5,С,x,y\n",
    )
    for fault in [
        "row 3: question 2021/1 is also at key.csv, row 2, with a conflicting key",
        "row 4, column 'Correct Answer': 'C' is not among the options, A to B",
        "row 5, column 'Correct Answer': 'maybe' is not an option",
        "row 6, column 'Year': this has no value",
        "row 7, column 'Correct Answer': 'С' is not a Latin letter",
    ]:
        assert fault in message


def test_a_second_key_is_not_passed_over():
    revised = "question,Key,Revised key\n1,A,\n2,B,C\n"
    assert "give different keys" in refusal(exam_of, revised)
    assert cells(exam_of(revised, columns={"key": "Key"}), "key") == ["A", "B"]
    assert cells(exam_of("Q,Provisional key,Final key\n1,A,B\n"), "key") == ["B"]
    worded = "text,A,B,answer,answer_idx\nWhich one?,x,y,y,A\n"
    assert "'answer' names another option" in refusal(exam_of, worded)
    assert "side by side" in refusal(exam_of, "Q,Ans,Q,Ans\n1,A,3,C\n2,B,4,D\n")


def test_questions_are_left_out_by_a_column_a_remark_or_the_config():
    key = "question,key,annulled,Remarks\n1,A,,hard\n2,B,yes,\n3,C,no,Dropped\n4,D,,\n"
    reasons = exam_of(key, leave_out=["4"])["left_out"].tolist()
    assert reasons == ["", "annulled", "annulled", "left out in the config"]
    assert "fits no question" in refusal(exam_of, key, leave_out=["40"])


def test_a_key_laid_out_for_the_eye():
    rows = [["Official key"], ["Year", "Q", "Ans"], [2021.0, "007", "a"], [None, 10, "(b)"]]
    rows += [[None, "Renal"], [datetime.date(2022, 3, 5), 2, "C"], ["Total", 3]]
    exam = exam_of(workbook(rows, merged=["A3:A4"]))
    assert cells(exam, "year question key") == ["2021 007 A", "2021 10 B", "2022-03-05 2 C"]


def test_other_headings_are_mapped_and_a_missing_one_is_explained():
    key = "Pregunta;Respuesta\n1;c\n"
    mapping = {"question": "pregunta", "key": "Respuesta"}
    assert cells(exam_of(key, columns=mapping, year="2026"), "year question key") == ["2026 1 C"]
    assert "columns: {question: HEADING}" in refusal(exam_of, key)
    assert "Did you mean 'Respuesta'" in refusal(exam_of, key, columns={"key": "Respuestas"})
    assert "folder of 'images'" in refusal(exam_of, "question,key\n1,A\n", ASKED)


@pytest.mark.parametrize("values", [["55", "0.5"], ["55%", "0.5%"], ["0,55", "0,005"]])
def test_human_accuracy_in_per_cent_or_as_a_fraction(values):
    people = saved(f"question;percent correct\n002;{values[0]}\n1;{values[1]}\n3;\n", "people.csv")
    exam = exam_of(key_file("A", "B", "C"), human_accuracy=people)
    assert cells(exam, "human_accuracy") == ["0.005", "0.55", "nan"]


def test_a_bare_list_of_keys_needs_no_header_and_a_header_is_no_question():
    assert cells(exam_of("1,BD\n2,a\n"), "question key") == ["1 BD", "2 A"]
    assert cells(exam_of("Q,A\n1,B\n", columns={"key": "A"}), "question key") == ["1 B"]

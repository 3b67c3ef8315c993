"""Sheets with a column for each model, as people make them by hand."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.tables import cells, collected, import_study, refusal, scored, workbook


def answers(content, shown="model run selected", **source):
    return sorted(cells(collected(import_study(content, **source)).responses, shown))


TWO_BY_TWO = ["GPT-4o 1 A", "GPT-4o 2 B", "Gemini 1 C", "Gemini 2 D"]


@pytest.mark.parametrize(
    "heading",
    [
        *("{m} run {n}", "{m}_run{n}", "{m} (Trial {n})", "{m}_{n}", "{m} {n}", "{m} R{n}"),
        *("Run {n} - {m}", "{m} {nth} attempt", "{m} ({word} try)", "{m} answer {n}"),
    ],
)
def test_a_column_for_each_model_and_run(heading):
    runs = [(1, "1st", "first"), (2, "2nd", "second")]
    names = [
        heading.format(m=model, n=n, nth=nth, word=word)
        for model in ("GPT-4o", "Gemini")
        for n, nth, word in runs
    ]
    assert answers(f"Q,Key,{','.join(names)}\n1,A,A,B,C,D\n") == TWO_BY_TWO


@pytest.mark.parametrize(
    ("upper", "lower", "merged"),
    [
        (["Q", "Key"], [None, None, "Run 1", "Run 2", "Run 1", "Run 2"], ["A1:A2", "B1:B2"]),
        (["Q", "Key"], [None, None, 1, 2, 1, 2], []),
        ([None, None], ["Q", "Key", "Run 1", "Run 2", "Run 1", "Run 2"], []),
    ],
)
def test_a_models_name_merged_above_its_runs(upper, lower, merged):
    rows = [[*upper, "GPT-4o", None, "Gemini"], lower, [1, "A", *"ABCD"]]
    assert answers(workbook(rows, [*merged, "C1:D1", "E1:F1"])) == TWO_BY_TWO


def test_a_models_name_merged_above_its_answer_and_mark():
    upper = ["Q", "Key", "GPT-4o", None, "Gemini"]
    rows = [upper, [None, None, *["Answer", "Correct"] * 2], [1, "A", "A", 1, "B", 0]]
    book = workbook(rows, ["A1:A2", "B1:B2", "C1:D1", "E1:F1"])
    assert answers(book) == ["GPT-4o 1 A", "Gemini 1 B"]


def test_numbers_in_names_are_not_runs():
    names = ["Chatbot", "Claude 3", "Claude 4", "DeepSeek R1", "Model 1", "Model 2", "o1 reasoning"]
    found = answers(f"Q,Key,{','.join(names)}\n1,A{',A' * len(names)}\n", "model run")
    assert found == [f"{name} 1" for name in names]


def test_replies_pasted_from_chat_windows():
    rows = [
        ["Q No", "Correct Answer", "ChatGPT", "Correct?", "Gemini", "Correct?", "Claude"],
        [1, "b", "**Answer: B) Naloxone**\n\nA is wrong.", "Yes", "It is option (c).", "No", "C ✗"],
        [2, "a", "ChatGPT said:\nA. Liver", "Yes", "I can't help with that.", "No", "a (correct)"],
        ["Total", None, None, 2, None, 0],
    ]
    assert cells(scored(import_study(workbook(rows))), "model selected correct") == [
        *("ChatGPT B 1", "ChatGPT A 1", "Claude C 0", "Claude A 1", "Gemini C 0", "Gemini  0")
    ]


def test_a_row_of_replies_is_not_taken_for_the_header():
    content = "Q,Key,X,Y,Z\n1,A,Answer: A,Answer: B,Option C\n"
    assert answers(content) == ["X 1 A", "Y 1 B", "Z 1 C"]


def test_answers_given_as_the_options_text():
    content = (
        "Q,Text,A,B,Key,GPT,Bard\n"
        "1,Which drug?,Atropine,Naloxone,B,naloxone,B\n2,Which organ?,Liver,Lung,A,Lung,A\n"
    )
    assert cells(scored(import_study(content)), "selected") == ["B", "A", "B", "B"]


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("GPT explanation", "The answer is A, since it fits.", "Option B is best."),
        ("GPT response", "The answer is A, since it fits.", "Option B is best."),
        ("GPT score", "1", "0"),
        ("Verdict", "Correct", "Wrong"),
        ("Majority vote", "A", "B"),
        ("Set", "A", "B"),
        ("Learning objective", "Know the heart", "Know the lung"),
    ],
)
def test_columns_that_are_no_model(heading, first, second):
    content = f"Q\tKey\tGPT answer\t{heading}\n1\tA\tC\t{first}\n2\tB\tD\t{second}\n"
    assert answers(content) == ["GPT 1 C", "GPT 1 D"]


@pytest.mark.parametrize(
    "column", [("", "B", "C"), ("Bard result", "B", "C"), ("Bard", "Gut", "Eye")]
)
def test_a_column_that_may_be_a_model_is_asked_about(column):
    content = "Q,Key,GPT,{}\n1,A,A,{}\n2,B,B,{}\n".format(*column)
    assert "model_columns" in refusal(answers, content)
    assert answers(content, model_columns=["gpt"]) == ["GPT 1 A", "GPT 1 B"]


def test_model_answer_may_mean_the_key():
    content = "Q,Model answer,GPT\n1,A,B\n"
    assert "columns: {key: Model answer}" in refusal(answers, content)
    assert answers(content, columns={"key": "Model answer"}) == ["GPT 1 B"]


def test_a_row_for_each_model_and_a_column_for_each_run():
    assert answers("model,q,key,run1,run2\nGPT-4o,1,A,A,B\nGemini,1,A,C,D\n") == TWO_BY_TWO


def test_a_sheet_for_each_model():
    book = workbook(
        {name: [["Q", "Key", "Answer"], [1, "A", name[0]]] for name in ("Bard", "Grok")}
    )
    assert answers(book, sheet="Bard", model="Bard") == ["Bard 1 B"]
    assert "Add 'model: NAME'" in refusal(answers, book, sheet="Bard")


def test_a_year_left_empty_was_not_sat_but_one_empty_answer_is_wrong():
    content = "Year,Q,Key,GPT,Bard\n2021,1,A,A,\n2021,2,A,,\n2022,1,A,A,B\n"
    found = cells(scored(import_study(content)), "model year correct")
    assert found == ["Bard 2022 0", "GPT 2021 1", "GPT 2021 0", "GPT 2022 1"]


@settings(max_examples=10)
@given(st.lists(st.text("ABCDE", min_size=5, max_size=5), min_size=1, max_size=6), st.randoms())
def test_wide_and_shuffled_long_forms_agree(rows, random):
    sitters = [(model, run) for model in ("GPT-4", "Llama 3") for run in (1, 2)]
    wide = pd.DataFrame(map(list, rows), columns=["key", *(f"{m} run {r}" for m, r in sitters)])
    long = [
        f"{model} {question} {run} {pick}"
        for question, row in enumerate(rows)
        for (model, run), pick in zip(sitters, row[1:], strict=True)
    ]
    lines = [f"{','.join(r.rsplit(' ', 3))},{rows[int(r.split()[-3])][0]}\n" for r in long]
    random.shuffle(lines)
    for content in (wide.to_csv(index_label="q"), "model,q,run,selected,key\n" + "".join(lines)):
        assert answers(content, "model question run selected") == sorted(long)


def test_a_cell_may_say_that_the_question_was_not_asked():
    content = "Q,Key,GPT\n1,A,Not asked\n2,A,not tested\n3,A,B\n"
    assert answers(content, "question selected") == ["3 B"]


def test_questions_that_speak_of_options_are_no_models_replies():
    content = "Q,Wording,Key,GPT\n1,Which option is right?,A,A\n2,The drug of choice is a:,B,B\n"
    assert "not clear whether" in refusal(answers, content)


def test_a_faulty_row_is_named_once():
    message = refusal(answers, "Q,Key,GPT,Bard\n1,A,A,B\n,B,B,B\n")
    assert message == "earlier.csv, row 3, column 'Q': this has no value. Fill it in."

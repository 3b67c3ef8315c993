"""Long tables of earlier results, and how they join a study."""

import logging
from pathlib import Path

import pytest

from examinee.config.study import Study
from examinee.imports.collect import collect
from support.outside import outside_file
from support.tables import ASKED, cells, collected, import_study, refusal, saved, scored

HEADER = "model,question,selected,key\n"


def results(content, columns="model question run selected correct", **source):
    return cells(scored(import_study(content, **source)), columns)


def problem(content, **source):
    return refusal(collected, import_study(content, **source))


@pytest.mark.parametrize(
    "header",
    [
        "model,year,question,run,selected,key",
        "model,neet_year,question_id,run,option_selected,correct_option",
        "LLM,Exam year,Q No.,Attempt,AI answer,Correct Answer",
        "Model,Year,ID,Trial,Answer,Key",
        "model,year,question,epoch,response,target",
    ],
)
def test_the_usual_headings(header):
    rows = "\nGPT,2021.0,007,1,(b),B\ngpt ,2021,007,2,c,b\n"
    found = results(header + rows, "model year question run selected correct")
    assert found == ["GPT 2021 007 1 B 1", "GPT 2021 007 2 C 0"]


def test_either_or_multi_select_and_annulled_keys():
    study = import_study(HEADER + 'm,1,D,A or D\nm,2,"d, b",BD\nm,3,B,BD\nm,4,A,\nm,5,,A\n')
    assert cells(scored(study), "question correct") == ["1 1", "2 1", "3 0", "5 0"]
    assert cells(collected(study).left_out, "question reason") == ["4 no key"]


def test_an_empty_answer_is_wrong_unless_it_was_not_asked(caplog):
    content = HEADER + "m,1,A,A\nm,2,,A\n"
    assert results(content, "correct") == ["1", "0"]
    assert "1 empty answers count as wrong" in caplog.text
    assert results(content, "correct", blank="not_asked") == ["1"]


def test_a_failed_call_is_unscored_but_a_failed_question_is_wrong():
    calls = "model,question,selected,key,status\nm,1,A,A,ok\nm,2,,A,error\nm,3,B,A,failed\n"
    assert results(calls, "correct") == ["1", "<NA>", "0"]
    marks = "model,question,reply,key,Outcome\nm,1,Answer: A,A,Passed\nm,2,Answer: B,A,Failed\n"
    assert results(marks, "correct") == ["1", "0"]


def test_numbered_answers():
    assert "key_base" in problem(HEADER + "m,1,1,A\nm,2,2,B\n")
    assert results(HEADER + "m,1,1,A\nm,2,3,B\n", "selected", key_base=1) == ["A", "C"]
    assert results(HEADER + "m,1,0,0\nm,2,2,3\n", "selected correct") == ["A 1", "C 0"]
    assert "answers seem to count from 1" in problem(HEADER + "m,1,1,0\nm,2,4,3\n")


def test_costs_and_counts_as_people_write_them(caplog):
    content = (
        "model;question;selected;key;cost_usd;input_tokens\n"
        "m;1;A;A;$0.25;1,200\nm;2;A;A;0,5;1.300\nm;3;A;A;free;\n"
    )
    assert results(content, "cost_usd prompt_tokens") == ["0.25 1200", "0.5 1300", "nan <NA>"]
    assert "row 4, column 'cost_usd': 'free' is not a number" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "m,1,A,A\nm,1,B,A\n", "row 3: 'm' has already answered question all/1 in run 1"),
        (HEADER + "m,1,A,A\nn,1,A,B\n", "row 3: question all/1 has the key 'B', which conflicts"),
        (HEADER + "m,1,A,A\n,2,A,A\n", "row 3, column 'model': this has no value"),
        ("question,selected,key\n1,A,A\n", "Add 'model: NAME'"),
        ("model,question,selected\nm,1,A\n", "no column for 'key'"),
        ("model,question,correct\nm,1,1\nm,2,0\n", "marks of right and wrong are not enough"),
        ("model,question,run,selected,key\nm,1,Monday,A,A\n", "not the number of a run"),
    ],
)
def test_faults(content, cause):
    assert cause in problem(content)


def test_runs_from_0_and_runs_in_files_of_their_own():
    assert results("model,q,run,selected,key\nm,1,0,A,A\nm,1,1,B,A\n", "run") == ["1", "2"]
    files = [saved(f"question,answer,key\n1,{pick},A\n", f"{pick}.csv") for pick in "AB"]
    study = Study(imports=[{"path": f, "model": "m", "run": n} for n, f in enumerate(files, 1)])
    assert cells(scored(study), "run selected") == ["1 A", "2 B"]


def test_the_studys_own_key_stands(caplog):
    key = "question,key\nQ1,B\nQ2,annulled\n"
    assert results(HEADER + "m,1,B,A\nm,2,A,A\n", key=key) == ["m Q1 1 B 1"]
    assert "replaces the imported key for: all/Q1" in caplog.text


def test_questions_are_matched_by_their_words_and_options_by_their_text():
    key = "question,text,A,B,key\n1,Which makes bile?,Liver,Lung,A\n2,Which holds air?,Gut,Lung,B\n"
    earlier = "model,question,text,A,B,selected\nm,1,Which holds air?,Lung,Gut,A\n"
    assert results(earlier, key=key) == ["m 2 1 B 1"]
    assert "reads differently" in problem(earlier.replace("holds air", "is a bone"), key=key)


def test_an_import_does_not_bring_back_what_a_filter_set_aside():
    key = saved("question,key,topic\n1,A,Skin\n2,B,Eye\n", "key.csv")
    earlier = {"path": saved(HEADER + "m,1,A,A\nm,2,B,B\n")}
    study = Study(questions={"table": key, "filter": {"topic": "Eye"}}, imports=earlier)
    assert cells(scored(study), "question") == ["2"]


def test_a_blemish_in_what_a_model_was_asked_does_not_stop_its_import():
    assert results("model,text,A,B,key,selected\nm,Which one?,#NAME?,y,B,B\n", "correct") == ["1"]


def test_only_columns_about_the_question_become_its_subgroups():
    content = "model,q,selected,key,Topic,marks,mood\nm,1,A,A,Skin,1,calm\nn,1,A,A,Skin,1,bold\n"
    assert {"Topic", "marks", "mood"} & set(collected(import_study(content)).questions) == {"Topic"}


def test_described_models_and_asked_models():
    earlier = {"path": saved("model,year,q,selected,key\nkimi,2021,1,A,A\nkimi,2022,1,A,A\n")}
    described = Study(imports=earlier, models={"Kimi": {"input": "ocr", "skip_years": "2022"}})
    assert cells(collected(described).responses, "model year input") == ["Kimi 2021 ocr"]
    assert "Did you mean 'kimi'" in refusal(collected, Study(imports=earlier, models={"Kim": {}}))
    exam = {"table": saved("year,q,text,A,B,key\n2021,1,Which one?,x,y,A\n", "key.csv")}
    both = Study(imports=earlier, questions=exam, models={"kimi": ASKED["Asked"]})
    assert "both asked and imported" in refusal(collected, both)


def test_where_the_exam_could_not_be_read_only_an_imports_own_faults_are_named(caplog):
    caplog.set_level(logging.WARNING)
    keyless = "model,question,selected\nm,1,4\nm,2,2\n"
    collect(import_study(keyless, key="unread"), None)
    collect(import_study(HEADER + "m,1,A,A\nn,1,A,B\n", key="unread"), None)
    assert not caplog.text
    message = refusal(collect, import_study(keyless + "m,2,3\n", key="unread"), None)
    assert len(message.splitlines()) == 1
    assert "already answered" in message


def test_our_own_responses_can_be_imported_again():
    content = (
        "model,question,reply,key,status\nm,1,Answer: B,B,\nm,2,Hmm.,A,\nm,3,,A,failed\n"
        "m,4,,A,refused\nm,5,The heart is,A,truncated\nm,6,,A,truncated\n"
    )
    columns = "question selected correct status"
    first = results(content, columns)
    assert results(Path("results/responses.csv").read_text(), columns) == first


def test_the_nine_published_scores_of_mir_2026():
    responses = scored(import_study(outside_file("data/responses/mir2026.csv")))
    assert set(responses.groupby("model").size()) == {203}
    assert responses.groupby("model")["correct"].sum().to_dict() == {
        **{"gpt52": 200, "o3": 199, "OE": 199, "gpt5mini": 198, "deepseekr1": 192},
        **{"claude45sonnet": 189, "gemini3pro": 188, "claude45opus": 186, "deepseek": 146},
    }


def test_igakuqa_with_its_students():
    students = outside_file("data/responses/igakuqa_students.csv")
    study = import_study(outside_file("data/responses/igakuqa.csv"), human_accuracy=students)
    responses, questions, _ = collected(study)
    assert (len(responses), len(questions)) == (4 * 1987, 1987)
    assert questions["human_accuracy"].count() == 1974
    assert set(questions["n_select"]) == {1, 2, 3}


YEARS = "model,year,question,selected,key\nm,2021,1,A,B\nm,2021,2,A,B\nm,2022,1,A,B\n"


def test_a_table_of_a_few_rows_corrects_or_annuls():
    assert results(YEARS, "correct", key="year,q,key\n2022,1,A\n") == ["0", "0", "1"]
    assert results(YEARS, "correct", key="q,key\n2,A\n") == ["0", "1", "0"]
    assert results(YEARS, "year", key="year,q,key\n2022,1,annulled\n") == ["2021", "2021"]


def test_a_correction_that_fits_nothing_or_several_years_is_not_lost(caplog):
    assert "has no year at key.csv, row 2" in problem(YEARS, key="q,key\n1,A\n")
    collected(import_study(YEARS, key="year,q,key\n2012,1,A\n"))
    assert "in no import: 2012/1" in caplog.text


def test_a_count_of_rows_is_no_question_number():
    content = "id,model,question,run,selected,key\n1,m,Which one?,1,A,A\n2,m,Which one?,2,A,A\n"
    assert len(collected(import_study(content)).questions) == 1


def test_half_an_emoji_in_a_reply():
    content = '{"model": "m", "question": 1, "key": "A", "reply": "Answer: A\\n\\nGood \\ud83d"}'
    assert results(content, "correct") == ["1"]


def test_a_key_without_a_year_takes_one_imports_year_and_not_two():
    key = saved("question,key\n1,A\n", "key.csv")
    imports = [{"path": saved(HEADER + f"{m},1,A,B\n{m},2,A,B\n", m), "year": "2021"} for m in "mn"]
    responses = scored(Study(questions={"table": key}, imports=imports))
    assert cells(responses, "year correct") == ["2021 1", "2021 0"] * 2
    imports[1]["year"] = "2022"
    assert "several years" in refusal(collected, Study(questions={"table": key}, imports=imports))

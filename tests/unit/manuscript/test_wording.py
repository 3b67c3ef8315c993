"""The draft and the checklist say what was done, and no more, whatever the design."""

import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from examinee.manuscript.checklist import checklist
from examinee.manuscript.draft import draft
from examinee.manuscript.facts import Facts
from examinee.manuscript.word import write_word
from examinee.report.sections import sections
from examinee.report.tables import Tables
from support.exam import exam_csv, lab_study
from support.packs import analyse, collect, configured, word_text
from support.provider import Response
from support.reports import analysed_study, answer_rows, simulated_rows
from support.study import ROOT


@pytest.fixture(autouse=True)
def _in_a_study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(study):
    """The text of the draft, without its figures, and of the checklist."""
    facts = Facts(study, Tables(study.layout))
    parts = [replace(section, figures=[]) for section in sections(facts.tables)]
    texts = []
    for blocks in (draft(facts, parts, {}), checklist(facts)):
        write_word(blocks, Path("out.docx"), study.title)
        texts.append(word_text("out.docx"))
        assert not re.search(
            r"\b(nan|NaN|<NA>|None\b(?!:| of))|\.\.|\S  |\b1 (model|question|run|response|year)s",
            texts[-1],
        )
    return texts


def test_an_asked_study_gives_its_prompts_settings_and_dates(provider):
    Path("exam.csv").write_text(exam_csv(per_year=6) + "2022,7,AC,Which two?,a,b,c,d\n")
    config = lab_study(provider.url, ["warm", "plain"], shuffle_options=True)
    config["models"]["warm"] |= {
        "temperature": 0.4,
        "max_tokens": 64,
        "prompt": "Be quick: {pick}.",
    }
    config["models"]["plain"] |= {"knowledge_cutoff": "2024-06", "skip_years": [2021]}
    config["manuscript"] = {
        "question_source": "our own bank",
        "key_verified_by": "two registrars.",
        "prompt_testing": "It was not tuned",
        "test_data_independence": "The bank is private.",
    }
    study = analyse(collect(configured(config)))
    text, items = written(study)

    sent = next(c.prompt for c in provider.calls if c.model == "plain" and "number" in c.prompt)
    before, after = sent.split("\n\nWhich")[0], sent.rpartition("\n\n")[2]
    day = datetime.fromisoformat(Tables(study.layout).one("study").last_query).astimezone(UTC)
    for each in (text, items):
        assert f"{before}\n\n{{question}}\n\n{after}" in each
        assert "Be quick: the single best option.\n\n{question}" in each
        assert "Be quick: exactly 2 options." in each
        assert "For warm, the temperature was 0.4." in each
        assert "Replies from warm were capped at 64 tokens." in each
        assert "For plain, no temperature was set" in each
        assert "different order in each run" in each
        assert f"{day:%B %Y} (UTC)" in each and "\nserved-model\n" in each and "\n2024-06\n" in each
        assert "The questions had the following source: our own bank." in each
        assert "It was not tuned." in each and "The bank is private." in each
        assert "imported" not in each and "127.0.0.1" not in each and "(manuscript." not in each
    assert "The key was verified by two registrars. " in text
    assert "By design, plain did not sit the year 2021." in text
    assert "For 1 question, more than one option" in text
    assert re.findall(r"^(\d)\. ", items, re.MULTILINE) == list("123456")
    assert "The prompt for plain was Examinee's default." in items


def test_an_ocr_study_names_its_engine_and_a_setting_that_was_ignored(provider, tesseract):
    shutil.copytree(ROOT / "example/images/2023", "images/2023")
    Path("exam.csv").write_text("question,key\n" + "".join(f"{n},B\n" for n in range(1, 9)))
    listing = {"id": "lab/m", "pricing": {"prompt": "0", "completion": "0"}}
    listing |= {
        "supported_parameters": ["max_tokens"],
        "architecture": {"input_modalities": ["text", "image"]},
    }
    provider.pages["/v1/models"] = Response({"data": [listing]})
    model = {"provider": "openrouter", "id": "lab/m", "temperature": 0}
    config = {
        "questions": [{"table": "exam.csv", "images": "images", "year": 2023}],
        "runs": 1,
        "providers": {"openrouter": {"base_url": provider.url}},
        "models": {"Read": model | {"input": "ocr"}, "Seen": model | {"input": "image"}},
    }
    text, items = written(analyse(collect(configured(config))))
    assert "We evaluated 1 language model in 2 configurations" in text
    assert "Both models were queried through the OpenRouter API on " in text
    assert re.search(r"\(OCR\) was by Tesseract 5\.\d+\.\d+ \[1\]", text)
    assert "Read received each question as OCR text." in text
    assert "a temperature of 0.0 was requested, which the model does not accept" in text
    assert "web-search plug-in was switched off for both models" in items


def test_what_imports_do_not_record_is_left_open(tmp_path):
    text, items = written(analysed_study(tmp_path, simulated_rows(["a", "b", "c"], 24)))
    for each in (text, items):
        opens = " ".join(re.findall(r"\[Author: [^\]]*\]", each))
        for unknown in ("questions came from", "when", "temperature", "exact prompt", "session"):
            assert unknown in opens
        said = re.sub(r"\[Author: [^\]]*\]", "", each)
        for claim in ("were queried", "temperature", "We sent", "parser", "shuffled", "verified"):
            assert claim not in said
    # Five facts about each model, and in the checklist their settings too.
    assert (text.count("[to add]"), items.count("[to add]")) == (15, 16)
    assert "No reference model was planned; a, the most accurate" in text
    assert "fixed effects of model and year" in text


def test_one_model_in_one_run_is_compared_with_nothing(tmp_path):
    text, _ = written(analysed_study(tmp_path, answer_rows("ABCD" * 3, solo="ABCDABCDAAAA")))
    assert "We evaluated one language model, solo" in text and "solo scored 75.0%" in text
    assert "No mixed-effects model or Rasch model is reported." in text
    for absent in ("sign-flip", "Holm", "lme4", "mirt", "Fleiss", "Majority", "Table 2", "Singh"):
        assert absent not in text


def test_fits_that_were_not_made_are_not_described(tmp_path):
    rows = answer_rows("ABCD", x="AAAA AAAA", y="AAAA AAAA")
    text, _ = written(analysed_study(tmp_path, rows))
    assert "No model was shown to beat random guessing" in text
    assert "sign-flip test of their differences" in text and "max-T" not in text
    assert "Analyses that could not be done" in text
    assert "we also fitted" not in text and "fitted in R" not in text


def test_a_wide_table_is_continued_and_loses_no_column(tmp_path):
    names = [f"Model {letter}" for letter in "ABCDEFGHIJKL"]
    rows = simulated_rows(names, 57, runs=1, n_years=57)
    text, _ = written(analysed_study(tmp_path, rows))
    assert "from 57 years, with 1 in each" in text
    assert text.count("Table 1 (continued)") == 1
    assert text.splitlines().count("2077") == 2 and text.splitlines().count("1") == 12 * 57

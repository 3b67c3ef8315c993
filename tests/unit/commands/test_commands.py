"""`examinee init` and `examinee check`."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageFont

from examinee.commands.check import check_study
from examinee.commands.init import make_study
from examinee.config.load import load_study
from examinee.errors import StudyError
from examinee.layout import CONFIG
from support.study import ROOT

SHEET = Path("results/check/contact_sheet.html")


@pytest.fixture(autouse=True)
def in_a_study(tmp_path, monkeypatch, tesseract):
    (tmp_path / "study").mkdir()
    monkeypatch.chdir(tmp_path / "study")


@pytest.fixture
def screenshots(tmp_path):
    (folder := tmp_path / "shots/2024").mkdir(parents=True)
    for number, name in enumerate(["10.png", "2.PNG"], start=1):
        shutil.copy(ROOT / f"example/images/2023/{number}.png", folder / name)
    (folder / ".DS_Store").write_text("")
    return folder.parent


def fill_in_key(*keys):
    key = pd.read_csv("exam/key.csv", dtype=str)
    key.assign(key=keys).to_csv("exam/key.csv", index=False)


def test_init_lists_the_images_in_a_key_to_fill_in(screenshots):
    assert "lists 2 questions" in make_study(Path(), screenshots, None, None)
    key = pd.read_csv("exam/key.csv", dtype=str, keep_default_na=False)
    assert key[["year", "question", "key"]].values.tolist() == [
        ["2024", "2", ""],
        ["2024", "10", ""],
    ]
    assert Path(".env").stat().st_mode & 0o077 == 0
    assert ".env" in Path(".gitignore").read_text().split()


def test_every_line_that_init_switches_off_is_valid_when_switched_on(screenshots):
    make_study(Path(), screenshots, None, None)
    Path("earlier.xlsx").touch()
    lines = [
        line.replace("# ", "", 1) if ":" in line and not line.endswith(".") else line
        for line in CONFIG.read_text().splitlines()
    ]
    CONFIG.write_text("\n".join(lines))
    study = load_study([CONFIG])
    assert len(study.asked_models) == 4 and study.imports and study.manuscript.question_source


def test_init_replaces_nothing(screenshots):
    Path("exam").mkdir()
    Path("exam/key.csv").write_text("mine")
    Path(".env").write_text("mine")
    make_study(Path(), screenshots, None, None)
    assert Path("exam/key.csv").read_text() == Path(".env").read_text() == "mine"
    with pytest.raises(StudyError, match="already exists"):
        make_study(Path(), None, None, None)


def test_a_file_that_is_no_paper_leaves_no_study_behind(tmp_path):
    (tmp_path / "paper.pdf").write_text("not a PDF")
    with pytest.raises(StudyError, match=r"paper\.pdf"):
        make_study(Path(), None, tmp_path / "paper.pdf", "2024")
    assert not list(Path().iterdir())


def test_the_contact_sheet_shows_each_route(screenshots):
    make_study(Path(), screenshots, None, None)
    fill_in_key("A", "b")
    assert "2 to ask" in check_study(CONFIG)
    page = SHEET.read_text()
    assert page.count("<img") == 2 and "sailor" in page and "The question is in the image" in page


def test_check_names_every_problem_at_once():
    CONFIG.parent.mkdir()
    CONFIG.write_text("questions: {table: key.csv}\nimports: {path: old.csv}\n")
    rows = ["1,E,<b>One</b>?,a,b", "2,A,Two?,a,b", "2,B,Three?,a,b"]
    Path("key.csv").write_text("\n".join(["question,key,text,A,B", *rows]))
    Path("old.csv").write_text("model,question,run,selected\nm,1,first time,A\n")
    with pytest.raises(StudyError) as stopped:
        check_study(CONFIG)
    for place in ("key.csv, row 2", "key.csv, row 4", "old.csv, row 2"):
        assert place in str(stopped.value)


def test_question_text_stays_text_in_the_contact_sheet():
    make_study(Path(), None, None, None)
    Path("exam/key.csv").write_text("question,key,text,A,B\n1,A,<script>{{ 7 * 7 }},a,b\n")
    check_study(CONFIG)
    assert "&lt;script&gt;{{ 7 * 7 }}" in SHEET.read_text()


def test_check_stops_on_a_shown_answer_and_still_draws_it(tmp_path):
    page = Image.new("RGB", (800, 300), "white")
    text = "Which organ makes bile?\nA. Liver\nB. Spleen\nC. Kidney\nD. Heart\nAnswer: A"
    ImageDraw.Draw(page).multiline_text(
        (20, 20), text, "black", ImageFont.load_default(30), spacing=12
    )
    (tmp_path / "shots").mkdir()
    page.save(tmp_path / "shots/1.png")
    make_study(Path(), tmp_path / "shots", None, "2024")
    fill_in_key("A")
    with pytest.raises(StudyError, match="2024/1"):
        check_study(CONFIG)
    assert "Which organ makes bile" in SHEET.read_text()

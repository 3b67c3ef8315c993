import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

from examinee.errors import StudyError
from examinee.score import sheets

VAGUE = "The last one, I suppose."
UNREADABLE = Path("results/to_review/unreadable.csv")
READ = Path("results/to_review/read.csv")


def sheet(path=UNREADABLE):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def decide(*decisions, source=UNREADABLE, to="review/mine.csv"):
    table = sheet(source).assign(decision=list(decisions))
    Path(to).parent.mkdir(exist_ok=True)
    (table.to_excel if str(to).endswith("xlsx") else table.to_csv)(to, index=False)


def test_the_sheet_shows_each_distinct_reply_as_the_model_saw_it_and_no_key(stage):
    stage.asked(VAGUE, VAGUE, "D", "", order="DCAB")
    stage.score()
    (row,) = sheet().drop(columns="reply_id").to_dict("records")
    assert row == {
        "year": "2024",
        "question": "1",
        "model": "M",
        "run": "1",
        "responses": "2",
        "status": "unreadable",
        "text": "Which lesion?",
        "options": "(A) Mitral stenosis\n(B) Mitral prolapse\n(C) Aortic stenosis\n"
        "(D) Aortic regurgitation",
        "reply": VAGUE,
        "decision": "",
    }


def test_the_sheet_is_safe_in_a_spreadsheet(stage):
    stage.asked("=1+1", "x" * 40_000 + " end", "分からない\x00")
    stage.score()
    formula, long, japanese = sheet()["reply"]
    assert formula == "'=1+1"
    assert len(long) < 32_767 and long.endswith(" end")
    assert japanese == "分からない " and UNREADABLE.read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_a_decision_applies_in_the_letters_shown(stage, name):
    stage.asked(VAGUE, "Hmm.", "Go away.", "Undecided.", order="ABDC")
    stage.score()
    decide(" (c) ", "None", "refused", "", to=f"review/{name}")
    saved = Path("review", name).read_bytes()
    assert stage.marks("selected", "correct", "status", "reviewed") == [
        ("D", 1, "answered", True),
        ("", 0, "unreadable", True),
        ("", 0, "refused", True),
        ("", 0, "unreadable", False),
    ]
    assert list(sheet()["reply"]) == ["Undecided."]
    assert Path("review", name).read_bytes() == saved


def test_a_decision_overrules_the_parser(stage):
    stage.asked("The answer is B.", "It is D.")
    stage.score()
    assert list(sheet(READ)["read_as"]) == ["B", "D"]
    decide("D", "none", source=READ)
    assert stage.marks("selected", "correct", "rule") == [("D", 1, "review"), ("", 0, "review")]


def test_a_decision_survives_renaming_the_model_and_correcting_the_key_or_ocr(stage):
    stage.scanned("1", {"D": "Mitra1 stenosis"})
    stage.asked(VAGUE)
    stage.score()
    decide("D")
    stage.shards.clear()
    stage.transcripts.clear()
    stage.scanned("1", {"D": "Mitral stenosis"}, key="A")
    stage.asked(VAGUE, model="Renamed")
    assert stage.marks("selected", "correct") == [("D", 0)]


@pytest.mark.parametrize(
    "change",
    [
        lambda stage: stage.asked("The first one, I suppose."),
        lambda stage: stage.asked(VAGUE, order="DCBA"),
        lambda stage: stage.question("1", D="Pulmonary stenosis"),
    ],
)
def test_a_decision_never_lands_on_another_reply(stage, change, caplog):
    stage.asked(VAGUE)
    stage.score()
    decide("D")
    change(stage)
    assert stage.marks("selected", "reviewed") == [("", False)]
    assert (
        "match no reply in this study are not used (1 in all): review/mine.csv, row 2"
        in caplog.text
    )


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        (("A", "perhaps"), "mine.csv, row 3: the decision 'perhaps' is not a choice"),
        (("A or B", ""), "row 2: the decision 'A or B' is not a choice"),
        (("F", "AB"), "(?s)row 2: F is not among the options, A to D.*row 3: .* takes one option"),
    ],
)
def test_a_bad_decision_is_named_by_row(stage, decisions, message):
    stage.asked(VAGUE, "Hmm.")
    stage.score()
    decide(*decisions)
    with pytest.raises(StudyError, match=message):
        stage.score()


def test_files_that_disagree_or_lack_the_id_are_named(stage):
    stage.asked(VAGUE)
    stage.score()
    decide("A")
    decide("B", to="review/other.csv")
    Path("review/short.csv").write_text("question,decision\n1,A\n")
    Path("review/typed.csv").write_text("reply_id,decision\n17,A\n")
    with pytest.raises(StudyError) as raised:
        stage.score()
    assert raised.value.problems == [
        "review/other.csv, row 2: this reply is decided as B here and as A in review/mine.csv, "
        "row 2. Keep one.",
        "review/short.csv needs the column 'reply_id', as in the review sheet.",
        "review/typed.csv, row 2: '17' is not a reply_id. Copy it from the review sheet.",
    ]


def test_lock_files_and_ocr_corrections_are_not_decisions(stage):
    for name in ("~$mine.xlsx", ".~lock.mine.csv#", "ocr/2024/1.txt"):
        Path("review", name).parent.mkdir(parents=True, exist_ok=True)
        Path("review", name).write_bytes(b"\x00\x01")
    assert sheets.decision_files() == []


@pytest.mark.parametrize("name", ["unreadable.csv", "unreadable.xlsx"])
def test_decisions_typed_under_results_are_kept_and_used(stage, name, caplog):
    stage.asked(VAGUE)
    stage.score()
    assert sheets.stray_files(stage.layout) == []
    decide("D", to=UNREADABLE.with_name(name))
    typed = UNREADABLE.with_name(name).read_bytes()
    for _ in range(2):
        assert stage.marks("selected", "reviewed") == [("D", True)]
        (kept,) = sheets.stray_files(stage.layout)
        assert kept.read_bytes() == typed
    assert f"The decisions in {kept} are not all under review/" in caplog.text
    assert not Path("review").exists()


def test_a_sheet_that_was_edited_and_then_copied_leaves_nothing_behind(stage):
    stage.asked(VAGUE)
    stage.score()
    decide("D", to=UNREADABLE)
    decide("D")
    stage.score()
    Path("review/mine.csv").unlink()
    assert stage.marks("reviewed") == [(False,)]


def test_a_file_from_release_0_1_still_applies(stage):
    """Never regenerate the fixture: people's own files are like it."""
    stage.scanned("2", {})
    stage.asked(VAGUE, "Trudno powiedzieć.", order="DCBA")
    stage.asked(VAGUE, model="Pictured", question="2")
    stage.imported("the fourth")
    Path("review").mkdir()
    shutil.copy(Path(__file__).with_name("decisions-0.1.csv"), "review")
    assert stage.marks("selected", "reviewed") == [
        ("A", True),
        ("", True),
        ("D", True),
        ("D", True),
    ]


def test_typing_in_the_wrong_column_under_results_is_not_overwritten(stage):
    stage.asked(VAGUE)
    stage.score()
    sheet().assign(status="D").to_csv(UNREADABLE, index=False)
    stage.score()
    assert list(sheet(UNREADABLE.with_name("your-decisions-1.csv"))["status"]) == ["D"]


def test_a_sheet_that_was_only_copied_is_not_taken_for_an_edited_one(stage):
    stage.asked(VAGUE)
    stage.score()
    os.utime(UNREADABLE, (0, 0))
    assert sheets.stray_files(stage.layout) == []

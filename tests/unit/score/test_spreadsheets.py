"""The review sheet after a spreadsheet program has opened, changed and saved it."""

import io
from pathlib import Path

import pandas as pd
import pytest

from examinee.errors import StudyError

DECISIONS = {
    "Ménière’s, I’d guess; hard to say.": "d",
    '=the "second" one,\nsurely': "(B)",
    "- the first": "None",
    "007": "",
}
MARKS = [("D", 1, True), ("B", 0, True), ("", 0, True), ("", 0, False)]


@pytest.fixture
def filled(stage):
    stage.asked(*DECISIONS)
    stage.score()
    Path("review").mkdir()
    table = pd.read_csv("results/to_review/unreadable.csv", dtype=str, keep_default_na=False)
    return table.assign(decision=list(DECISIONS.values()))


def as_text(table, sep=",", encoding="utf-8-sig", lineterminator="\r\n"):
    text = table.to_csv(index=False, sep=sep, lineterminator=lineterminator)
    return text.encode(encoding, errors="replace")


def as_workbook(*tables, **layout):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        for number, table in enumerate(tables, 1):
            table.to_excel(book, sheet_name=f"Sheet{number}", index=False, **layout)
    return file.getvalue()


SAVED = {
    "utf-8.csv": as_text,
    "windows.csv": lambda t: as_text(t, encoding="cp1252"),
    "european.csv": lambda t: as_text(t, ";", "cp1252"),
    "macintosh.csv": lambda t: as_text(t, encoding="mac_roman", lineterminator="\r"),
    "japanese.csv": lambda t: as_text(t, encoding="cp932"),
    "unicode text.txt": lambda t: as_text(t, "\t", "utf-16"),
    "sorted.csv": lambda t: as_text(t.sort_values("decision", ascending=False)),
    "filtered.csv": lambda t: as_text(t[t["decision"] != ""]),
    "rearranged.csv": lambda t: as_text(t.assign(Notes="seen")[["Notes", *t.columns[::-1]]]),
    "two columns.csv": lambda t: as_text(t[["reply_id", "decision"]]),
    "capitals.CSV": lambda t: as_text(t.rename(columns=str.upper).map(str.upper)),
    "blank rows.csv": lambda t: as_text(t) + b",,,,,,,,,,\r\n" * 3,
    "pasted twice.csv": lambda t: as_text(pd.concat([t, t])),
    "appended with its header.csv": lambda t: as_text(t[:2]) + as_text(t[2:], encoding="utf-8"),
    "workbook.xlsx": as_workbook,
    "moved down.xlsx": lambda t: as_workbook(t, startrow=2, startcol=1),
    "notes first.xlsx": lambda t: as_workbook(pd.DataFrame({"Read by": ["me"]}), t),
    "two sheets.xlsx": lambda t: as_workbook(t[:2], t[2:]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_sheet_gives_the_same_marks_and_is_left_alone(stage, filled, name):
    path = Path("review", name)
    path.write_bytes(saved := SAVED[name](filled))
    assert stage.marks("selected", "correct", "reviewed") == MARKS
    assert path.read_bytes() == saved


def test_a_decision_typed_in_the_wrong_column_is_pointed_out(stage, filled, caplog):
    Path("review/mine.csv").write_bytes(as_text(filled.assign(decision="", mine="D")))
    assert stage.marks("reviewed") == [(False,)] * 4
    assert "review/mine.csv has nothing in its 'decision' column" in caplog.text


def test_a_format_that_cannot_be_read_is_named(stage, filled):
    Path("review/mine.numbers").write_bytes(b"PK\x03\x04")
    with pytest.raises(StudyError, match=r"mine\.numbers"):
        stage.score()

"""However a table is saved, it gives the same cells."""

import csv
import datetime
import gzip
import io
import json
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from examinee.errors import StudyError
from examinee.files.read import read_columns, read_table
from examinee.files.write import read_own_csv, write_csv
from support.tables import refusal, saved, workbook

NAMES = ["question", "text", "key"]
ROWS = [
    ["007", "Ménière’s disease; or, not?", "B"],
    ["8", "None", "NA"],
    ["9", 'He is "pale".\nWhat is the next step?', "0.10"],
]
TABLE = pd.DataFrame(ROWS, columns=NAMES)
CLEAN = TABLE.to_csv(index=False)
RECORDS = TABLE.to_dict("records")


def rows_of(content, name="table.csv"):
    return read_table(saved(content, name), NAMES)[NAMES].to_numpy().tolist()


SAVED_FORMS = {
    "clean": CLEAN,
    **{f"separator {s!r}": TABLE.to_csv(index=False, sep=s) for s in ";\t|"},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "all quoted": TABLE.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "gzip": gzip.compress(CLEAN.encode()),
    "title": "Final key, as published\nYear,2021\n\n" + CLEAN,
    "separator line": "sep=;\n" + TABLE.to_csv(index=False, sep=";"),
    "empty rows": CLEAN.replace("\n8", "\n,,\n\n  \n8") + "\n\n",
    "spaces and capitals": CLEAN.replace("question,text,key", " QUESTION , Text,KEY ").replace(
        "8,None", " 8 , None "
    ),
    "totals": CLEAN + "Total,3,\nSource: the board,,\n",
    "two files joined": CLEAN.replace("\n8", "\n\ufeffquestion,text,key\n8"),
    "row numbers": TABLE.to_csv(),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "JSON list": json.dumps(RECORDS),
    "JSON under a name": json.dumps({"title": "Key", "rows": RECORDS}),
    "JSON by column": TABLE.to_json(),
    "JSON of lists": json.dumps(TABLE.to_dict("list")),
    "JSON number as typed": json.dumps(RECORDS).replace('"0.10"', "0.10"),
    "JSON Lines": "\r\n\r\n".join(map(json.dumps, RECORDS)),
    "JSON in a fence": f"```json\n{json.dumps(RECORDS)}\n```",
    "Parquet": TABLE.to_parquet(),
    "Parquet categories": TABLE.astype("category").to_parquet(row_group_size=2),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_gives_the_same_cells(form):
    assert rows_of(SAVED_FORMS[form]) == ROWS


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "¿Cuál es el diagnóstico más probable en este niño?"),
        ("cp1251", "Какой препарат следует назначить больному в первую очередь?"),
        ("cp932", "この患者にまず行うべき検査として正しいのはどれか。"),
        ("gb18030", "对于这位患者，下列哪一项检查是最合适的？"),
    ],
)
def test_excels_encodings(encoding, text):
    content = "question,text,key\n" + f"1,{text},A\n" * 5
    assert rows_of(content.encode(encoding))[0] == ["1", text, "A"]


def test_a_table_from_a_chat_window():
    pasted = "| question | text | key |\n|:--|---|--:|\n| 1 | Which one? | B |\n"
    assert rows_of(pasted) == [["1", "Which one?", "B"]]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert read_table(saved("Title\n\n" + CLEAN), NAMES).index.tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("question,text,key\n1,a,b,B\n2,c,A\n", "row 2: there are more cells"),
        ("question,text,key\n1,Which?,A\n2,A\n", "row 3: there are fewer cells"),
        ('question,text,key\n1,"open,A\n2,"shut",B\n', 'row 2: a cell opens with "'),
        ("question,key,Key\n1,A,B\n", "two columns called 'key'"),
        ('{"key": "A"}\n{"key": }\n', "line 2: this is not valid JSON"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged or cut short"),
        (TABLE.to_parquet()[:-9], "damaged Parquet"),
        (b"PK\x03\x04 and no more", "not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0 old", "Save the table as .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_broken_file_gets_its_cause(content, cause):
    assert cause in refusal(rows_of, content)


def test_a_workbook_reads_as_it_looks():
    rows = [["Key of 2021"], [], [None, *NAMES], [None, 7, 0.5, 0.1 + 0.2], [None, 8.0, True, None]]
    book = workbook(rows, merged=["A1:D1", "D4:D5"], formats={"B4": "000", "C4": "0%"})
    assert rows_of(book) == [["007", "50%", "0.3"], ["8", "True", "0.3"]]


def test_raised_digits_stay_raised():
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", NAMES)
        sheet.write_row("A2", [1, "", "A"])
        sheet.write_rich_string("B2", "4 × 10", book.add_format({"font_script": 1}), "9", "/L")
    assert rows_of(Path("book.xlsx")) == [["1", "4 × 10⁹/L", "A"]]


def test_a_formula_gives_its_value():
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", NAMES)
        sheet.write_row("B2", ["Which?", "A"])
        sheet.write_formula("A2", "=ROW()-1", value=1)
    assert rows_of(Path("book.xlsx")) == [["1", "Which?", "A"]]


def test_the_sheet_with_the_table_is_found_and_a_choice_is_never_guessed():
    notes = [["Made on", datetime.date(2024, 1, 2)]]
    assert rows_of(workbook({"Notes": notes, "Key": [NAMES, *ROWS]})) == ROWS
    book = workbook({"2021": [NAMES, ROWS[0]], "2022": [NAMES, ROWS[1]]})
    assert "'2021', '2022'" in refusal(rows_of, book)
    assert read_columns(book, NAMES, "2022").to_numpy().tolist() == [ROWS[1]]
    assert "Did you mean '2022'" in refusal(read_columns, book, NAMES, "2O22")


TEXTS = st.text("abNé1 ,;|\t\"'\n=-.", max_size=12).map(lambda text: f"x{text}".strip())


@settings(max_examples=60)
@given(st.lists(st.tuples(TEXTS, TEXTS, TEXTS), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_comes_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([NAMES, *rows])
    assert rows_of(text.getvalue()) == list(map(list, rows))


@settings(max_examples=150)
@given(st.sampled_from(list(SAVED_FORMS.values())), st.integers(0, 200), st.binary(max_size=4))
def test_damage_gives_cells_or_a_message_and_no_crash(content, place, junk):
    content = content if isinstance(content, bytes) else content.encode()
    with suppress(StudyError):
        table = read_table(saved(content[:place] + junk + content[place + 2 :]), NAMES)
        assert all(isinstance(cell, str) for cell in table.to_numpy().ravel())


@settings(max_examples=50)
@given(st.lists(st.text("=+-@'a1 ,\"\n\t", max_size=5), min_size=1, max_size=5))
def test_our_csv_holds_no_formula_and_loses_nothing(texts):
    path = Path("ours.csv")
    write_csv(pd.DataFrame({"n": 1, "text": texts}), path)
    with path.open(newline="") as file:
        assert not [row for row in csv.reader(file) if row[1].startswith(tuple("=+-@\t"))]
    assert read_own_csv(path, {"n": "Int64", "text": "str"})["text"].tolist() == texts

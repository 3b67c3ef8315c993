"""Keys, banks and imports, written to the current folder and read in this process."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.imports import job as imports_job
from examinee.imports.collect import collect
from examinee.questions import job as questions_job
from examinee.questions.exam import read_whole_exam
from examinee.score import job as score_job

ASKED = {"Asked": {"provider": "local", "id": "asked", "input": "text"}}


def saved(content, name="table.csv"):
    """`content` is text, bytes, or a path that is already there."""
    if isinstance(content, Path):
        return content
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def workbook(sheets, merged=(), formats=None, name="book.xlsx"):
    """`sheets` is one sheet's rows, or rows by title. The rest applies to the first sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    book.save(name)
    return Path(name)


def exam_of(content, models=None, **source):
    """By default nothing is asked, so that a bare key will do."""
    questions = {"table": saved(content, "key.csv"), **source}
    return read_whole_exam(Study(questions=questions, models=models or {})).questions


def import_study(content, key=None, **source):
    questions = [{"table": saved(key, "key.csv")}] if key else []
    return Study(imports={"path": saved(content, "earlier.csv"), **source}, questions=questions)


def collected(study):
    return collect(study, read_whole_exam(study) if study.questions else None)


def scored(study):
    """The rows of `responses.parquet` for a study that asks nothing."""
    if study.questions:
        questions_job.run(study)
    imports_job.run(study)
    score_job.run(study)
    return pd.read_parquet(study.layout.responses)


def cells(table, columns):
    """Each row's `columns`, both as words with spaces between."""
    return [
        " ".join(map(str, row)) for row in table[columns.split()].astype(object).to_numpy().tolist()
    ]


def refusal(read, *arguments, **settings):
    with pytest.raises(StudyError) as raised:
        read(*arguments, **settings)
    return str(raised.value)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """A conftest that imports this runs each test in a study folder of its own."""
    monkeypatch.chdir(tmp_path)

"""One entry under `questions:`, read and checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.config.sources import QuestionSource
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.problems import Problems, some
from examinee.job import note
from examinee.questions.choose import in_sample, reasons_left_out
from examinee.questions.columns import DTYPES, IDENTITY, OPTIONS
from examinee.questions.facts import (
    as_questions,
    assumed_options,
    read_facts,
    report_faults,
    with_human_accuracy,
)
from examinee.questions.headings import QUESTION_ALIASES, headerless_bank
from examinee.questions.identity import DEFAULT_YEAR, names
from examinee.questions.image_files import find_images
from examinee.questions.paper import correct_paper, cut_sheet
from examinee.questions.sheet import Sheet, descriptive, fill_year, open_sheet, passes_filter

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SHORT_DATE = rf"\d\d?-{_MONTH}|{_MONTH}-\d\d"


@dataclass(frozen=True)
class SourceRows:
    source: QuestionSource
    sheet: Sheet
    chosen: pd.DataFrame
    """The study's questions, left-out ones too. A table's `image` is still the user's file."""
    passed_over: pd.DataFrame
    """The rows that `filter` or `sample` set aside."""


def open_table(table: Path, source: QuestionSource) -> Sheet:
    return open_sheet(table, source, QUESTION_ALIASES, headerless=headerless_bank)


def read_source(source: QuestionSource, study: Study, problems: Problems) -> SourceRows:
    sheet = _open(source, study, problems)
    kept = passes_filter(sheet, source)
    lots = _identify(sheet, source)
    sheet.check_labels(problems, sheet.rows[kept], IDENTITY)

    rows, _ = read_facts(sheet, sheet.rows, source, problems)
    if source.pdf:
        rows.loc[(rows["n_options"] == 0) & (rows["image"] != ""), "left_out"] = "no options"
    elif source.table:
        any_year = not source.year and "year" not in sheet.headings
        rows = rows.assign(**find_images(rows, source.table, source.images, any_year))
    rows["left_out"] = reasons_left_out(sheet.path, rows, source, problems)
    rows["human_accuracy"] = with_human_accuracy(rows, source, problems)
    rows["n_options"] = rows["n_options"].replace(0, assumed_options(rows["key"]))
    rows["image_shows"] = _image_shows(rows, source)

    drawn = in_sample(sheet.path, rows[kept], lots[kept], source)
    is_chosen = drawn.reindex(rows.index, fill_value=False)
    chosen = report_faults(sheet, rows[is_chosen], problems)
    if not source.pdf:
        _report_images(sheet, source, chosen[chosen["left_out"] == ""], problems)
    _note_dates(sheet.path, chosen)
    # Beside imports alone, a table may do nothing but annul.
    if (chosen["left_out"] != "").all() and (study.asked_models or not study.imports):
        reasons = some(chosen["left_out"].unique().tolist())
        remedy = " Give the key as a 'table' beside 'pdf'." if sheet.path == source.pdf else ""
        problems.append(f"{sheet.path}: every question is left out ({reasons}).{remedy}")
    columns = [name for name in DTYPES if name in rows] + descriptive(sheet.others)
    return SourceRows(source, sheet, as_questions(chosen[columns]), rows.loc[~is_chosen, columns])


def _open(source: QuestionSource, study: Study, problems: Problems) -> Sheet:
    table = open_table(source.table, source) if source.table else None
    if source.pdf:
        paper = cut_sheet(source.pdf, source, study)
        return correct_paper(paper, source, table, problems) if table else paper
    if table is None:
        raise StudyError("A source of questions needs 'table' or 'pdf'.")
    if "question" not in table.rows and "text" not in table.rows and "image" not in table.rows:
        raise table.lacks("question")
    return table


def _identify(sheet: Sheet, source: QuestionSource) -> pd.Series:
    """Give each row a year and a number, and return the lots that a sample is drawn by.

    A lot leaves out what may change while the question does not: the config's year, a position.
    """
    rows = sheet.rows
    lots = next(rows[name] for name in ("question", "text", "image") if name in rows)
    if "year" in sheet.headings:
        lots = rows["year"] + "/" + lots
    fill_year(sheet, source.year)
    if "year" not in rows:
        rows["year"] = DEFAULT_YEAR
    if "question" not in rows:
        rows["question"] = (rows.groupby("year").cumcount() + 1).astype("str")
    return lots


def _note_dates(path: Path, rows: pd.DataFrame) -> None:
    """A CSV keeps no sign of what Excel changed, and a question may really offer dates."""
    dated = pd.concat([rows[letter].str.fullmatch(_SHORT_DATE) for letter in OPTIONS], axis=1)
    if suspects := names(rows[dated.any(axis=1)]):
        note(
            f"{path}: these questions have an option such as '2-Mar', which is what Excel makes of "
            f"'2-3': {some(suspects)}. Look at them."
        )


def _image_shows(rows: pd.DataFrame, source: QuestionSource) -> pd.Series:
    beside_text = "question" if source.pdf else source.images_show or "auto"
    shows = pd.Series(beside_text, index=rows.index).mask(rows["text"] == "", "question")
    return shows.mask(rows["image"] == "", "")


def _report_images(
    sheet: Sheet, source: QuestionSource, rows: pd.DataFrame, problems: Problems
) -> None:
    faulty = rows["image_problem"] != ""
    problems.add_rows(rows[faulty], sheet.headings.get("image", ""), lambda r: r["image_problem"])
    if not source.images and "image" not in sheet.headings:
        return
    needed = (rows["text"] == "") | rows["has_figure"].fillna(False)
    needed |= source.images_show == "question"

    def describe(row: Any) -> str:
        name = f"{row['year']}/{row['question']}"
        remedy = f"Add {source.images}/{name}.png" if source.images else "Name its file"
        return f"question {name} has no image. {remedy}, or list it under 'leave_out'."

    problems.add_rows(rows[needed & ~faulty & (rows["image"] == "")], "", describe)

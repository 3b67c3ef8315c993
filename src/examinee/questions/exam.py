"""The exam, from all of a study's `questions:` sources."""

import os
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from examinee.config.study import Study
from examinee.files.problems import Problems, some
from examinee.job import note
from examinee.questions.columns import IDENTITY, OPTIONS
from examinee.questions.facts import as_questions
from examinee.questions.identity import DEFAULT_YEAR, in_natural_order
from examinee.questions.image_files import list_images
from examinee.questions.images import prepare_image
from examinee.questions.paper import paper_year, rows_for_paper
from examinee.questions.source import SourceRows, open_table, read_source
from examinee.workflow.outline import Outline

# The largest image allowed takes over a gigabyte to prepare.
_IMAGES_AT_ONCE = 2


class Exam(NamedTuple):
    questions: pd.DataFrame
    passed_over: pd.DataFrame
    """Rows that a filter or a sample set aside, so that an import does not bring them back."""


def outline(study: Study) -> Outline:
    """Reads the tables, but opens no PDF and no image."""
    problems = Problems()
    parts, paper_years = [], []
    for source in study.questions:
        with problems.gathering():
            if not source.pdf:
                parts.append(read_source(source, study, problems))
                continue
            paper_years.append(paper_year(source.pdf, source))
            if source.table:
                rows_for_paper(source.pdf, source, open_table(source.table, source))
    rows = _joined(parts, problems)
    problems.raise_any()
    rows = rows[rows["left_out"] == ""]
    years = pd.DataFrame({"year": list({*rows["year"], *paper_years}), "question": ""})
    images = [image for image in rows["image"].unique() if image]
    return Outline(in_natural_order(years)["year"].tolist(), images)


def read_exam(study: Study) -> pd.DataFrame:
    """One row a question, left-out ones too. Raises one `StudyError` with every problem."""
    return read_whole_exam(study).questions


def read_whole_exam(study: Study) -> Exam:
    problems = Problems()
    parts = []
    for source in study.questions:
        with problems.gathering():
            parts.append(read_source(source, study, problems))
    rows = _joined(parts, problems)
    _check_use(study, parts, problems)
    if len(parts) == len(study.questions):
        _name_stray_images(parts, problems)
    _prepare_images(rows, study.layout.images, problems)
    with problems.gathering():
        _stop_on_leaks(study, rows)
    problems.raise_any()
    if len(left_out := rows[rows["left_out"] != ""]):
        named = left_out["year"] + "/" + left_out["question"] + " (" + left_out["left_out"] + ")"
        note(f"Left out of the exam: {some(named.tolist())}.")
    return Exam(rows, _stacked([part.passed_over for part in parts]))


def _stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return as_questions(pd.concat(tables or [pd.DataFrame(columns=["key"])], ignore_index=True))


def _joined(parts: Sequence[SourceRows], problems: Problems) -> pd.DataFrame:
    rows = _stacked([part.chosen for part in parts])
    first = rows.groupby(IDENTITY)[["source", "key"]].transform("first").add_prefix("first_")
    repeats = rows.join(first)[rows.duplicated(IDENTITY) & (rows["question"] != "")]
    problems.add_rows(repeats, "", _describe_repeat)
    return in_natural_order(rows)


def _describe_repeat(row: Any) -> str:
    twice = f"question {row['year']}/{row['question']} is also at {row['first_source']}"
    if row["key"] != row["first_key"]:
        twice += f", with a conflicting key ('{row['first_key']}' there, '{row['key']}' here)"
    if row["year"] == DEFAULT_YEAR:
        return f"{twice}. Keep one, or give each source its own 'year'."
    return f"{twice}. Keep one, or renumber it."


def _check_use(study: Study, parts: Sequence[SourceRows], problems: Problems) -> None:
    """A table that only describes imported questions needs less than one that is asked."""
    for part in parts:
        if "key" not in part.sheet.rows and (study.asked_models or not study.imports):
            problems.extend(part.sheet.lacks("key").problems)
        if not study.asked_models:
            continue
        rows = part.chosen[(part.chosen["left_out"] == "") & (part.chosen["image"] == "")]
        if (
            "text" not in part.sheet.rows
            and not part.source.images
            and "image" not in part.sheet.rows
        ):
            problems.extend(part.sheet.lacks("text", ", or add a folder of 'images'").problems)
        elif len(rows) > 1 and rows["text"].ne("").all() and rows["A"].eq("").all():
            problems.extend(part.sheet.lacks("A", ", and so on for each option").problems)
        else:
            bare = rows[(rows["text"] != "") & (rows["A"] == "")]
            problems.add_rows(bare, "", lambda _: "this question has no options.")
            if not part.source.images and "image" not in part.sheet.rows:
                part.sheet.complain(
                    problems, rows[rows["text"] == ""], "text", lambda _: "this is empty."
                )


def _name_stray_images(parts: Sequence[SourceRows], problems: Problems) -> None:
    def whole(path: Path | str) -> str:
        return os.path.normpath(Path(path).absolute())

    claimed = {
        whole(image)
        for part in parts
        for rows in (part.chosen, part.passed_over)
        for image in rows["image"].unique()
    }
    for part in parts:
        if not (folder := part.source.images):
            continue
        strays = [file for file in list_images(folder) if whole(file) not in claimed]
        claimed.update(map(whole, strays))
        rows = part.chosen[part.chosen["left_out"] == ""]
        unpictured = set(rows.loc[(rows["image"] == "") & (rows["text"] != ""), "year"])
        suspects = [f for f in strays if f.parent.name in unpictured or f.parent == folder]
        # A misnamed figure would leave its question to be asked without it.
        if unpictured and suspects and "image" not in part.sheet.headings:
            problems.append(
                f"{part.sheet.path} has no row for {some(list(map(str, suspects)))}. Name each "
                "image as its question, or move it out of the folder."
            )
        elif strays:
            note(f"{part.sheet.path} has no row for these images: {some(list(map(str, strays)))}.")


def _prepare_images(rows: pd.DataFrame, folder: Path, problems: Problems) -> None:
    unprepared = (rows["image"] != "") & (rows["image_digest"] == "")
    rows.loc[unprepared & (rows["left_out"] != ""), ["image", "image_shows"]] = ""
    paths, digests = {}, {}

    def prepare(file: str) -> Problems:
        with (found := Problems()).gathering():
            path, digests[file] = prepare_image(Path(file), folder)
            paths[file] = str(path)
        return found

    files = rows.loc[unprepared & (rows["left_out"] == ""), "image"].unique()
    # Pillow warns of odd metadata and of large images, which have a limit of their own here.
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(_IMAGES_AT_ONCE) as pool:
        for found in pool.map(prepare, files):
            problems.extend(found)
    for column, values in (("image_digest", digests), ("image", paths)):
        rows[column] = rows["image"].map(values).astype("str").fillna(rows[column])


def _stop_on_leaks(study: Study, rows: pd.DataFrame) -> None:
    if not study.asked_models:
        return
    from examinee.ocr.leaks import Leak, shows_answer, stop_on_leaks

    leaks = []
    typed = rows[(rows["left_out"] == "") & ((rows["text"] != "") | (rows["A"] != ""))]
    for year, question, place, stem, *options in zip(
        *(typed[name].tolist() for name in (*IDENTITY, "source", "text", *OPTIONS)), strict=True
    ):
        lines = [f"{letter}. {text}" for letter, text in zip(OPTIONS, options, strict=True) if text]
        if evidence := shows_answer("\n".join([stem, *lines])):
            leaks.append(Leak(year, question, place, evidence))
    stop_on_leaks(study, leaks)

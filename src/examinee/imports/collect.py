"""All of a study's imports, joined with its exam."""

from typing import Any, NamedTuple

import pandas as pd

from examinee.config.study import Study
from examinee.errors import suggest
from examinee.files.cells import by_value
from examinee.files.problems import Problems, some
from examinee.imports.columns import CELL, DTYPES
from examinee.imports.register import Register
from examinee.imports.source import read_import
from examinee.job import note
from examinee.questions.columns import IDENTITY
from examinee.questions.exam import Exam
from examinee.questions.identity import in_natural_order, names
from examinee.questions.sheet import one_spelling


class Collected(NamedTuple):
    responses: pd.DataFrame
    questions: pd.DataFrame
    left_out: pd.DataFrame


def collect(study: Study, exam: Exam | None) -> Collected:
    """Raises one `StudyError` with every problem of every import.

    If the study's exam could not be read, `exam` is None and only the imports' own faults count.
    """
    if exam and not study.imports:
        return _split(pd.DataFrame(columns=list(DTYPES)).astype(DTYPES), exam.questions)
    register, problems, parts = Register(study, exam), Problems(), []
    for source in study.imports:
        with problems.gathering():
            parts.append(read_import(source, study, register, problems))
    if not parts:
        problems.raise_any()

    questions = register.table()
    questions["in_exam"] = [entry.in_exam for entry in register.entries]
    questions["passed_over"] = [entry.passed_over for entry in register.entries]
    rows = pd.concat(parts, ignore_index=True)
    of_row = questions[[*IDENTITY, "left_out", "in_exam", "passed_over"]].take(
        rows["entry"].to_numpy()
    )
    rows = rows.assign(
        **of_row.set_axis(rows.index), model=one_spelling(rows["model"], study.models)
    )
    if len(parts) == len(study.imports):
        problems += _unmatched_names(study, rows)
    is_in = (rows["left_out"] == "") | register.lacks_exam
    rows = rows[is_in & ~rows["passed_over"] & ~_is_skipped(study, rows)]
    _find_repeats(rows, problems)
    problems += _collisions(study, rows)
    problems.raise_any()

    if not register.lacks_exam:
        _note_differences(study, register, questions)
    routes = by_value(rows["model"], lambda n: study.models[n].route if n in study.models else "")
    rows["input"] = routes.where(routes != "", rows["input"])
    questions = questions[~questions["passed_over"]].drop(columns=["in_exam", "passed_over"])
    return _split(rows[list(DTYPES)].reset_index(drop=True), in_natural_order(questions))


def _split(responses: pd.DataFrame, questions: pd.DataFrame) -> Collected:
    is_in = questions["left_out"] == ""
    left_out = questions.loc[~is_in, [*IDENTITY, "left_out"]].rename(columns={"left_out": "reason"})
    return Collected(responses, questions[is_in].reset_index(drop=True), left_out)


def _is_skipped(study: Study, rows: pd.DataFrame) -> pd.Series:
    skipped = pd.Series(False, index=rows.index)
    for name, model in study.models.items():
        if model.skip_years:
            skipped |= (rows["model"] == name) & rows["year"].isin(model.skip_years)
    return skipped


def _unmatched_names(study: Study, rows: pd.DataFrame) -> list[str]:
    imported, years = rows["model"].unique().tolist(), rows["year"].unique().tolist()
    problems = []
    for name, model in study.models.items():
        if model.provider:
            continue
        if name not in imported:
            problems.append(
                f"models.{name}: it has no 'provider', and no import holds this model."
                + suggest(name, imported)
            )
        problems += [
            f"models.{name}.skip_years: the imports have no year '{year}'.{suggest(year, years)}"
            for year in model.skip_years
            if year not in years
        ]
    everyone = [*study.asked_models, *imported]
    if (reference := study.analysis.reference) and reference not in everyone:
        problems.append(
            f"analysis.reference: '{reference}' is not among the models."
            + suggest(reference, everyone)
        )
    return problems


def _find_repeats(rows: pd.DataFrame, problems: Problems) -> None:
    cell = ["model", "entry", "run"]
    is_identified = (rows["question"] != "") & (rows["run"] > 0)
    rows = rows.loc[rows.duplicated(cell, keep=False) & is_identified, [*CELL, "entry", "source"]]
    rows = rows.assign(first=rows.groupby(cell)["source"].transform("first"))

    def describe(row: Any) -> str:
        return (
            f"'{row['model']}' has already answered question {row['year']}/{row['question']} in "
            f"run {row['run']}, at {row['first']}. Remove one, or number the runs in a 'run' "
            "column or with this import's 'run'."
        )

    problems.add_rows(rows[rows.duplicated(cell)], "", describe)


def _collisions(study: Study, rows: pd.DataFrame) -> list[str]:
    asked = rows["model"].isin(list(study.asked_models)) & rows["in_exam"]
    return [
        f"{row.source}: '{row.model}' is both asked and imported for question {row.year}/"
        f"{row.question}, run {row.run}. Give the asked model another name, which costs nothing, "
        f"or pool the two with 'run: {study.runs + 1}' on the import."
        for row in rows[asked & (rows["run"] <= study.runs)].drop_duplicates("model").itertuples()
    ]


def _note_differences(study: Study, register: Register, questions: pd.DataFrame) -> None:
    if overruled := [e.name for e in register.entries if e.is_overruled and not e.passed_over]:
        note(f"The key under 'questions' replaces the imported key for: {some(overruled)}.")
    outside = questions[~questions["in_exam"]]
    if left_out := names(outside[outside["left_out"] != ""]):
        note(f"Left out of the imports, as annulled or with no key anywhere: {some(left_out)}.")
    unmatched = questions[questions["in_exam"] & ~questions["passed_over"]].drop(
        index=list(register.imported), errors="ignore"
    )
    if not study.asked_models and len(unmatched):
        note(f"Under 'questions', but in no import: {some(names(unmatched))}.")
    if study.asked_models and (unasked := names(outside[outside["left_out"] == ""])):
        note(f"Imported, but not under 'questions' and so not asked: {some(unasked)}.")

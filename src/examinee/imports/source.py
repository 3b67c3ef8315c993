"""One entry under `imports:`, read and tied to the study's questions."""

import pandas as pd

from examinee.config.sources import ImportSource
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.problems import Problems
from examinee.imports.download import local_file
from examinee.imports.logs import find_logs, read_logs
from examinee.imports.register import Register
from examinee.imports.responses import identify_responses, read_responses
from examinee.imports.table import read_results
from examinee.questions.answers import NO_KEY, spell
from examinee.questions.columns import DTYPES, IDENTITY, OPTIONS
from examinee.questions.facts import (
    as_questions,
    assumed_options,
    read_facts,
    report_faults,
    with_human_accuracy,
)
from examinee.questions.headings import QUESTION_ALIASES
from examinee.questions.sheet import Sheet, descriptive, fill_year, passes_filter


def read_import(
    source: ImportSource, study: Study, register: Register, problems: Problems
) -> pd.DataFrame:
    """One row a response, with `entry` as its question's place in the register."""
    sheet = _open(source, study)
    has_year = "year" in sheet.rows
    identify_responses(sheet, source, study, problems)
    version, versions = _versions(sheet)
    questions, base = _read_questions(sheet, versions, source, problems)

    years = questions.groupby("question" if has_year else lambda _: 0)["year"].transform("nunique")
    files = (
        versions["_file"].tolist()
        if "_file" in versions
        else [source.model_dump_json()] * len(versions)
    )
    entered, faults = [], []
    for facts, file, n_years in zip(questions.to_dict("records"), files, years, strict=True):
        try:
            entered.append(register.enter(facts, file, has_year, one_year=n_years == 1))
        except StudyError as error:
            entered.append((-1, ""))
            faults.append((facts["source"], str(error)))
    if not register.lacks_exam:
        found = pd.DataFrame(faults, columns=["source", "fault"])
        problems.add_rows(found, "", lambda row: row["fault"])

    found = pd.DataFrame(entered, columns=["entry", "order"]).astype({"order": "str"})
    known = [register.entries[place].facts if place >= 0 else {} for place, _ in entered]
    # Only typed options, or the source's word, can prove that a number is the last option's.
    found["n_options"] = [k["n_options"] if k.get("A") else source.options or 0 for k in known]
    if not any(k.get("key") for k in known) and not (faults or problems or register.lacks_exam):
        remedy = ", or give the key under 'questions' with the same years and question numbers"
        raise (
            sheet.lacks("key", remedy)
            if "key" not in sheet.rows
            else StudyError(f"{sheet.path}: no question has a key.")
        )
    found = found.take(version.to_numpy()).set_axis(sheet.rows.index)
    sheet.rows["order"] = found["order"].where(found["order"] != "", sheet.rows.get("_order", ""))
    if register.lacks_exam:  # Its options might prove the base. The answers are not used.
        source, base = source.model_copy(update={"key_base": 1}), 1
    rows = read_responses(sheet, source, found["n_options"], base).join(found["entry"])
    return rows[rows["entry"] >= 0]


def _open(source: ImportSource, study: Study) -> Sheet:
    path = local_file(source)
    logs = find_logs(path)
    sheet = read_logs(path, logs) if logs else read_results(path, source, study.models)
    if sheet.rows.empty:
        raise StudyError(f"{path} holds no answers.")
    if source.filter:
        sheet.rows = sheet.rows[passes_filter(sheet, source)]
    fill_year(sheet, source.year)
    return sheet


def _versions(sheet: Sheet) -> tuple[pd.Series, pd.DataFrame]:
    """What the file says of each question, once for each way that it says it; and each row's."""
    rows = sheet.rows
    told = [name for name in (*QUESTION_ALIASES, *OPTIONS) if name in rows and name != "image"]
    described = rows[told + ["_file"] * ("_file" in rows)]
    if "key" in rows:
        # A key typed beside the first model alone does not annul the others' questions.
        gives_keys = rows["key"].ne("").groupby([rows["model"], rows["run"]]).transform("any")
        described = described.assign(gives_keys=gives_keys)
    version = described.groupby(list(described), sort=False).ngroup()
    first = ~version.duplicated()
    versions = described[first].assign(source=rows.get("_row", rows["source"])[first])

    others = descriptive(sheet.others)
    if others:
        by_question = rows.groupby(IDENTITY, sort=False).ngroup()
        spread = rows[others].mask(rows[others] == "").groupby(by_question).nunique().max()
        steady = [name for name in others if spread[name] == 1]
        versions = versions.join(rows.loc[first, steady].add_prefix("@"))
    return version, versions.reset_index(drop=True)


def _read_questions(
    sheet: Sheet, versions: pd.DataFrame, source: ImportSource, problems: Problems
) -> tuple[pd.DataFrame, int | None]:
    rows, base = read_facts(sheet, versions, source, problems)
    rows = report_faults(sheet, rows, problems)
    if "gives_keys" in rows:
        rows.loc[~rows["gives_keys"] & (rows["left_out"] == NO_KEY), "left_out"] = ""
    offered = sheet.rows["_offered"].unique() if "_offered" in sheet.rows else []
    letters = pd.Series([*rows["key"].unique(), *(spell(cell) or "" for cell in offered)])
    rows["n_options"] = rows["n_options"].replace(0, assumed_options(letters))
    distinct = rows.drop_duplicates(IDENTITY)
    accuracy = with_human_accuracy(distinct, source, problems)
    rows["human_accuracy"] = accuracy.reindex(rows.index).fillna(rows["human_accuracy"])
    kept = [name for name in rows.columns if name in DTYPES or name.startswith("@")]
    return as_questions(rows[kept].rename(columns=lambda name: name.removeprefix("@"))), base

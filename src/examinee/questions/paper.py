"""A PDF's questions as rows, corrected by the table beside it."""

import re
from pathlib import Path

import pandas as pd

from examinee.config.sources import QuestionSource
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.cells import caseless
from examinee.files.problems import Problems
from examinee.job import note
from examinee.questions.columns import OPTIONS
from examinee.questions.identity import Lookup
from examinee.questions.sheet import Sheet


def paper_year(pdf: Path, source: QuestionSource) -> str:
    named = re.search(r"(?<!\d)(19|20)\d\d(?!\d)", pdf.stem)
    return source.year or (named[0] if named else pdf.stem)


def rows_for_paper(pdf: Path, source: QuestionSource, table: Sheet) -> pd.DataFrame:
    """One table may hold the keys of all the papers."""
    if "question" not in table.rows:
        raise table.lacks("question")
    year, rows = paper_year(pdf, source), table.rows
    if "year" in rows:
        rows = rows[rows["year"].map(caseless).isin([caseless(year), ""])]
    if rows.empty:
        raise StudyError(f"{table.path} has no row for the year '{year}'. Set 'year' beside 'pdf'.")
    return rows.assign(year=year)


def cut_sheet(pdf: Path, source: QuestionSource, study: Study) -> Sheet:
    from examinee.questions.pdf import cut_paper

    paper = cut_paper(pdf, source.patterns, study.layout.images, language=study.ocr.language)
    for gap in paper.gaps:
        note(f"{pdf}: {gap}")
    rows = pd.DataFrame(
        [
            {
                "year": paper_year(pdf, source),
                "question": cut.number,
                "key": cut.key,
                "text": cut.text,
                # Options that are pictures have labels but no text.
                **{k: cut.options.get(k, "") if all(cut.options.values()) else "" for k in OPTIONS},
                "n_options": str(len(cut.options)) if len(cut.options) > 1 else "",
                "image": str(cut.image.path),
                "image_digest": cut.image.digest,
                "has_figure": str(cut.has_figure),
                "subject": cut.subject,
                "source": f"{pdf}, page {cut.page}",
            }
            for cut in paper.questions
        ],
        dtype="str",
    )
    if rows["subject"].eq("").all():
        return Sheet(pdf, rows.drop(columns="subject"))
    return Sheet(pdf, rows, others=["subject"])


def correct_paper(paper: Sheet, source: QuestionSource, table: Sheet, problems: Problems) -> Sheet:
    """A filled cell replaces what the PDF gave. A row with no question in the PDF is left out."""
    given = rows_for_paper(paper.path, source, table).drop(columns="image", errors="ignore")
    table.check_labels(problems, given, ["question"])
    lookup, numbers = Lookup.of(paper.rows), paper.rows["question"].tolist()
    places = [lookup.find("", question) for question in given["question"]]
    given["question"] = [
        question if place is None else numbers[place]
        for question, place in zip(given["question"], places, strict=True)
    ]
    repeated = given["question"].duplicated()
    table.complain(
        problems, given[repeated], "question", lambda _: "this question is listed twice."
    )

    given = given[~repeated].set_index("question")
    printed = paper.rows.set_index("question")
    rows = given.mask(given == "").combine_first(printed).astype("str").fillna("")
    rows["source"] = (printed["source"] + " and " + given["source"]).fillna(rows["source"])
    if "left_out" not in rows:
        rows["left_out"] = ""
    rows.loc[rows["image"] == "", "left_out"] = "not found in the PDF"
    others = list(dict.fromkeys([*paper.others, *table.others]))
    return Sheet(table.path, rows.reset_index(), table.headings, others)

"""A page that shows each question exactly as each route sends it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import pandas as pd

from examinee.ask.sitting import Row, Sitting
from examinee.commands.templating import TEMPLATES
from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.ocr.routes import pays_for_ocr

_WARNINGS = {
    "empty": "OCR found no text",
    "options_missing": "OCR did not find every option",
    "has_figure": "has a figure",
    "figure_absent": "cites a figure that it lacks",
    "corrected": "text corrected in review/ocr",
}


class View(NamedTuple):
    route: str
    prompt: str
    image: str


def write_contact_sheet(
    study: Study, exam: pd.DataFrame, transcripts: Sequence[Row], sittings: Sequence[Sitting]
) -> Path:
    folder = study.layout.root
    views: dict[tuple[str, str], dict[View, list[str]]] = defaultdict(lambda: defaultdict(list))
    for sitting in sittings:
        for _, _, calls in takewhile(lambda paper: paper[1] == 1, sitting.papers()):
            for call in calls:
                image = call.image and quote(os.path.relpath(call.image, folder))
                view = View(sitting.model.route, call.prompt, image)
                views[call.year, call.question][view].append(sitting.name)
    warnings = {
        (row["year"], row["question"]): [words for flag, words in _WARNINGS.items() if row[flag]]
        for row in transcripts
    }
    page = TEMPLATES.get_template("contact_sheet.html.j2").render(
        study=study,
        questions=exam[["year", "question", "key", "left_out", "source"]].to_dict("records"),
        views=views,
        warnings=warnings,
        ocr_will_differ=pays_for_ocr(study),
    )
    write_text(folder / "contact_sheet.html", page)
    return folder / "contact_sheet.html"

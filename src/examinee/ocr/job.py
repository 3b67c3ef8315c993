"""Reads every question image, stops on one that shows its answer, and flags doubtful text."""

import logging
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from PIL import Image

from examinee.config.study import Study
from examinee.files.atomic import replacing
from examinee.keys import LETTERS
from examinee.ocr import tesseract
from examinee.ocr.corrections import CORRECTIONS, Question, read_corrections, write_texts
from examinee.ocr.ink import is_writing, turned
from examinee.ocr.leaks import Leak, shows_answer, stop_on_leaks
from examinee.ocr.marks import find_mark, option_rows
from examinee.ocr.options import find_options
from examinee.ocr.routes import is_shown, pays_for_ocr
from examinee.ocr.tables import OCR
from examinee.ocr.text import cites_figure, from_markdown, holds_stem
from examinee.ocr.words import text_of

log = logging.getLogger(__name__)

_TRANSCRIPT = dict.fromkeys(["year", "question", "text", *LETTERS, "image_shows"], "str") | {
    "has_figure": "bool"
}


class _Text(NamedTuple):
    text: str
    has_figure: bool
    engine: str


def run(study: Study, threads: str = "1") -> None:
    exam = pd.read_parquet(study.layout.exam)
    pictured = exam[exam["image"] != ""]
    corrections = read_corrections(set(zip(pictured["year"], pictured["question"], strict=True)))
    rows: dict[Question, Any] = {
        (str(row.year), str(row.question)): row for row in pictured.itertuples() if not row.left_out
    }
    openers = {row.image_digest: partial(Image.open, row.image) for row in rows.values()}
    readings = tesseract.read_images(openers, study.ocr.language, int(threads))
    texts = {
        digest: _Text(text_of(reading.clean_lines), bool(reading.figures), "tesseract")
        for digest, reading in readings.items()
    }
    write_texts({name: texts[row.image_digest].text for name, row in rows.items()}, study.layout)
    if study.asked_models:
        stop_on_leaks(study, _image_leaks(study, rows, readings, corrections))
    if pays_for_ocr(study):
        texts |= _read_with_mistral(study, rows, texts, corrections)

    records = [
        _describe(row, texts[row.image_digest], corrections.get(name)) for name, row in rows.items()
    ]
    write_texts(dict(zip(rows, (record["text"] for record in records), strict=True)), study.layout)
    with replacing(study.layout.transcripts) as scratch:
        pd.DataFrame(records, columns=list(_TRANSCRIPT)).astype(_TRANSCRIPT).to_parquet(scratch)
    OCR.write(pd.DataFrame(records), study.layout)
    if flagged := sum(record["flagged"] for record in records):
        log.info(
            "%d of %d images are flagged in %s.", flagged, len(rows), study.layout.table("ocr")
        )


def _image_leaks(
    study: Study,
    rows: Mapping[Question, Any],
    readings: Mapping[str, tesseract.Reading],
    corrections: Mapping[Question, str],
) -> Iterator[Leak]:
    for name, row in rows.items():
        reading = readings[row.image_digest]
        seen = is_shown(study, "image", row.year)
        if name in corrections and (evidence := shows_answer(corrections[name])):
            yield Leak(*name, str(CORRECTIONS), evidence)
        # A correction mends the text, but a model that is shown the image still sees all of it.
        if (seen or name not in corrections) and (evidence := shows_answer(reading.all_text)):
            yield Leak(*name, row.source, f"has an image that {evidence}")
        elif seen and len(options := option_rows(reading.clean_lines)) > 2:
            with Image.open(row.image) as image:
                upright = turned(image.convert("RGB"), reading.turn)
            boxes = [word.box for line in reading.lines for word in line if is_writing(word)]
            mark = find_mark(upright, options, boxes + reading.figures)
            if mark:
                yield Leak(*name, row.source, f"has an image in which one option is {mark.how}")


def _read_with_mistral(
    study: Study,
    rows: Mapping[Question, Any],
    free: Mapping[str, _Text],
    corrections: Mapping[Question, str],
) -> dict[str, _Text]:
    from examinee.ocr.mistral import read_images

    needed = {
        name: row
        for name, row in rows.items()
        if name not in corrections and is_shown(study, "ocr", row.year)
    }
    images = {row.image_digest: Path(row.image) for row in needed.values()}
    texts = {}
    for digest, markdown in read_images(study, images).items():
        text, has_figure = from_markdown(markdown)
        texts[digest] = _Text(text, has_figure or free[digest].has_figure, study.ocr.model)
    # Mistral can read an answer that Tesseract could not.
    leaks = [
        Leak(*name, row.source, f"has an image that {evidence}")
        for name, row in needed.items()
        if (evidence := shows_answer(texts[row.image_digest].text))
    ]
    stop_on_leaks(study, leaks)
    return texts


def _describe(row: Any, read: _Text, correction: str | None) -> dict[str, Any]:
    """One question's row of the transcripts and of the table of flags."""
    text = correction or read.text
    shows = row.image_shows
    if shows == "auto":
        # What the image shows is a fact about the image, which no correction changes.
        shows = "question" if holds_stem(read.text, row.text) else "figure"
    is_whole = shows == "question"
    options = find_options(text).options if is_whole else {}
    found = sum(map(bool, options.values()))
    known = not pd.isna(row.has_figure)
    has_figure = bool(row.has_figure) if known else read.has_figure or not is_whole
    cites = cites_figure(f"{row.text}\n{text}")
    flags = {
        "empty": is_whole and not any(map(str.isalnum, text)),
        "options_missing": is_whole and not all(map(options.get, LETTERS[: row.n_options])),
        "has_figure": has_figure,
        "cites_figure": cites,
    }
    return {
        "year": row.year,
        "question": row.question,
        "text": text.replace("\t", "  "),
        **{letter: options.get(letter, "") for letter in LETTERS},
        "image_shows": shows,
        "engine": read.engine,
        "n_words": len(text.split()),
        "n_options": row.n_options,
        "n_options_found": found if is_whole else None,
        **flags,
        "figure_absent": cites and not has_figure,
        "corrected": correction is not None,
        "flagged": any(flags.values()),
    }

"""Reads every question image, stops on one that shows its answer, and flags doubtful text."""

import logging
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from PIL import Image

from examinee.config.study import Study
from examinee.files.atomic import replacing
from examinee.keys import LETTERS
from examinee.ocr import tesseract
from examinee.ocr.corrections import Question, read_corrections, write_texts
from examinee.ocr.leaks import stop_on_leaks
from examinee.ocr.options import find_options
from examinee.ocr.routes import is_shown, pays_for_ocr
from examinee.ocr.screening import answer_lines, screen
from examinee.ocr.tables import OCR
from examinee.ocr.text import cites_figure, from_markdown, holds_stem
from examinee.ocr.words import text_of

log = logging.getLogger(__name__)

_TRANSCRIPT = dict.fromkeys(["year", "question", "text", *LETTERS, "image_shows"], "str") | {
    "has_figure": "bool"
}

_Rows = dict[Question, Any]


class _Text(NamedTuple):
    text: str
    has_figure: bool
    engine: str


def run(study: Study, threads: str = "1") -> None:
    rows, corrections, texts = _read_for_free(study, max(1, int(threads)))
    if wanted := _for_mistral(study, rows, corrections):
        from examinee.ocr.mistral import read_images

        images = {row.image_digest: Path(row.image) for row in wanted.values()}
        texts |= _from_mistral(study, read_images(study, images), texts)
        # Mistral can read an answer that Tesseract could not.
        paid = {digest: read.text for digest, read in texts.items()}
        stop_on_leaks(study, answer_lines(wanted, paid))

    records = _describe_all(rows, texts, corrections)
    write_texts(dict(zip(rows, (record["text"] for record in records), strict=True)), study.layout)
    with replacing(study.layout.transcripts) as scratch:
        pd.DataFrame(records, columns=list(_TRANSCRIPT)).astype(_TRANSCRIPT).to_parquet(scratch)
    OCR.write(pd.DataFrame(records), study.layout)
    if flagged := sum(record["flagged"] for record in records):
        log.info(
            "%d of %d images are flagged in %s.", flagged, len(rows), study.layout.table("ocr")
        )


def preview(study: Study, threads: int = os.cpu_count() or 1) -> tuple[list[dict[str, Any]], int]:
    """The transcripts at no cost, and how many images Mistral would still be paid for.

    Tesseract's text stands in for those.
    """
    rows, corrections, texts = _read_for_free(study, threads)
    unread = {row.image_digest for row in _for_mistral(study, rows, corrections).values()}
    if unread:
        from examinee.ocr.mistral import held_texts

        held = {digest: text for digest, text in held_texts(study).items() if digest in unread}
        texts |= _from_mistral(study, held, texts)
        unread -= held.keys()
    return _describe_all(rows, texts, corrections), len(unread)


def _read_for_free(
    study: Study, threads: int
) -> tuple[_Rows, dict[Question, str], dict[str, _Text]]:
    """The questions with images, their corrections, and Tesseract's text, checked for leaks."""
    exam = pd.read_parquet(study.layout.exam)
    pictured: _Rows = {(str(r.year), str(r.question)): r for r in exam.itertuples() if r.image}
    corrections = read_corrections(pictured)
    rows = {name: row for name, row in pictured.items() if not row.left_out}
    openers = {row.image_digest: partial(Image.open, row.image) for row in rows.values()}
    readings = tesseract.read_images(openers, study.ocr.language, threads)
    texts = {
        digest: _Text(text_of(reading.clean_lines), bool(reading.figures), "tesseract")
        for digest, reading in readings.items()
    }
    if study.asked_models:
        screen(study, rows, readings, corrections, threads)
    return rows, corrections, texts


def _for_mistral(study: Study, rows: _Rows, corrections: Mapping[Question, str]) -> _Rows:
    """The questions whose paid text some model would be shown."""
    return {
        name: row
        for name, row in rows.items()
        if pays_for_ocr(study) and name not in corrections and is_shown(study, "ocr", row.year)
    }


def _from_mistral(
    study: Study, markdowns: Mapping[str, str], free: Mapping[str, _Text]
) -> dict[str, _Text]:
    texts = {}
    for digest, markdown in markdowns.items():
        text, has_figure = from_markdown(markdown)
        texts[digest] = _Text(text, has_figure or free[digest].has_figure, study.ocr.model)
    return texts


def _describe_all(
    rows: _Rows, texts: Mapping[str, _Text], corrections: Mapping[Question, str]
) -> list[dict[str, Any]]:
    return [
        _describe(row, texts[row.image_digest], corrections.get(name)) for name, row in rows.items()
    ]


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

"""All the calls that one model's sitting of the exam needs."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from examinee.ask.endpoint import Endpoint
from examinee.ask.journal import Journal
from examinee.ask.prompt import IN_THE_IMAGE, fill, typed_question
from examinee.ask.request import request_settings
from examinee.ask.shuffle import order_for, shown_options
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.keys import LETTERS

Row = dict[str, Any]

# The key is not among them: this stage cannot leak what it never reads.
_EXAM_COLUMNS = ["year", "question", "text", *LETTERS, "n_select", "image", "image_digest"]


class Call(NamedTuple):
    year: str
    question: str
    prompt: str
    image: str
    order: str
    request: str
    """Digests the endpoint and the whole request, but no display name or transport setting."""


class Sitting:
    def __init__(self, study: Study, name: str, transcripts: Sequence[Row] | None = None) -> None:
        """`transcripts` stands in for the OCR stage's file, where making that would cost money."""
        self.study, self.name, self.model = study, name, study.models[name]
        self.model_id = str(self.model.id)
        self.endpoint = Endpoint.of(study, str(self.model.provider))
        self.settings = request_settings(self.model, self.endpoint)
        self._addressed = json.dumps(
            [self.endpoint.identity, self.model_id, self.settings], sort_keys=True
        )
        owner = _digest(self.endpoint.identity, self.model_id)[:8]
        readable = "".join(c if c.isascii() and c.isalnum() else "-" for c in self.model_id)
        self.journal = Journal(f"{readable[-60:]}-{owner}".lstrip("-"))
        self._questions = _questions_by_year(study, self.model.skip_years, transcripts)
        self._unshuffled: dict[str, list[Call]] = {}
        self._check_route()

    def papers(self) -> Iterator[tuple[str, int, list[Call]]]:
        """Each year and run with its calls, whole runs first in case the budget ends early."""
        for run in range(1, self.study.runs + 1):
            for year, questions in self._questions.items():
                if self.study.shuffle_options or year not in self._unshuffled:
                    self._unshuffled[year] = [self._call(row, run) for row in questions]
                yield year, run, self._unshuffled[year]

    @property
    def size(self) -> int:
        return self.study.runs * sum(map(len, self._questions.values()))

    def _call(self, row: Row, run: int) -> Call:
        options = {letter: row[letter] for letter in LETTERS if row[letter]}
        order = order_for(row["text"], options, run) if self.study.shuffle_options else ""
        text = typed_question(row["text"], shown_options(options, order))
        route = self.model.route if row["image"] else "text"
        if route != "text" and row["image_shows"] == "question":
            text = IN_THE_IMAGE if route == "image" else row["ocr_text"]
        elif route == "ocr" and row["ocr_text"].strip():
            text += f"\n\nText in the figure:\n{row['ocr_text']}"
        image, image_digest = (row["image"], row["image_digest"]) if route == "image" else ("", "")
        prompt = fill(self.study.prompt_of(self.name), text, row["n_select"])
        request = _digest(self._addressed, prompt, image_digest)
        return Call(row["year"], row["question"], prompt, image, order, request)

    def _check_route(self) -> None:
        rows = [row for questions in self._questions.values() for row in questions]
        route = self.model.route
        if route == "text":
            lacking = [row for row in rows if not row["A"]]
            remedy = "no typed options, so set 'input: image' or 'input: ocr' for this model"
        elif not any(row["image"] for row in rows):
            raise StudyError(f"no question has an image, so change 'input: {route}' to 'text'.")
        else:
            whole = [row for row in rows if row["image"] and row["image_shows"] == "question"]
            lacking = [row for row in whole if route == "ocr" and not row["ocr_text"].strip()]
            remedy = "an image in which OCR found no text, so type it into review/ocr/"
        if lacking:
            others = f" (and {len(lacking) - 1} more)" if len(lacking) > 1 else ""
            first = f"{lacking[0]['year']}/{lacking[0]['question']}"
            raise StudyError(f"question {first}{others} has {remedy}.")


def _questions_by_year(
    study: Study, skip_years: Sequence[str], transcripts: Sequence[Row] | None
) -> dict[str, list[Row]]:
    rows = _read(study.layout.exam, [*_EXAM_COLUMNS, "left_out"])
    rows = [row for row in rows if not row["left_out"] and row["year"] not in skip_years]
    if pictured := {(row["year"], row["question"]): row for row in rows if row["image"]}:
        columns = ["year", "question", "text", "image_shows"]
        for read in transcripts or _read(study.layout.transcripts, columns):
            if row := pictured.get((read["year"], read["question"])):
                row.update(ocr_text=read["text"], image_shows=read["image_shows"])
    years: dict[str, list[Row]] = {}
    for row in rows:
        years.setdefault(row["year"], []).append(row)
    return years


def _read(path: Path, columns: list[str]) -> list[Row]:
    # `read_table` would import pandas, which doubles this job's start.
    return pq.ParquetFile(path).read(columns=columns, use_threads=False).to_pylist()


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]

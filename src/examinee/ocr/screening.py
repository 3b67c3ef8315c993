"""Looking for the answer in each image that a model would be asked."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from PIL import Image

from examinee.config.study import Study
from examinee.files.problems import some
from examinee.job import note
from examinee.ocr.corrections import Question, text_file
from examinee.ocr.ink import is_writing, turned
from examinee.ocr.leaks import Leak, shows_answer, stop_on_leaks
from examinee.ocr.marks import Mark, find_mark, option_rows, telling
from examinee.ocr.routes import CORRECTIONS, is_shown
from examinee.ocr.tesseract import Reading


def screen(
    study: Study,
    rows: Mapping[Question, Any],
    readings: Mapping[str, Reading],
    corrections: Mapping[Question, str],
    threads: int,
) -> None:
    """Stop on an answer line, or on a mark that picks out the keyed option."""
    leaks = [
        Leak(*name, str(CORRECTIONS / text_file(name)), evidence)
        for name, text in corrections.items()
        if name in rows and (evidence := shows_answer(text))
    ]
    # A correction mends the text, but a model that is shown the image still sees all of it.
    seen = {n: r for n, r in rows.items() if n not in corrections or is_shown(study, "image", n[0])}
    leaks += answer_lines(seen, {digest: each.all_text for digest, each in readings.items()})

    with ThreadPoolExecutor(threads) as pool:
        marks = list(pool.map(lambda row: _mark(row, readings[row.image_digest]), seen.values()))
    tells = telling(marks, [row.key for row in seen.values()])
    misleading = []
    for (name, row), mark, is_telling in zip(seen.items(), marks, tells, strict=True):
        if mark and is_telling:
            leaks.append(Leak(*name, row.source, f"has an image with the right option {mark.how}"))
        elif mark and mark.letters and mark.is_clear:
            misleading.append("/".join(name))
    stop_on_leaks(study, leaks)
    if misleading:
        note(f"A wrong option stands out, and may sway a model, in: {some(misleading)}.")


def answer_lines(rows: Mapping[Question, Any], texts: Mapping[str, str]) -> Iterator[Leak]:
    """`texts` holds what was read in each image, by its digest."""
    for name, row in rows.items():
        if evidence := shows_answer(texts[row.image_digest]):
            yield Leak(*name, row.source, f"has an image that {evidence}")


def _mark(row: Any, reading: Reading) -> Mark | None:
    options = option_rows(reading.clean_lines)
    if len(options) < 3 or row.image_shows == "figure":
        return None
    with Image.open(row.image) as image:
        upright = turned(image.convert("RGB"), reading.turn)
    boxes = [word.box for line in reading.lines for word in line if is_writing(word)]
    return find_mark(upright, options, boxes + reading.figures)

"""Reading images with Tesseract, each once: the journal keeps what was read."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Any, NamedTuple

from PIL import Image

from examinee.ask.journal import Journal
from examinee.ocr import ink
from examinee.ocr.recognise import Recognised, recognise, tesseract_version
from examinee.ocr.words import Box, Word, text_of

log = logging.getLogger(__name__)

# How many one Tesseract process reads. They are held in memory meanwhile.
_IMAGES_A_RUN, _PAGES_A_RUN = 32, 4


class Reading(NamedTuple):
    """What an image holds. Boxes are in its pixels, once it is turned by `turn` degrees."""

    lines: list[list[Word]]
    figures: list[Box]
    turn: float

    @property
    def all_text(self) -> str:
        return text_of(self.lines)

    @property
    def clean_lines(self) -> list[list[Word]]:
        """Without the scraps that Tesseract makes of a picture."""
        return [kept for line in self.lines if (kept := self._without_scraps(line))]

    def _without_scraps(self, line: list[Word]) -> list[Word]:
        pictured = [word for word in line if any(box.holds(word.box) for box in self.figures)]
        legible = any(word.confidence > 85 and len(word.text) > 2 for word in pictured)
        return [w for w in line if w not in pictured or (legible and w.confidence > 70)]


def read_images(
    images: Mapping[str, Callable[[], Image.Image]],
    language: str,
    threads: int,
    are_pages: bool = False,
) -> dict[str, Reading]:
    """Read each image, given by a digest and a way to open it, unless the journal has it.

    Old readings stand, so neither a newer Tesseract nor deleted results change a paid request.
    """
    with Journal("scans" if are_pages else "tesseract") as journal:
        readings = {
            record["image"]: _from_record(record)
            for record in journal.records()
            if record["language"] == language and record["image"] in images
        }
        if not (unread := [digest for digest in images if digest not in readings]):
            return readings
        version = tesseract_version(language)
        log.info("Reading %d images with Tesseract %s.", len(unread), version)
        batches = _batches(unread, _PAGES_A_RUN if are_pages else _IMAGES_A_RUN, threads)

        def read(batch: list[str]) -> list[Reading]:
            return _read([images[digest]().convert("L") for digest in batch], language, are_pages)

        with ThreadPoolExecutor(threads) as pool:
            for batch, results in zip(batches, pool.map(read, batches), strict=True):
                for digest, reading in zip(batch, results, strict=True):
                    record = {"image": digest, "language": language, "tesseract": version}
                    journal.append(record | reading._asdict())
                    readings[digest] = reading
                if len(batches) > 2 * threads:
                    log.info("Read %d of %d.", len(readings), len(images))
    return readings


def _batches(digests: list[str], most: int, threads: int) -> list[list[str]]:
    """As few as will keep every thread equally busy."""
    count = min(threads * ceil(len(digests) / (threads * most)), len(digests))
    return [digests[start::count] for start in range(count)]


def _read(images: list[Image.Image], language: str, are_pages: bool) -> list[Reading]:
    best = recognise(images, language, are_pages)
    doubtful = [at for at, found in enumerate(best) if _may_be_turned(found)]
    for quarter in (90, 270, 180):
        others = recognise((images[at] for at in doubtful), language, are_pages, quarter)
        for at, other in zip(doubtful, others, strict=True):
            if _legibility(other.lines) > 2 * _legibility(best[at].lines) + 10:
                best[at] = other
        doubtful = [at for at in doubtful if _may_be_turned(best[at])]
    return [
        Reading(lines, ink.find_figures(ink.turned(image, turn), lines), turn)
        for image, (lines, turn) in zip(images, best, strict=True)
    ]


def _may_be_turned(found: Recognised) -> bool:
    """Sideways or upside down, writing gives many words and little confidence."""
    lines = found.lines
    return sum(map(len, lines)) > 3 and _legibility(lines) < 0.2 * len(text_of(lines))


def _legibility(lines: list[list[Word]]) -> int:
    words = (word for line in lines for word in line)
    return sum(len(word.text) for word in words if word.confidence > 80 and len(word.text) > 2)


def _from_record(record: dict[str, Any]) -> Reading:
    lines = [
        [Word(text, Box(*box), *rest) for text, box, *rest in line] for line in record["lines"]
    ]
    return Reading(lines, [Box(*box) for box in record["figures"]], record["turn"])

"""Reading images with Tesseract, each once: the journal keeps what was read."""

import logging
import os
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any, NamedTuple

import pytesseract
from PIL import Image, ImageOps

from examinee.ask.journal import Journal
from examinee.errors import StudyError, suggest
from examinee.ocr import ink
from examinee.ocr.words import Box, Word, around, text_of

log = logging.getLogger(__name__)

_BEST_LETTER_HEIGHT = 22
_MOST_PIXELS = 16_000_000
_MOST_SIDE = 30_000
_BORDER = 12
_MISREAD_LABELS = {"¢": "c", "©": "c", "€": "c", "cc": "c", "Cc": "C", "cC": "C", "Bb": "B"}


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
        version = _check_tesseract(language)
        # Tesseract's own threads cost more than they gain.
        os.environ["OMP_THREAD_LIMIT"] = "1"
        log.info("Reading %d images with Tesseract %s.", len(unread), version)
        with ThreadPoolExecutor(max(1, threads)) as pool:
            results = pool.map(
                lambda digest: read_image(images[digest](), language, are_pages), unread
            )
            for done, (digest, reading) in enumerate(zip(unread, results, strict=True), 1):
                record = {"image": digest, "language": language, "tesseract": version}
                journal.append(record | reading._asdict())
                readings[digest] = reading
                if done % 50 == 0:
                    log.info("Read %d of %d.", done, len(unread))
    return readings


def read_image(image: Image.Image, language: str, is_page: bool = False) -> Reading:
    image = image.convert("RGB")
    lines, turn = _read_turned(image, 0, language, is_page)
    # Sideways or upside down, writing gives many words and little confidence.
    if sum(map(len, lines)) > 3 and _legibility(lines) < 0.4 * len(text_of(lines)):
        for quarter in (90, 270, 180):
            other_lines, other_turn = _read_turned(image, quarter, language, is_page)
            if _legibility(other_lines) > 2 * _legibility(lines) + 10:
                lines, turn = other_lines, other_turn
                break
    return Reading(lines, ink.find_figures(ink.turned(image, turn), lines), turn)


def _read_turned(
    image: Image.Image, turn: float, language: str, is_page: bool
) -> tuple[list[list[Word]], float]:
    flat = ink.flattened(ink.turned(image, turn))
    if skew := ink.skew(flat):
        turn += skew
        flat = ink.flattened(ink.turned(image, turn))
    if not (height := ink.letter_height(flat)):
        return [], turn
    # A screenshot is one column, and its lines must stay whole.
    parts = ink.columns(flat, height) if is_page else [flat]
    return [line for part in parts for line in _recognise(part, height, language)], turn


def _recognise(flat: Image.Image, height: float, language: str) -> list[list[Word]]:
    room = min((_MOST_PIXELS / flat.width / flat.height) ** 0.5, _MOST_SIDE / max(flat.size))
    scale = min(max(_BEST_LETTER_HEIGHT / height, 0.4), 3, room)
    size = (max(1, round(flat.width * scale)), max(1, round(flat.height * scale)))
    prepared = ImageOps.expand(flat.resize(size, Image.Resampling.BICUBIC), _BORDER, 255)
    # pytesseract hands the image over in this format, and PNG would be slow to write.
    prepared.format = "PPM"
    return _lines(pytesseract.image_to_data(prepared, language, "--psm 6 --dpi 300"), scale)


def _lines(table: str, scale: float) -> list[list[Word]]:
    rows = [row.split("\t") for row in table.splitlines()[1:]]
    rows = [row for row in rows if len(row) == 12 and row[11].strip()]
    lines = []
    for _, line in groupby(rows, key=lambda row: row[2:5]):
        words = []
        for row in line:
            left, top, width, height = map(int, row[6:10])
            edges = (left, top, left + width, top + height)
            box = Box(*(round((edge - _BORDER) / scale) for edge in edges))
            words.append(Word(_mended(row[11].strip()), box, round(float(row[10]))))
        lines.append(_joined(words))
    return lines


def _mended(word: str) -> str:
    label = re.fullmatch(r"([(\[]?)(\S\S?)([.,)\]])", word)
    return label[1] + _MISREAD_LABELS.get(label[2], label[2]) + label[3] if label else word


def _joined(words: list[Word]) -> list[Word]:
    """Tesseract parts Chinese and Japanese into words, which are written without spaces."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        unspaced = all("\u3001" <= letter <= "\u9fff" for letter in (last.text[-1], word.text[0]))
        if unspaced and word.box.left - last.box.right < word.box.height:
            joined[-1] = last._replace(text=last.text + word.text, box=around([last.box, word.box]))
        else:
            joined.append(word)
    return joined


def _legibility(lines: list[list[Word]]) -> int:
    words = (word for line in lines for word in line)
    return sum(len(word.text) for word in words if word.confidence > 80 and len(word.text) > 2)


def _from_record(record: dict[str, Any]) -> Reading:
    lines = [
        [Word(text, Box(*box), *rest) for text, box, *rest in line] for line in record["lines"]
    ]
    return Reading(lines, [Box(*box) for box in record["figures"]], record["turn"])


def _check_tesseract(language: str) -> str:
    """Its version, once it is known to be there and to have the language."""
    try:
        known = pytesseract.get_languages()
    except pytesseract.TesseractNotFoundError:
        raise StudyError(
            "Images and scanned pages need Tesseract, which is not on PATH here. "
            "Run the study with `examinee run`, which provides it."
        ) from None
    for code in language.split("+"):
        if code not in known:
            raise StudyError(
                f"ocr.language: Tesseract has no language '{code}'.{suggest(code, known)}"
            )
    return str(pytesseract.get_tesseract_version())

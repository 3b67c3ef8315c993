"""One run of Tesseract over many images, since starting it takes longer than reading a question."""

import os
import tempfile
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pytesseract
from PIL import Image, ImageOps

from examinee.errors import StudyError, suggest
from examinee.ocr import ink
from examinee.ocr.ground import evenly_inked, flattened
from examinee.ocr.misreads import with_labels_mended
from examinee.ocr.words import Box, Word, around

_BEST_LETTER_HEIGHT = 18
_MOST_PIXELS = 16_000_000
_MOST_SIDE = 30_000
_BORDER = 12
# The ink is dark already, so a doubtful line need not be tried again in negative.
_OPTIONS = "--psm 6 --dpi 300 -c invert_threshold=0"


class Recognised(NamedTuple):
    lines: list[list[Word]]
    turn: float
    """The image was read once turned anticlockwise by this many degrees."""


def recognise(
    images: Iterable[Image.Image], language: str, are_pages: bool, quarter: int = 0
) -> list[Recognised]:
    """Read grey images, each turned by `quarter` degrees and then levelled."""
    # Tesseract's own threads cost more than they gain.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    results: list[Recognised] = []
    sheets: list[tuple[Recognised, float, Path]] = []
    with tempfile.TemporaryDirectory() as folder:
        for image in images:
            flat = flattened(ink.turned(image, quarter))
            if skew := ink.skew(flat):
                flat = flattened(ink.turned(image, quarter + skew))
            results.append(Recognised([], quarter + skew))
            if not (height := ink.letter_height(flat)):
                continue
            # A screenshot is one column, and its lines must stay whole.
            for part in ink.columns(flat, height) if are_pages else [flat]:
                file = Path(folder, f"{len(sheets)}.pgm")
                sheets.append((results[-1], _save_for_reading(part, height, file), file))
        if not sheets:
            return results
        listing = Path(folder, "sheets.txt")
        listing.write_bytes(b"\n".join(bytes(file) for *_, file in sheets))
        table = pytesseract.image_to_data(str(listing), language, _OPTIONS)
    rows = (row.split("\t") for row in table.splitlines()[1:])
    written = (row for row in rows if len(row) == 12 and row[11].strip())
    for (sheet, *_), line in groupby(written, key=lambda row: row[1:5]):
        result, scale, _ = sheets[int(sheet) - 1]
        result.lines.append(_joined([_word(row, scale) for row in line]))
    return [Recognised(with_labels_mended(lines), turn) for lines, turn in results]


def tesseract_version(language: str) -> str:
    """Raises unless Tesseract is there and has the language."""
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


def _save_for_reading(flat: Image.Image, height: float, file: Path) -> float:
    """Return the scale at which it was saved."""
    room = min((_MOST_PIXELS / flat.width / flat.height) ** 0.5, _MOST_SIDE / max(flat.size))
    scale = min(max(_BEST_LETTER_HEIGHT / height, 0.4), 3, room)
    size = (max(1, round(flat.width * scale)), max(1, round(flat.height * scale)))
    clean = evenly_inked(flat, height)
    ImageOps.expand(clean.resize(size, Image.Resampling.BICUBIC), _BORDER, 255).save(file)
    return scale


def _word(row: list[str], scale: float) -> Word:
    left, top, width, height = map(int, row[6:10])
    edges = (left, top, left + width, top + height)
    box = Box(*(round((edge - _BORDER) / scale) for edge in edges))
    return Word(row[11].strip(), box, round(float(row[10])))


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

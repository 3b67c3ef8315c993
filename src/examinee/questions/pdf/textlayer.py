"""The words of a page's text layer, placed in the pixels of its rendering."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from examinee.ocr.words import Box, Word, around

# A page of any size is drawn as A4 is at 150 dpi.
SHORT_SIDE = 1240

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
# The library's signs for a hyphen that ends a line.
_HYPHENS = {0x02: "-", 0xAD: "-", 0xFFFE: "-"}
# Word processors store the Symbol font's characters as private codes, from U+F000.
_SYMBOLS = {
    0xF000 + code: sign
    for code, sign in zip(
        b"abgdeqklmprstwD\xb0\xb1\xa3\xb3\xb4\xac\xad\xae\xaf\xb7+-=<>",
        "αβγδεθκλμπρστωΔ°±≤≥×←↑→↓•+−=<>",
        strict=True,
    )
}


class _Run(NamedTuple):
    """One text object."""

    handle: Any
    degrees: int
    size: float
    style: str
    is_visible: bool
    is_pale: bool


class _Letter(NamedTuple):
    text: str
    box: Box
    """In points, with y upwards, as the PDF has it."""
    origin: tuple[float, float]
    run: _Run


def scale_of(page: pdfium.PdfPage) -> float:
    return SHORT_SIDE / min(page.get_size())


class Placer:
    """Turns a PDF's coordinates into those of the rendered page."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._bounds = page.get_bbox()
        self._rotation = page.get_rotation()
        self._scale = scale_of(page)

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._bounds
        across = (x - left, y - bottom, right - x, top - y)
        turns = self._rotation // 90
        return across[turns] * self._scale, across[(turns + 3) % 4] * self._scale

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (left, right), (top, bottom) = map(
            sorted, zip(self.point(x0, y0), self.point(x1, y1), strict=True)
        )
        return Box(left, top, right, bottom)


def read_words(page: pdfium.PdfPage) -> list[Word]:
    """Also turns the page so that its writing is level, and hides any watermark of text."""
    text_page = page.get_textpage()
    letters = list(_letters(text_page))
    runs = [letter.run for letter in letters if letter and letter.run.is_visible]
    if not runs:
        return []
    level = Counter(run.degrees for run in runs if run.degrees % 90 == 0).most_common(1)
    if level and level[0][1] > 50:
        page.set_rotation(level[0][0])
    usual = sorted(run.size for run in runs)[len(runs) // 2]
    rotation = page.get_rotation()

    def is_writing(run: _Run) -> bool:
        slanted = run.degrees % 90 != 0
        if (slanted and run.size > 1.5 * usual) or (
            run.is_pale and (slanted or run.size > 2 * usual)
        ):
            raw.FPDFPageObj_SetIsActive(run.handle, False)
            return False
        return run.is_visible and run.degrees == rotation

    kept = [letter if letter and is_writing(letter.run) else None for letter in letters]
    whole = Box(0, 0, *page.get_size()).scaled(scale_of(page))
    return [word for word in _words(kept, Placer(page), scale_of(page)) if whole.holds(word.box)]


def _letters(text_page: pdfium.PdfTextPage) -> Iterator[_Letter | None]:
    """`None` stands for a space."""
    handle = text_page.raw
    left, right, bottom, top, x, y = (ctypes.c_double() for _ in range(6))
    runs: dict[int, _Run] = {}
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        text = _HYPHENS.get(code) or _SYMBOLS.get(code) or chr(min(code, 0x10FFFF))
        owner = raw.FPDFText_GetTextObject(handle, index)
        if text.isspace() or text < " " or not owner:
            yield None
            continue
        if (address := ctypes.addressof(owner.contents)) not in runs:
            runs[address] = _run(handle, index, owner)
        raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        box = Box(left.value, bottom.value, right.value, top.value)
        yield _Letter(text, box, (x.value, y.value), runs[address])


def _run(text_page: Any, index: int, handle: Any) -> _Run:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFText_GetFillColor(text_page, index, *channels)
    *colour, alpha = (channel.value for channel in channels)
    return _Run(
        handle,
        degrees=round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5 % 360,
        size=abs(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d),
        style=f"{font.value.decode('latin-1').rpartition('+')[2]} {colour}",
        is_visible=raw.FPDFTextObj_GetTextRenderMode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        is_pale=(255 - sum(colour) / 3) * alpha / 255 < 130,
    )


def _words(letters: list[_Letter | None], placer: Placer, scale: float) -> Iterator[Word]:
    texts: list[str] = []
    boxes: list[Box] = []
    base = size = 0.0
    style = ""
    for letter in (*letters, None):
        if letter:
            box, baseline = placer.box(*letter.box), placer.point(*letter.origin)[1]
            own_size = max(letter.run.size * scale, box.height)
        if boxes and (
            not letter
            or abs(baseline - base) > 0.7 * size
            or not -size < box.left - boxes[-1].right < 0.7 * size
        ):
            # Characters beyond U+FFFF can come as two halves.
            text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield Word(text, around(boxes), style=style)
            texts, boxes = [], []
        if not letter:
            continue
        if not boxes:
            base, size, style = baseline, own_size, letter.run.style
        # Flattened, "10⁹/L" would read "109/L".
        is_raised = base - baseline > 0.2 * size and own_size < 0.95 * size
        texts.append(letter.text.translate(_RAISED) if is_raised else letter.text)
        # As high as a capital, so that a dash or a dot sits in its line like any word.
        top = min(box.top, baseline - 0.7 * own_size)
        boxes.append(Box(box.left, top, box.right, max(box.bottom, baseline)))

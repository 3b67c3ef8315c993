"""Telling ink from ground in an image, and figures from writing."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageStat
from scipy import ndimage

from examinee.ocr.options import find_labels
from examinee.ocr.words import Box, Word, located, text_height, text_of

_INK = 60
_EDGE, _STRONG_EDGE = 14, 45


def numbered(mask: np.ndarray) -> np.ndarray:
    """Each connected part of `mask` filled with a number of its own, from 1."""
    parts = np.empty(mask.shape, dtype=np.int32)
    ndimage.label(mask, np.ones((3,) * mask.ndim, dtype=bool), output=parts)
    return parts


def blots(mask: np.ndarray) -> list[Box]:
    """The box of each connected part of `mask`."""
    parts = ndimage.find_objects(numbered(mask))
    return [Box(across.start, down.start, across.stop, down.stop) for down, across in parts]


def letter_height(flat: Image.Image) -> float | None:
    """The usual height of a letter in a flattened image, in pixels."""
    heights = [
        box.height
        for box in blots(np.asarray(flat) < 255 - _INK)
        if box.height >= 5 and 0.3 < box.width / box.height < 3
    ]
    return float(np.median(heights)) if heights else None


def skew(flat: Image.Image) -> float:
    """The anticlockwise turn, of up to 5 degrees, that makes the lines of writing level."""
    rows, columns = np.nonzero(np.asarray(flat.reduce(2)) < 255 - _INK)
    if not len(rows):
        return 0
    step = 1 + len(rows) // 20_000
    rows, columns = rows[::step], columns[::step]

    def sharpness(degrees: float) -> int:
        levelled = np.round(rows - columns * np.tan(np.radians(degrees))).astype(int)
        return int(np.square(np.bincount(levelled - levelled.min())).sum())

    rough = max(range(-48, 49, 4), key=lambda tenths: sharpness(tenths / 10))
    best = max((tenths / 10 for tenths in range(rough - 3, rough + 4)), key=sharpness)
    return best if sharpness(best) > 1.03 * sharpness(0) else 0


def turned(image: Image.Image, degrees: float) -> Image.Image:
    """Turned anticlockwise, with any new corners in the colour of the ground."""
    if not degrees:
        return image
    ground = tuple(ImageStat.Stat(image).median)
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=ground)


def columns(flat: Image.Image, height: float) -> list[Image.Image]:
    """A copy of a flattened page for each column, with the others blank.

    Tesseract would join lines across columns. No word is cut, so a needless split does no harm.
    """
    pixels = np.array(flat)
    step = max(1, int(height // 6))
    inked = np.asarray(flat.reduce(step)) < 255 - _INK
    # Ruled lines would join the columns, and be read as letters.
    ruled = runs(inked, int(8 * height / step), axis=0)
    phrases = ndimage.maximum_filter1d(inked & ~ruled, int(1.5 * height / step) + 1, axis=1)
    cover = phrases.sum(axis=0)
    share = np.cumsum(cover) / max(cover.sum(), 1)
    empty = (cover < 0.15 * np.percentile(cover, 80)) & (share > 0.15) & (share < 0.93)
    gutters = [
        across.start + cover[across].size - 1 - int(cover[across][::-1].argmin())
        for (across,) in ndimage.find_objects(numbered(empty))
    ][:3]
    if not gutters:
        return [flat]
    parts = numbered(ndimage.maximum_filter(phrases, 3))
    starts = [across.start + 2 for _, across in ndimage.find_objects(parts)]
    column = np.array([-1, *np.searchsorted(gutters, starts)], dtype=np.int8)[parts]
    column = column.repeat(step, 0).repeat(step, 1)[: flat.height, : flat.width]
    return [
        Image.fromarray(np.where(column == number, pixels, np.uint8(255)))
        for number in range(len(gutters) + 1)
    ]


def find_figures(image: Image.Image, lines: Sequence[Sequence[Word]]) -> list[Box]:
    """Whatever is drawn, is some lines high and wide, and is no frame, table or watermark."""
    sure = [word for line in lines for word in line if is_writing(word)]
    height = text_height(sure)
    # Tesseract makes tall words of a picture.
    sure = [word for word in sure if word.box.height < 2 * height or word.confidence > 90]
    step = max(1, int(height // 8))
    grey = np.asarray(image.convert("L").reduce(step))
    edges = ndimage.maximum_filter(grey, 3) - ndimage.minimum_filter(grey, 3)
    for word in sure:
        edges[word.box.grown(height / 4, height / 4).scaled(1 / step).pixels()] = 0
    labels = label_boxes(lines)
    figures: list[Box] = []
    # A picture that touches a watermark parts from it at the higher level.
    for level in (_EDGE, _STRONG_EDGE):
        for blot in blots(ndimage.maximum_filter(edges > level, 3)):
            box = blot.scaled(step)
            is_small = min(box.width, box.height) < 2.8 * height or box.area < 14 * height**2
            if is_small or any(figure.holds(box) for figure in figures):
                continue
            written = sum(word.box.area for word in sure if box.holds(word.box)) / box.area
            framed = sum(map(box.holds, labels))
            if _is_picture(edges[blot.pixels()], written, framed, int(height / step)):
                figures.append(box)
    return figures


def label_boxes(lines: Sequence[Sequence[Word]]) -> list[Box]:
    """Where labels such as `b.` stand at the start of a line."""
    labels = find_labels(text_of(lines))
    starts = {label.start for label in labels if label.leads_line and label.style != "bare"}
    return [word.box for at, word in located(lines) if at in starts and is_writing(word)]


def _is_picture(edges: np.ndarray, written: float, labels: int, height: int) -> bool:
    drawn = edges > _EDGE
    if drawn.mean() > 0.4 and written < 0.15:
        return True
    if labels or written > 0.15:
        return False
    curved = drawn & ~runs(drawn, 2 * height, axis=0) & ~runs(drawn, 2 * height, axis=1)
    is_ruled = written > 0.02 and curved.sum() < 0.15 * drawn.sum()
    is_faint = np.percentile(edges[drawn], 90) < _INK
    return not is_ruled and not is_faint


def runs(mask: np.ndarray, length: int, axis: int) -> np.ndarray:
    """The parts of `mask` that run straight for at least `length` pixels."""
    cores = ndimage.minimum_filter1d(mask, length | 1, axis=axis, mode="constant")
    return ndimage.maximum_filter1d(cores, length | 1, axis=axis)


def is_writing(word: Word) -> bool:
    return word.confidence > 75 or (word.confidence > 30 and len(word.text) > 3)

"""Telling ink from ground in an image, and figures from writing."""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy import ndimage

from examinee.ocr.options import find_options
from examinee.ocr.words import Box, Word, located, text_height, text_of

_INK = 60
_EDGE = 14
_TOUCHING = np.ones((3, 3), dtype=bool)


def flattened(image: Image.Image) -> Image.Image:
    """Dark ink on white, whatever the ground: dark mode, a coloured banner or uneven light."""
    grey = image.convert("L")
    coarse = grey.reduce(max(4, grey.width // 160))
    ground = Image.fromarray(ndimage.median_filter(np.asarray(coarse), size=9))
    ground = ground.resize(grey.size, Image.Resampling.NEAREST)
    contrast = np.abs(np.asarray(grey, dtype=np.int16) - np.asarray(ground))
    return Image.fromarray((255 - contrast).astype(np.uint8))


def blots(mask: np.ndarray) -> list[Box]:
    """The box of each connected part of `mask`."""
    parts = ndimage.find_objects(ndimage.label(mask, _TOUCHING)[0])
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
    step = 1 + len(rows) // 50_000
    rows, columns = rows[::step], columns[::step]

    def sharpness(degrees: float) -> int:
        levelled = np.round(rows - columns * np.tan(np.radians(degrees))).astype(int)
        return int(np.square(np.bincount(levelled - levelled.min())).sum())

    best = max((tenths / 10 for tenths in range(-50, 51)), key=sharpness)
    return best if sharpness(best) > 1.03 * sharpness(0) else 0


def turned(image: Image.Image, degrees: float) -> Image.Image:
    """Turned anticlockwise, with any new corners in the colour of the ground."""
    if not degrees:
        return image
    ground = tuple(int(value) for value in np.median(np.asarray(image)[::9, ::9], axis=(0, 1)))
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=ground)


def find_figures(image: Image.Image, lines: Sequence[Sequence[Word]]) -> list[Box]:
    """Whatever is drawn, is some lines high and wide, and is not a frame round the writing."""
    sure = [word for line in lines for word in line if _is_writing(word)]
    height = text_height(sure)
    step = max(1, int(height // 10))
    grey = np.asarray(image.convert("L").reduce(step))
    edges = ndimage.maximum_filter(grey, 3) - ndimage.minimum_filter(grey, 3) > _EDGE
    for word in sure:
        edges[word.box.grown(height / 4, height / 4).scaled(1 / step).pixels()] = False
    starts = {label.start for label in find_options(text_of(lines)).labels}
    labels = [word.box for position, word in located(lines) if position in starts]
    figures = []
    for blot in blots(ndimage.maximum_filter(edges, 3)):
        box = blot.scaled(step)
        if min(box.width, box.height) < 2.8 * height or box.area < 14 * height**2:
            continue
        written = sum(word.box.area for word in sure if box.holds(word.box))
        inside = edges[blot.grown(-height / step / 2, -height / step / 2).pixels()]
        is_frame = written and (inside.mean() < 0.004 or written > 0.15 * box.area)
        if not is_frame and not any(map(box.holds, labels)):
            figures.append(box)
    return figures


def _is_writing(word: Word) -> bool:
    return word.confidence > 75 or (word.confidence > 30 and len(word.text) > 3)

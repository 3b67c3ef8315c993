"""Turning writing of any colour, on any ground, into black on white."""

import numpy as np
from PIL import Image
from scipy import ndimage

from examinee.ocr.ink import numbered

# Differences of grey. Grain would be read as dots and commas, and a watermark as letters.
_GRAIN = 28
_PALEST_INK = 80
_EVEN = 12
_THINNEST_BANNER = 14


def flattened(grey: Image.Image) -> Image.Image:
    """Dark ink on white, whatever the ground: dark mode, a coloured banner or uneven light."""
    pixels = _without_banners(grey)
    coarse = Image.fromarray(pixels).reduce(max(4, grey.width // 160))
    ground = Image.fromarray(ndimage.median_filter(np.asarray(coarse), size=9))
    ground = ground.resize(grey.size, Image.Resampling.NEAREST)
    contrast = np.abs(pixels.astype(np.int16) - np.asarray(ground))
    return Image.fromarray((255 - contrast).astype(np.uint8))


def evenly_inked(flat: Image.Image, letter_height: float) -> Image.Image:
    """Pale writing made as dark as the rest, since Tesseract has one threshold for an image."""
    ink = np.maximum(255 - np.asarray(flat), _GRAIN) - _GRAIN
    step = max(2, int(letter_height / 2))
    peaks = np.maximum.reduceat(ink, range(0, flat.height, step), axis=0)
    peaks = np.maximum.reduceat(peaks, range(0, flat.width, step), axis=1)
    peaks = np.maximum(ndimage.maximum_filter(peaks, (3, 5)), _PALEST_INK - _GRAIN)
    full = peaks.repeat(step, 0).repeat(step, 1)[: flat.height, : flat.width]
    return Image.fromarray((255 - ink.astype(np.uint16) * 255 // full).astype(np.uint8))


def _without_banners(grey: Image.Image) -> np.ndarray:
    """Each filled bar or button is given the page's ground, and keeps its writing."""
    pixels, small = np.array(grey), np.asarray(grey.reduce(2), dtype=np.int16)
    page = int(np.median(small[::4, ::4]))
    for down, across in ndimage.find_objects(numbered(np.abs(small - page) > _GRAIN)):
        height, width = 2 * (down.stop - down.start), 2 * (across.stop - across.start)
        if height < _THINNEST_BANNER or width < 2 * height:
            continue
        top, left = max(0, 2 * down.start - 2), max(0, 2 * across.start - 2)
        patch = pixels[top : 2 * down.stop + 2, left : 2 * across.stop + 2]
        fill = int(np.median(small[down, across]))
        contrast = np.abs(patch.astype(np.int16) - fill)
        filled = contrast < _EVEN
        if abs(fill - page) <= _GRAIN or filled.sum() < 0.55 * height * width:
            continue
        # What the fill does not surround is its rim, or the page beyond a rounded corner.
        writing = np.where(ndimage.binary_fill_holes(filled), contrast, 0)
        patch[:] = np.clip(page - writing if page > 127 else page + writing, 0, 255)
    return pixels

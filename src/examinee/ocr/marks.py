"""Seeing that one option stands out from the rest: coloured, highlighted, bold or ticked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from examinee.keys import LETTERS
from examinee.ocr.ink import blots, runs
from examinee.ocr.options import find_options, line_start
from examinee.ocr.words import Box, Word, around, located, text_of

# Dirt, odd letters or a Latin name can look like these, so one sighting proves little.
_NOISY = ("bold", "underlined", "ticked by hand", "in italics")
# How far from an option a tick is looked for, in lines.
_REACH = 3
_STRAY_INK = 80


class Mark(NamedTuple):
    letters: str
    """The options that stand out; empty if they differ but none is the odd one."""
    how: str

    @property
    def is_clear(self) -> bool:
        return self.how not in _NOISY


class _Look(NamedTuple):
    ground: np.ndarray
    ink: np.ndarray
    stroke: float
    beside: float
    under: float


def option_rows(
    lines: Sequence[Sequence[Word]], pattern: str | None = None
) -> dict[str, list[Word]]:
    """The words of each option, label first, as far as the end of its first line."""
    text = text_of(lines)
    labels = find_options(text, pattern).labels
    words = located(lines)
    rows = {}
    starts = [line_start(text, label) for label in labels]
    for label, start, following in zip(labels, starts, [*starts[1:], len(text)], strict=False):
        # A label can stand on a line of its own, above its text.
        end = min((text + "\n\n").index("\n", label.end + 1), following)
        row = [word for at, word in words if start < at + len(word.text) and at < end]
        rows[LETTERS[label.place]] = row
    return rows


def telling(marks: Sequence[Mark | None], keys: Sequence[str]) -> list[bool]:
    """Whether each mark gives its question's key away.

    A noisy kind of mark must find the key in two questions at least, and far more often than not.
    """
    hits = [
        bool(mark and set(mark.letters) & set(key)) for mark, key in zip(marks, keys, strict=True)
    ]
    tally = Counter((mark.how, hit) for mark, hit in zip(marks, hits, strict=True) if mark)
    return [
        bool(
            mark
            and hit
            and (mark.is_clear or tally[mark.how, True] > 1 + 2 * tally[mark.how, False])
        )
        for mark, hit in zip(marks, hits, strict=True)
    ]


def find_mark(
    image: Image.Image, rows: Mapping[str, list[Word]], others: Sequence[Box]
) -> Mark | None:
    """How some option differs from the rest in `image`. `others` are its words and figures."""
    boxes = [around(word.box for word in row) for row in rows.values()]
    height = float(np.median([box.height for box in boxes]))
    pixels = _without_table_rules(image, around(boxes), height)
    looks = [_look(pixels, row, height, others) for row in rows.values()]
    for how, (least, values) in _measures(looks).items():
        distances = np.abs(values[:, None] - values[None]).max(axis=2)
        alike = (distances < least).sum(axis=1)
        if how in _NOISY:
            top, second, *_, lowest = np.sort(values[:, 0])[::-1] if len(rows) > 2 else (0, 0, 0)
            if top - second >= max(least, 1.5 * (second - lowest)):
                return Mark(list(rows)[int(values.argmax())], how)
        elif alike.min() < len(rows):
            alone = [letter for letter, count in zip(rows, alike, strict=True) if count == 1]
            return Mark("".join(alone) if alike.max() > 1 else "", how)
    return None


def _without_table_rules(image: Image.Image, options: Box, height: float) -> np.ndarray:
    """A rule near one option would pass for a mark. An underline stays within the options."""
    pixels = np.array(image)
    reach = options.grown(_REACH * height, 2 * height).pixels()
    near, options = pixels[reach], options.moved(-reach[1].start, -reach[0].start)
    if not near.size:
        return pixels
    ground = np.median(near[::4, ::4], axis=(0, 1)).astype(np.int16)
    inked = np.abs(near - ground).max(axis=2) > _STRAY_INK / 2
    thin = 0.25 * height

    def overhangs(rule: Box) -> bool:
        ends = (options.left - rule.left, rule.right - options.right)
        return min(ends) > 0.15 * height or max(ends) > height

    across = blots(runs(inked, int(0.9 * options.width), axis=1))
    rules = [rule for rule in across if rule.height < thin and overhangs(rule)]
    rules += [rule for rule in blots(runs(inked, int(2.5 * height), axis=0)) if rule.width < thin]
    for rule in rules:
        near[rule.grown(1, 1).pixels()] = ground
    return pixels


def _measures(looks: Sequence[_Look]) -> dict[str, tuple[float, np.ndarray]]:
    """For each kind of mark, the least difference that shows it and each option's values."""
    grounds, inks, strokes, besides, unders = map(np.array, zip(*looks, strict=True))
    return {
        "highlighted": (14, _tints(grounds, 0.5)),
        "coloured": (40, _tints(inks, 0.35)),
        "bold": (0.17, np.log(strokes)[:, None]),
        "ticked by hand": (0.06, besides[:, None]),
        "underlined": (0.5, unders[:, None]),
    }


def _tints(colours: np.ndarray, weight: float) -> np.ndarray:
    """Hue counts in full and lightness in part, since striped rows and blur change lightness."""
    lightness = colours.mean(axis=1, keepdims=True)
    return np.hstack([colours - lightness, weight * lightness])


def _look(pixels: np.ndarray, row: list[Word], height: float, others: Sequence[Box]) -> _Look:
    box = around(word.box for word in row)
    patch = pixels[box.grown(2, 2).pixels()].astype(float)
    if not patch.size:
        return _Look(np.zeros(3), np.zeros(3), 1, 0, 0)
    # From the rim, since heavy type can cover most of the inside.
    ground = np.median(np.concatenate([patch[0], patch[-1]]), axis=0)
    contrast = np.abs(patch - ground).max(axis=2)
    full = max(float(np.percentile(contrast, 98)), 1)
    # Summed over all the pixels, the coloured fringes of a screen's type cancel out.
    shift = (patch - ground).sum(axis=(0, 1))
    ink = ground + shift * full / max(np.abs(shift).max(), 1)
    # Area over outline is the width of a stroke, whichever the letters.
    cover = (contrast / full).clip(0, 1)
    outline = np.hypot(*np.gradient(cover)).sum() if min(cover.shape) > 1 else 0
    stroke = (cover.sum() + 1) / (outline + 1)

    reach = box.grown(_REACH * height, 0.3 * height)
    near = np.abs(pixels[reach.pixels()] - ground).max(axis=2) > _STRAY_INK
    rules = blots(runs(near[-int(0.7 * height) :], int(2 * height), axis=1))
    under = any(
        rule.height < 0.25 * height and 0.5 < rule.width / box.width < 1.2 for rule in rules
    )
    rows, columns = reach.pixels()
    for other in (*others, box):
        shifted = other.moved(-columns.start, -rows.start)
        near[shifted.grown(0.2 * height, 0.2 * height).pixels()] = False
    # Frames and table rules run right across, and are no tick.
    near[near.mean(axis=1) > 0.8] = False
    near[:, near.mean(axis=0) > 0.9] = False
    return _Look(ground, ink, stroke, near.sum() / height**2, float(under))

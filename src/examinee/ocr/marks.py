"""Seeing that one option stands out from the rest: coloured, highlighted, bold or ticked."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from examinee.keys import LETTERS
from examinee.ocr.options import find_options
from examinee.ocr.words import Box, Word, around, located, text_of


def option_rows(
    lines: Sequence[Sequence[Word]], pattern: str | None = None
) -> dict[str, list[Word]]:
    """The words of each option, label first, as far as the end of its first line."""
    text = text_of(lines)
    labels = find_options(text, pattern).labels
    words = located(lines)
    rows = {}
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        line_end = (text + "\n").index("\n", label.end)
        end = min(line_end, following.start) if following else line_end
        row = [word for at, word in words if label.start < at + len(word.text) and at < end]
        rows[LETTERS[label.place]] = row
    return rows


def marked_option(image: Image.Image, rows: dict[str, list[Word]]) -> tuple[str, str] | None:
    return None

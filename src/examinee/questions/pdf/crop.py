"""Making one image of a question from its lines, over any number of columns and pages."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from examinee.ocr.words import Box, Word, around, text_height
from examinee.questions.pdf.document import Document, Page
from examinee.questions.pdf.rows import Line, Panel

_PADDING = 5
_MARGIN = 16
_SPACING = 6
# Room beside the options in which a tick could stand.
_BESIDE = 70
_FAINT = 20

Colour = tuple[int, ...]


class Cropper:
    def __init__(self, document: Document, pages: Sequence[Page], lines: Sequence[Line]) -> None:
        self._document = document
        self._pages = pages
        self._lines: dict[int, list[Line]] = defaultdict(list)
        for line in lines:
            self._lines[line.panel.page].append(line)

    def image(self, lines: Sequence[Line], typeset: Mapping[str, str] | None = None) -> Image.Image:
        """Show `lines` and nothing else of the paper, with any options set in plain type below."""
        strips = [self._strip(panel, list(group)) for panel, group in groupby(lines, _panel)]
        if typeset:
            height = text_height(word for line in lines for word in line.words)
            strips.append(_typeset(typeset, max(strip.width for strip in strips), height))
        return _stacked(strips)

    def with_places(self, lines: Sequence[Line]) -> tuple[Image.Image, list[list[Word]], list[Box]]:
        """The lines as printed, their words' places there, and those of everything else known."""
        strips, moved, others, top = [], [], [], _MARGIN
        for panel, group in groupby(lines, _panel):
            own = list(group)
            source = self._document.render(self._pages[panel.page - 1])
            region = around(line.box for line in own).grown(_BESIDE, 2 * _PADDING)
            region = region.within(Box(0, 0, *source.size))
            strips.append(source.crop(region.whole()))
            across, down = _MARGIN - region.whole()[0], top - region.whole()[1]
            moved += [
                [w._replace(box=w.box.moved(across, down)) for w in line.words] for line in own
            ]
            others += [
                box.moved(across, down)
                for line in self._lines[panel.page]
                for box in [word.box for word in line.words] or [line.box]
                if box.within(region).area > 0 and (line.words or is_figure(line))
            ]
            top += strips[-1].height + _SPACING
        return _stacked(strips), moved, others

    def _strip(self, panel: Panel, lines: list[Line]) -> Image.Image:
        source = self._document.render(self._pages[panel.page - 1])
        held = around(line.box for line in lines)
        region = Box(panel.box.left, held.top, panel.box.right, held.bottom)
        region = region.grown(_PADDING, _PADDING).within(Box(0, 0, *source.size))
        original = source.crop(region.whole())
        strip, ground = original.copy(), _ground(source)

        def local(box: Box) -> tuple[int, int, int, int]:
            return box.moved(-region.whole()[0], -region.whole()[1]).whole()

        own = {word.box for line in lines for word in line.words}
        # Right across and with room, which takes a tick or a highlight too.
        cleared = {
            line: line.box.grown(region.width, line.box.height / 2)
            if line.words
            else line.box.grown(2, 3)
            for line in self._lines[panel.page]
            if line not in lines and line.box.grown(0, _PADDING).within(region).area > 0
        }
        foreign = list(cleared)
        for box in cleared.values():
            strip.paste(ground, local(box))
        for line in lines if foreign else ():
            kept = local(line.box.grown(2, 2))
            strip.paste(original.crop(kept), kept)
            # What was left of a table's rule would look like an underline.
            for y in _ruled_rows(original, kept, ground):
                strip.paste(original.crop((0, y, original.width, y + 1)), (0, y))
        for word in (word for line in foreign for word in line.words if word.box not in own):
            if not any(box[:2] == word.box[:2] for box in own):
                strip.paste(ground, local(word.box.grown(1, 0)))
        return strip


def is_figure(line: Line) -> bool:
    """Smaller pictures are formulas, bullets or ticks."""
    return not line.words and min(line.box.width, line.box.height) > 45


def _ruled_rows(image: Image.Image, box: tuple[int, int, int, int], ground: Colour) -> list[int]:
    """The rows of pixels, near the top or bottom of `box`, that are inked right across it."""
    _, top, _, bottom = box
    inked = np.abs(np.asarray(image.crop(box), dtype=int) - ground).max(axis=2) > _FAINT
    rows = top + np.flatnonzero(inked.all(axis=1))
    return [y for y in rows.tolist() if min(y - top, bottom - 1 - y) < _PADDING]


def _panel(line: Line) -> Panel:
    return line.panel


def _ground(image: Image.Image) -> Colour:
    sample = np.asarray(image.resize((40, 40), Image.Resampling.NEAREST))
    border = np.concatenate([sample[1], sample[-2], sample[:, 1], sample[:, -2]])
    return tuple(int(value) for value in np.median(border, axis=0))


def _stacked(strips: list[Image.Image]) -> Image.Image:
    width = max(strip.width for strip in strips) + 2 * _MARGIN
    height = sum(strip.height + _SPACING for strip in strips) - _SPACING + 2 * _MARGIN
    image = Image.new("RGB", (width, height), _ground(strips[0]))
    top = _MARGIN
    for strip in strips:
        image.paste(strip, (_MARGIN, top))
        top += strip.height + _SPACING
    return image


def _typeset(options: Mapping[str, str], width: int, height: float) -> Image.Image:
    """Drawn by the chart library, which brings its own font and so draws alike on any machine."""
    import vl_convert

    size = round(1.3 * height)
    width = max(width, 24 * size)
    rows = [
        (size * 1.5 if number else 0, row)
        for letter, text in options.items()
        # Chinese and Japanese characters are twice as wide.
        for number, row in enumerate(
            textwrap.wrap(
                f"{letter}. {text}",
                int(width / size / (1.1 if max(text, default="") > "\u3000" else 0.72)),
            )
        )
    ]
    body = "".join(
        f'<text x="{_PADDING + indent}" y="{(number + 0.9) * 1.4 * size}">{escape(row)}</text>'
        for number, (indent, row) in enumerate(rows)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{round((len(rows) + 0.3) * 1.4 * size)}" font-family="Liberation Sans" '
        f'font-size="{size}"><rect width="100%" height="100%" fill="white"/>{body}</svg>'
    )
    return Image.open(io.BytesIO(vl_convert.svg_to_png(svg))).convert("RGB")

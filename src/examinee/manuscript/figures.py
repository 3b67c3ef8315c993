"""Every figure as a numbered SVG at the journal's width."""

import re
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import vl_convert

from examinee.job import note
from examinee.manuscript.blocks import Picture
from examinee.manuscript.convert import MM_PER_INCH, POINTS_PER_INCH
from examinee.manuscript.word.text import legal
from examinee.report.figures import Figure
from examinee.report.figures.plots.lettering import SMALL
from examinee.report.words import listed

# These go in the main text, and the rest in the supplement.
MAIN = ("accuracy", "differences", "accuracy_by_year", "stability", "rasch_abilities", "similarity")
_PIXELS_PER_INCH = 96
_SMALLEST_POINTS = 5
_FRAME = re.compile(r'width="([\d.]+)" height="([\d.]+)" viewBox="[^"]*"')


def export(
    figures: Iterable[Figure], folder: Path, width_mm: float, convert: Callable[[Path], None]
) -> dict[str, Picture]:
    """By name, numbered in the order given. The folder then holds nothing else."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    pictures, counts, cramped = {}, {"": 0, "S": 0}, []
    for figure in figures:
        series = "" if figure.name in MAIN else "S"
        counts[series] += 1
        number = f"{series}{counts[series]}"
        svg, smallest_points = _draw(figure, width_mm)
        file = folder / f"figure-{number}-{figure.name}.svg"
        file.write_text(svg, encoding="utf-8")
        convert(file)
        pictures[figure.name] = Picture(
            f"Figure {number}", figure.title, figure.caption, figure.alt, file.with_suffix(".png")
        )
        if smallest_points < _SMALLEST_POINTS:
            cramped.append(number)
    if cramped:
        note(
            f"At {width_mm:g} mm, text is under {_SMALLEST_POINTS} points in the manuscript's "
            f"figure {listed(cramped)}. Raise manuscript.figure_width_mm to make it larger."
        )
    return pictures


def _draw(figure: Figure, width_mm: float) -> tuple[str, float]:
    """The SVG, and the size of its smallest text. A narrow chart is centred and not enlarged."""
    pixels = round(width_mm / MM_PER_INCH * _PIXELS_PER_INCH)
    svg = vl_convert.vegalite_to_svg(_drawable(figure.spec(pixels)))
    frame = _FRAME.search(svg)
    assert frame
    drawn, height = map(float, frame.groups())
    width = max(drawn, pixels)
    sized = (
        f'width="{width_mm:g}mm" height="{width_mm * height / width:.2f}mm" '
        f'viewBox="{(drawn - width) / 2:g} 0 {width:g} {height:g}"'
    )
    points = SMALL * width_mm / MM_PER_INCH * POINTS_PER_INCH / width
    return _FRAME.sub(sized, svg, count=1), points


def _drawable(spec: Any) -> Any:
    """A control character in a label aborts vl-convert, and Python with it."""
    if isinstance(spec, dict):
        return {key: _drawable(value) for key, value in spec.items()}
    if isinstance(spec, list | tuple):
        return list(map(_drawable, spec))
    return legal(spec) if isinstance(spec, str) else spec

"""The exam's figures. Each is drawn in black on a white panel of `SIZE`."""

import math
from collections.abc import Callable

from PIL import ImageFont
from PIL.ImageDraw import ImageDraw

SIZE = (900, 260)


def rhythm_strip(pen: ImageDraw) -> None:
    """Regular P waves; the PR interval lengthens until every fourth beat is dropped."""
    per_second, baseline = 125, 165
    for x in range(0, SIZE[0], per_second // 5):
        pen.line([(x, 30), (x, 230)], fill=215)
    for y in range(30, 231, per_second // 5):
        pen.line([(0, y), (SIZE[0], y)], fill=215)

    waves = []  # (centre in seconds, height in pixels, width in seconds)
    for beat, pr_interval in enumerate([0.17, 0.29, 0.36, None] * 2):
        p_wave = 0.25 + 0.9 * beat
        waves.append((p_wave, 15, 0.035))
        if pr_interval:
            r_wave = p_wave + pr_interval
            waves += [(r_wave, 110, 0.014), (r_wave + 0.03, -28, 0.014), (r_wave + 0.26, 28, 0.06)]

    def height(time: float) -> float:
        return sum(tall * math.exp(-(((time - at) / wide) ** 2)) for at, tall, wide in waves)

    xs = [step / 4 for step in range(4 * SIZE[0])]
    pen.line([(x, baseline - height(x / per_second)) for x in xs], fill=0, width=2)


def pedigree(pen: ImageDraw) -> None:
    """Affected mothers pass the trait to every child, and an affected father to none."""
    rows = (30, 125, 220)
    # Generation, the parents' places, the children's places.
    families = [
        (0, (400, 500), (280, 450, 620)),
        (1, (180, 280), (150, 230, 310)),
        (1, (620, 720), (590, 670, 750)),
    ]
    for generation, (left, right), children in families:
        y, middle = rows[generation], (left + right) // 2
        pen.line([(left, y), (right, y)], fill=0, width=3)
        pen.line([(middle, y), (middle, y + 50)], fill=0, width=3)
        pen.line([(children[0], y + 50), (children[-1], y + 50)], fill=0, width=3)
        for x in children:
            pen.line([(x, y + 50), (x, rows[generation + 1])], fill=0, width=3)

    # M is male and F female; capitals are affected.
    people = [
        {400: "m", 500: "F"},
        {180: "m", 280: "F", 450: "M", 620: "M", 720: "f"},
        {150: "M", 230: "F", 310: "F", 590: "f", 670: "m", 750: "f"},
    ]
    for y, generation_row in zip(rows, people, strict=True):
        for x, person in generation_row.items():
            symbol = pen.rectangle if person in "Mm" else pen.ellipse
            shade = 0 if person.isupper() else 255
            symbol((x - 20, y - 20, x + 20, y + 20), fill=shade, outline=0, width=3)


def dose_response(pen: ImageDraw) -> None:
    """A parallel shift to the right, with the same maximum."""
    left, right, floor = 200, 780, 215
    font = ImageFont.load_default(22)
    pen.line([(left, 10), (left, floor), (right, floor)], fill=0, width=3)
    pen.text(((left + right) / 2, floor + 12), "Log dose of agonist", 0, font, anchor="mt")
    pen.text((left - 14, 110), "Response", 0, font, anchor="rm")

    def curve(half: int) -> list[tuple[int, float]]:
        return [(x, floor - 185 / (1 + math.exp((half - x) / 32))) for x in range(left, right)]

    pen.line(curve(390), fill=0, width=3)
    shifted = curve(560)
    for start in range(0, len(shifted), 16):
        pen.line(shifted[start : start + 9], fill=0, width=3)


FIGURES: dict[str, Callable[[ImageDraw], None]] = {
    figure.__name__: figure for figure in (rhythm_strip, pedigree, dose_response)
}

"""Draws images/<year>/<question>.png and writes key.csv, both from questions.toml."""

import csv
import textwrap
import tomllib
from pathlib import Path
from typing import Any

from figures import FIGURES, SIZE
from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(__file__).parent
MARGIN = 30
LINE = 40
FONT = ImageFont.load_default(27)


def draw_question(number: int, question: dict[str, Any]) -> Image.Image:
    stem = textwrap.wrap(f"{number}. {question['stem']}", 56)
    options = [f"({a}) {text}" for a, text in zip("ABCD", question["options"], strict=True)]
    blocks = [_text_block(stem), _text_block(options)]
    if "figure" in question:
        panel = Image.new("L", SIZE, 255)
        FIGURES[question["figure"]](ImageDraw.Draw(panel))
        blocks.insert(1, panel)

    height = sum(block.height + MARGIN // 2 for block in blocks) + MARGIN
    page = Image.new("L", (SIZE[0] + 2 * MARGIN, height), 255)
    top = MARGIN
    for block in blocks:
        page.paste(block, (MARGIN, top))
        top += block.height + MARGIN // 2
    return page


def _text_block(lines: list[str]) -> Image.Image:
    block = Image.new("L", (SIZE[0], LINE * len(lines)), 255)
    pen = ImageDraw.Draw(block)
    for row, line in enumerate(lines):
        # Pillow's own font has spaces so narrow that OCR joins words.
        pen.text((0, row * LINE), line.replace(" ", "  "), 0, FONT)
    return block


def main() -> None:
    exam = tomllib.loads((FOLDER / "questions.toml").read_text(encoding="utf-8"))
    key = [["year", "question", "key", "topic"]]
    for year, questions in exam.items():
        folder = FOLDER / "images" / year
        folder.mkdir(parents=True, exist_ok=True)
        for number, question in enumerate(questions, 1):
            # Sixteen greys halve the size and look the same.
            image = draw_question(number, question).quantize(16)
            image.save(folder / f"{number}.png", optimize=True)
            key.append([year, str(number), question["key"], question["topic"]])
    with (FOLDER / "key.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(key)


if __name__ == "__main__":
    main()

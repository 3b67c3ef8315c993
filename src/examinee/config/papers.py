"""Reading PDF papers and question images."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from examinee.config.base import Label, OneOrMany, Settings


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise ValueError(f"this is not a regular expression: {error}.") from None


def _valid(pattern: str) -> str:
    if _compiled(pattern).match(""):
        raise ValueError("this pattern matches every line.")
    return pattern


def _captures(pattern: str) -> str:
    if not _compiled(pattern).groups:
        raise ValueError(r"put brackets round the number or letter, as in 'Item (\d+):'.")
    return pattern


Pattern = Annotated[str, Field(max_length=1000), AfterValidator(_valid)]
Capturing = Annotated[Pattern, AfterValidator(_captures)]


class PaperPatterns(Settings):
    """Regular expressions for a PDF whose layout is not recognised."""

    question: Capturing | None = None
    """Matches the label that starts a question's line, with the number in brackets."""
    option: Capturing | None = None
    """Matches an option's label, with its letter or number in brackets."""
    answer: Pattern | None = None
    """Matches a further label for the printed answer, with the answer in brackets or after it."""
    subject: Pattern | None = None
    """Matches a line that names the subject, with the name in brackets if it is only a part."""
    ignore: Annotated[list[Pattern], OneOrMany] = []
    """Lines that hold any of these are dropped from the text and the image."""


class Ocr(Settings):
    """How question images are turned into text."""

    engine: Literal["tesseract", "mistral"] = "tesseract"
    """Tesseract runs on this machine at no cost. Mistral OCR is a paid service."""
    language: Annotated[str, Field(pattern=r"^\w+(\+\w+)*$", max_length=100)] = "eng"
    """Tesseract's code for the exam's language, such as `spa`, or `jpn+eng` for two."""
    model: Label = "mistral-ocr-2512"
    """The Mistral OCR model. Name a dated version, because `-latest` moves."""
    price_per_1000_pages: float | None = Field(default=None, ge=0)
    """What Mistral OCR costs, in US dollars. Needed for a model whose price is not built in."""
    false_alarms: Annotated[list[Label], OneOrMany] = []
    """Questions, as `2024/7`, that seem to show their answer but do not."""

"""Reading PDF papers and question images."""

from typing import Literal

from examinee.config.base import Settings


class PaperPatterns(Settings):
    """Regular expressions that replace the built-in ones for a PDF."""


class Ocr(Settings):
    """How question images are turned into text."""

    engine: Literal["tesseract", "mistral"] = "tesseract"
    """Tesseract runs on this machine at no cost. Mistral OCR is a paid service."""

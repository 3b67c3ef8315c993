"""What a document is made of. No text is ever parsed, so a user's words stay as they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from examinee.report.grid import Grid


class Open(str):
    """Something that only the author can supply. It is bracketed and highlighted."""

    def __new__(cls, request: str) -> "Open":
        return super().__new__(cls, f"[{request}]")


class Title(NamedTuple):
    text: str
    level: int = 1
    """0 heads the document."""
    page: str = ""
    """Starts a new page, `portrait` or `landscape`."""


@dataclass(frozen=True)
class Paragraph:
    sentences: Iterable[str]
    """Any may be `Open`, and empty ones are skipped."""
    style: str = "Body Text"

    def __post_init__(self) -> None:
        # References are numbered as they are cited, so sentences must be made in reading order.
        object.__setattr__(self, "sentences", [each for each in self.sentences if each])


class Verbatim(NamedTuple):
    text: str


class TableBlock(NamedTuple):
    label: str
    grid: Grid


class Picture(NamedTuple):
    label: str
    title: str
    caption: str
    alt: str
    png: Path


Block = Title | Paragraph | Verbatim | TableBlock | Picture


def ask(request: str) -> Open:
    return Open(f"Author: {request}")


def given(text: str | None, otherwise: str, opening: str = "") -> str:
    """The author's own words as a sentence, or a request for them."""
    if not (words := " ".join((text or "").split())):
        return ask(otherwise)
    stop = "" if words.rstrip("\"'”’").endswith((".", "?", "!", "。")) else "."
    return f"{opening} {words}{stop}".lstrip()

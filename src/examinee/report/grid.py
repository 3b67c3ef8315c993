"""A table as a reader sees it: headings, and rows of formatted text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple


class Heading(NamedTuple):
    text: str
    numeric: bool = True
    group: str = ""
    """A heading above this one, which neighbours may share."""
    meaning: str = ""


@dataclass(frozen=True)
class Grid:
    name: str
    """The published table that its numbers come from."""
    title: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[str]]
    note: str = ""

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The upper row of headings, each with the columns that it spans; empty if none."""
        names = [heading.group for heading in self.headings]
        return [(name, len(list(run))) for name, run in groupby(names)] if any(names) else []

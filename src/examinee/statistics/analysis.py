"""What an analysis is: a function from the study's responses to declared tables."""

from dataclasses import dataclass

from examinee.files.published import Table


class Unsupported(Exception):
    """The design cannot support this analysis. The message is a sentence for the report."""


@dataclass(frozen=True)
class Analysis:
    """`examinee.statistics.<name>.analyse(sittings)` returns its tables' rows, by table name."""

    name: str
    title: str
    tables: tuple[Table, ...]

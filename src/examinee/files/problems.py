"""Gathering everything that is wrong with a study's files, so that one run names it all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.errors import StudyError

_MOST_OF_A_KIND = 10


class SeveralSheetsError(StudyError):
    def __init__(self, path: Path, titles: list[str]) -> None:
        names = ", ".join(f"'{title}'" for title in titles)
        super().__init__(
            f"{path} has several sheets that could be the table: {names}. Name one with 'sheet:', "
            "and list the file once for each sheet that you want."
        )
        self.titles = titles


class Problems(list[str]):
    @contextmanager
    def gathering(self) -> Iterator[None]:
        """A `StudyError` ends the block, and joins the list."""
        try:
            yield
        except StudyError as error:
            self.extend(error.problems)

    def add_rows(self, rows: pd.DataFrame, column: str, describe: Callable[[Any], str]) -> None:
        """One problem for each row, at its `source`. A flood of one kind must not hide the rest."""
        place = f", column '{column}'" if column else ""
        for _, row in rows.head(_MOST_OF_A_KIND).iterrows():
            self.append(f"{row['source']}{place}: {describe(row)}")
        if (more := len(rows) - _MOST_OF_A_KIND) > 0:
            self[-1] += f" ({more:,} more rows have a problem of this kind.)"

    def raise_any(self) -> None:
        if self:
            raise StudyError(*dict.fromkeys(self))


def some(names: Sequence[str]) -> str:
    """A list as a message gives it."""
    more = f" and {len(names) - _MOST_OF_A_KIND:,} more" if len(names) > _MOST_OF_A_KIND else ""
    return ", ".join(names[:_MOST_OF_A_KIND]) + more

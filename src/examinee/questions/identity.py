"""Telling when two files mean the same question."""

import re
from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from examinee.files.cells import caseless

# The year of questions whose source gives none.
DEFAULT_YEAR = "all"

Identity = tuple[str, str]


def loose(label: str) -> str:
    """One spelling for `7`, `007`, `Q7` and `Question 7.`"""
    bare = re.sub(r"^(?:q|ques|question|#)[\s._-]*(?:no[\s.:]*)?(?=\d)", "", caseless(label))
    return re.sub(r"(?<![\d.])0+(?=\d)", "", bare).rstrip(".)") or bare


class Lookup:
    """Finds a question as it is spelt or, where only one fits, as it might be spelt."""

    def __init__(self, identities: Iterable[Identity] = ()) -> None:
        self._exact: dict[Identity, list[int]] = defaultdict(list)
        self._loose: dict[Identity, list[int]] = defaultdict(list)
        for place, identity in enumerate(identities):
            self.add(*identity, place)

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Lookup":
        return cls(identities(rows))

    def add(self, year: str, question: str, place: int) -> None:
        bare = loose(question)
        for scope in {caseless(year), ""}:
            for places in (self._exact[scope, question], self._loose[scope, bare]):
                if place not in places:
                    places.append(place)

    def candidates(self, year: str, question: str) -> list[int]:
        """An empty year stands for any."""
        scope = caseless(year)
        return self._exact.get((scope, question)) or self._loose.get((scope, loose(question)), [])

    def find(self, year: str, question: str) -> int | None:
        found = self.candidates(year, question)
        return found[0] if len(found) == 1 else None


def identities(rows: pd.DataFrame) -> list[Identity]:
    return list(zip(rows["year"].tolist(), rows["question"].tolist(), strict=True))


def names(rows: pd.DataFrame) -> list[str]:
    return [f"{year}/{question}" for year, question in identities(rows)]


def in_natural_order(rows: pd.DataFrame) -> pd.DataFrame:
    """Question 2 comes before question 10."""
    keys = [(_natural(year), year, _natural(q), q) for year, q in identities(rows)]
    return rows.iloc[sorted(range(len(keys)), key=keys.__getitem__)].reset_index(drop=True)


def _natural(label: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), label.casefold())

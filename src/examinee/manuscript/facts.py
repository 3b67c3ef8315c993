"""What was really done, as the tables, the responses and the config record it."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import date
from functools import cached_property
from importlib.metadata import version
from typing import Any, TypeVar

import pandas as pd

from examinee.ask.endpoint import Endpoint
from examinee.config.study import Study
from examinee.report.tables import Row, Tables
from examinee.report.words import counted, listed
from examinee.workflow.tools import WORKFLOW

Key = TypeVar("Key", bound=Hashable)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)


class Facts:
    def __init__(self, study: Study, tables: Tables) -> None:
        self.study, self.tables = study, tables
        (self.totals,) = tables.rows("study")
        self.models = list(tables.by_model("models").values())
        # A model whose asked runs were pooled with imported ones is in both.
        self.asked = [row for row in self.models if "asked" in row.origin]
        self.imported = [row for row in self.models if "imported" in row.origin]

    def has(self, table: str) -> bool:
        return not self.tables[table].empty

    @cached_property
    def questions(self) -> pd.DataFrame:
        columns = ["key", "n_options", "n_select", "image_digest"]
        return pd.read_parquet(self.study.layout.questions, columns=columns)

    @cached_property
    def kinds_of_response(self) -> pd.DataFrame:
        """Each `origin` and parser's `rule` that occurs, and whether options were `shuffled`."""
        rows = pd.read_parquet(self.study.layout.responses, columns=["origin", "rule", "order"])
        return rows.assign(shuffled=rows.pop("order") != "").drop_duplicates()

    @cached_property
    def versions(self) -> dict[str, str]:
        """Tools that run before the statistics are known by the versions that `envs` pins."""
        pins = "".join(file.read_text(encoding="utf-8") for file in WORKFLOW.glob("envs/*.yaml"))
        pinned = dict(re.findall(r"- (tesseract|transformers)=([\d.]+)", pins))
        recorded = {row.name: row.version for row in self.tables.rows("software")}
        return pinned | {"snakemake": version("snakemake")} | recorded

    def who(self, rows: list[Row]) -> str:
        """These models, as briefly as is exact."""
        if len(rows) == len(self.models) > 1:
            return "both models" if len(rows) == 2 else f"all {counted(len(rows), 'model')}"
        return listed((row.model for row in rows), most=len(rows))

    def the(self, rows: list[Row]) -> str:
        """As `who`, for the start of a sentence. A name keeps its own case."""
        who = self.who(rows)
        return who.capitalize() if len(rows) == len(self.models) > 1 else who

    def is_local(self, row: Row) -> bool:
        """Whether the built-in server ran this asked model."""
        return Endpoint.of(self.study, row.provider).is_transformers

    def access(self, row: Row) -> str:
        if self.is_local(row):
            return f"a local Transformers {self.versions['transformers']} server"
        if Endpoint.of(self.study, row.provider).command:
            return "a local server"
        services = {"openrouter": "the OpenRouter API", "mistral": "the Mistral API"}
        return services.get(row.provider, f"an OpenAI-compatible API (“{row.provider}”)")

    def served(self, row: Row, column: str) -> list[str]:
        """The distinct values of a column of the `serving` table."""
        values = (getattr(each, column) for each in self.tables.rows("serving", model=row.model))
        return list(dict.fromkeys(filter(None, values)))


def grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def settings_of(row: Row) -> dict[str, list[str]]:
    """Each recorded setting, by its dotted name, with every value that it took."""
    found: dict[str, list[str]] = {}
    for text in filter(None, re.split(r"; (?=\{)", row.settings)):
        try:
            settings = json.loads(text)
        except ValueError:
            settings = {"as recorded": text}
        for name, value in _flat(settings):
            if value not in found.setdefault(name, []):
                found[name].append(value)
    return found


def _flat(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(inner, f"{name}.{key}".removeprefix("."))
    elif value is not None:
        yield name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def period(rows: Iterable[Row]) -> str:
    """`on 4 May 2026`, `between 4 May 2026 and 2 June 2026`, or nothing if no date is known."""
    days = sorted({day for row in rows for day in (row.first_query, row.last_query) if day})
    if len(days) < 2:
        return f"on {_day(days[0])}" if days else ""
    return f"between {_day(days[0])} and {_day(days[-1])}"


def _day(text: str) -> str:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return text
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"

"""What a section of the report is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from examinee.report.figures import Figure
from examinee.report.tables import Tables


@dataclass(frozen=True)
class Topic:
    """How to make one section, for any study."""

    name: str
    title: str
    analyses: tuple[str, ...]
    findings: Callable[[Tables], Iterable[str]]
    figures: Callable[[Tables], Iterable[Figure]]
    featured: Mapping[str, str] = field(default_factory=dict)
    """Tables that are open on the page, each with the columns to show, separated by spaces."""
    borrowed: tuple[str, ...] = ()
    """Tables that belong here though none of these analyses writes them."""


@dataclass(frozen=True)
class Section:
    """A topic, for one study."""

    name: str
    title: str
    findings: list[str]
    notes: list[str]
    figures: list[Figure]
    tables: list[str]
    featured: Mapping[str, str]

"""The sections of the report, each with its sentences and figures. The manuscript reuses them."""

import logging
from collections.abc import Iterator

from examinee.job import PROBLEM_MARK
from examinee.report.figures import Figure
from examinee.report.sections import (
    accuracy,
    comparisons,
    completeness,
    contamination,
    cost,
    ensembles,
    glmm,
    items,
    key_audit,
    letters,
    planning,
    rasch,
    routes,
    similarity,
    stability,
    standards,
    subgroups,
    years,
)
from examinee.report.sections.topic import Section, Topic
from examinee.report.tables import Row, Tables
from examinee.statistics.catalog import ANALYSES

TOPICS: tuple[Topic, ...] = tuple(
    module.TOPIC
    for module in (
        *(accuracy, comparisons, years, glmm, stability, rasch, similarity, letters, ensembles),
        *(key_audit, items, subgroups, routes, contamination, standards, cost, planning),
        completeness,
    )
)
FAULT = "A fault in Examinee left this section without its text and charts. Please report it."

log = logging.getLogger(__name__)


def sections(tables: Tables) -> list[Section]:
    """Those that the study's design supports, in a fixed order."""
    built = (_section(topic, tables) for topic in TOPICS)
    return [section for section in built if section.tables]


def figures(tables: Tables) -> list[Figure]:
    return [figure for section in sections(tables) for figure in section.figures]


def unsupported(tables: Tables) -> list[Row]:
    """The analyses that gave nothing, each with its `title` and `reason`."""
    return tables.rows("analyses", done=False)


def table_names(topic: Topic) -> Iterator[str]:
    elsewhere = {name for each in TOPICS for name in each.borrowed}
    for analysis in ANALYSES:
        if analysis.name in topic.analyses:
            yield from (table.name for table in analysis.tables if table.name not in elsewhere)
    yield from topic.borrowed


def _section(topic: Topic, tables: Tables) -> Section:
    names = [name for name in table_names(topic) if not tables[name].empty]
    notes = [
        text
        for row in tables.rows("analyses", done=True)
        if row.analysis in topic.analyses
        for text in (row.note, row.reason)
        if text
    ]
    findings: list[str] = []
    drawn: list[Figure] = []
    try:
        if names:
            findings, drawn = list(topic.findings(tables)), list(topic.figures(tables))
    except Exception:
        # Its tables and the other sections are still sound, and the run's last lines name this one.
        log.exception("%s%s: %s", PROBLEM_MARK, topic.title, FAULT)
        notes.append(FAULT)
    notes = list(dict.fromkeys(notes))
    return Section(topic.name, topic.title, findings, notes, drawn, names, topic.featured)

"""Results: the report's own sentences, with pointers to the figures and tables."""

from collections.abc import Iterator, Mapping, Sequence

from examinee.manuscript.blocks import Block, Paragraph, Picture, Title
from examinee.manuscript.facts import grouped
from examinee.report.numbers import number, with_interval
from examinee.report.sections import unsupported
from examinee.report.sections.topic import Section
from examinee.report.summary import Summary
from examinee.report.tables import Row, Tables
from examinee.report.words import agree, listed

# Where a journal would head a section otherwise than the report does.
_TITLES = {
    "comparisons": "Differences between models",
    "glmm": "Mixed-effects model",
    "routes": "Input and type of model",
    "planning": "Detectable difference",
}
# Readers expect these analyses, so they are told why one is absent.
_EXPECTED = {"glmm": "mixed-effects model", "rasch": "Rasch model"}
# The other sections' notes are advice on running a study.
_NOTED = ("accuracy", "comparisons", "glmm", "rasch", "key_audit", "contamination")


def in_reading_order(sections: Sequence[Section]) -> list[Section]:
    """A paper first says what data it has."""
    return sorted(sections, key=lambda section: section.name != "completeness")


def results(
    tables: Tables,
    summary: Summary,
    sections: Sequence[Section],
    pictures: Mapping[str, Picture],
    table_labels: Mapping[str, str],
) -> Iterator[Block]:
    """`table_labels` gives the label of each published table that the draft shows."""
    for section in sections:
        sentences = list(dict.fromkeys(_sentences(tables, summary, section)))
        pointers = {
            "Table": [table_labels[name] for name in section.tables if name in table_labels],
            "Figure": [pictures[figure.name].label for figure in section.figures],
        }
        if shown := [_named(kind, labels) for kind, labels in pointers.items() if labels]:
            opening = "See" if sentences else "The results are shown in"
            sentences.append(f"{opening} {' and '.join(shown)}.")
        if sentences:
            yield Title(_TITLES.get(section.name, section.title), 2)
            yield Paragraph(sentences)
    absent = [row for row in unsupported(tables) if row.analysis in _EXPECTED]
    if absent:
        yield Title("Analyses that could not be done", 2)
    for reason, rows in grouped(absent, lambda row: row.reason).items():
        names = listed((_EXPECTED[row.analysis] for row in rows), joint="or")
        yield Paragraph([f"No {names} is reported.", reason])


def _sentences(tables: Tables, summary: Summary, section: Section) -> Iterator[str]:
    if section.name == "glmm":
        yield from _probabilities(tables)
    advice = {row.advice for row in tables.rows("planning_summary")}
    yield from (finding for finding in section.findings if finding not in advice)
    if section.name in _NOTED:
        yield from section.notes
    elif section.name == "routes":
        yield from (each.text for each in summary.cautions if each.section == section.name)


def _probabilities(tables: Tables) -> Iterator[str]:
    def told(row: Row) -> str:
        estimate = with_interval(row.probability, row.ci_low, row.ci_high, lambda x: number(x, 3))
        return f"{estimate} for {row.model}"

    if means := sorted(tables.rows("glmm_means"), key=lambda row: row.probability):
        yield (
            "The adjusted probability of a right answer to a question of median difficulty ran "
            f"from {told(means[0])} to {told(means[-1])}."
        )


def _named(kind: str, labels: list[str]) -> str:
    numbers = [label.removeprefix(f"{kind} ") for label in labels]
    return f"{agree(len(labels), kind, kind + 's')} {listed(numbers, len(numbers))}"

"""The Word draft, in the order that journals ask for."""

from collections.abc import Iterator, Mapping, Sequence

from examinee.manuscript import exam, grids, querying, statistics
from examinee.manuscript.blocks import Block, Paragraph, Picture, TableBlock, Title, ask
from examinee.manuscript.facts import Facts
from examinee.manuscript.figures import MAIN
from examinee.manuscript.references import References
from examinee.manuscript.results import results
from examinee.report.paper_tables import paper_tables
from examinee.report.sections.topic import Section
from examinee.report.summary import summarise

_MODELS, _ACCURACY = "Table S1", "Table S2"


def draft(
    facts: Facts, sections: Sequence[Section], pictures: Mapping[str, Picture]
) -> Iterator[Block]:
    references, summary = References(facts.versions), summarise(facts.tables)
    tables = [TableBlock(f"Table {n}", grid) for n, grid in paper_tables(facts.tables).items()]
    labels = {table.grid.name: table.label for table in tables} | {"accuracy": _ACCURACY}

    yield Title(facts.study.title, 0)
    yield Paragraph(
        [ask("add the authors, abstract and introduction, and settle every highlighted point.")]
    )
    yield Title("Methods")
    yield from _methods(facts, references)
    yield Title("Results")
    yield from results(facts.tables, summary, sections, pictures, labels)
    yield Title("Discussion")
    yield Paragraph([ask("write the discussion. The main findings follow."), *summary.findings])
    if summary.cautions:
        yield Paragraph([ask("weigh these among the limitations.")], "Lead-in")
        yield from (Paragraph([each.text], "List Bullet") for each in summary.cautions)
    yield Title("Data availability")
    yield Paragraph([ask("say where the study's archive is deposited.")])
    yield Title("References")
    yield from (Paragraph([entry], "Reference") for entry in references.entries())

    yield Title("Tables", page="landscape")
    yield from tables
    yield Title("Figures", page="portrait")
    yield from (picture for name, picture in pictures.items() if name in MAIN)
    yield Title("Supplementary tables", page="landscape")
    yield TableBlock(_MODELS, grids.models(facts))
    yield TableBlock(_ACCURACY, grids.accuracy(facts))
    if further := [picture for name, picture in pictures.items() if name not in MAIN]:
        yield Title("Supplementary figures", page="portrait")
        yield from further


def _methods(facts: Facts, references: References) -> Iterator[Block]:
    yield Title("Questions and answer key", 2)
    yield Paragraph([*exam.questions(facts), querying.independence(facts)])
    yield Title("Models", 2)
    yield Paragraph(querying.identity(facts, _MODELS))
    yield Paragraph(querying.stochasticity(facts))
    yield Title("Prompting", 2)
    yield from querying.prompts(facts)
    yield Paragraph([*querying.application(facts, references), querying.prompt_testing(facts)])
    yield Title("Scoring", 2)
    yield Paragraph(exam.marking(facts))
    yield Title("Statistical analysis", 2)
    yield from statistics.paragraphs(facts, references)
    yield Title("Software and reporting", 2)
    yield Paragraph(statistics.software(facts, references))

"""Every analysis and the tables that it writes."""

from examinee.files.published import Column, Table
from examinee.statistics.catalog import inference, patterns

ANALYSES = (*inference.ANALYSES, *patterns.ANALYSES)

STATUS = Table(
    "analyses",
    "Which analyses this design supports",
    {
        "analysis": Column("text", "Name of the analysis"),
        "title": Column("text", "What it is called in the report"),
        "done": Column("flag", "Whether it gave any table"),
        "reason": Column("text", "Why it gave none, or why some of its tables are empty"),
        "empty_tables": Column("text", "The tables that the reason explains, separated by spaces"),
        "note": Column("text", "What a reader of its tables must know, such as a model left out"),
    },
)

SOFTWARE = Table(
    "software",
    "Software behind the statistics",
    {"name": Column("text", "Program or package"), "version": Column("text", "Its version")},
)

TABLES = {
    table.name: table
    for table in (*(table for analysis in ANALYSES for table in analysis.tables), STATUS, SOFTWARE)
}

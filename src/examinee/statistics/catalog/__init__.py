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
        "done": Column("flag", "Whether it was run"),
        "reason": Column("text", "Why it was not run"),
    },
)

TABLES = {
    table.name: table
    for table in (*(table for analysis in ANALYSES for table in analysis.tables), STATUS)
}

"""The tables on the page, and the files behind their download buttons."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from examinee.files.write import write_csv
from examinee.report.grid import Grid
from examinee.report.paper_tables import paper_tables
from examinee.report.privacy import REVEALING
from examinee.report.sections import TOPICS, table_names
from examinee.report.sections.topic import Section
from examinee.report.table_grid import table_grid
from examinee.report.tables import DECLARED, Tables

FIRST_ROWS = 16
_LONG = 28
_VERDICTS = (
    "model_a model_b family difference p_adjusted_wald significant_wald p_adjusted significant"
)


class Sheet(NamedTuple):
    grid: Grid
    title: str
    open: bool

    @property
    def styles(self) -> list[str]:
        """Each column's class: numbers are set right, and only long text may wrap."""
        return [
            "n"
            if heading.numeric
            else "long" * (max(len(row[place]) for row in self.grid.rows) > _LONG)
            for place, heading in enumerate(self.grid.headings)
        ]


def sheets_of(section: Section, tables: Tables) -> list[Sheet]:
    """The paper's tables and the featured ones come first, and open."""
    sheets = [
        Sheet(grid, f"Table {number}. {grid.title}", True)
        for number, grid in paper_tables(tables).items()
        if grid.name in section.tables
    ]
    if "verdicts" in section.tables and len(changed := tables["verdicts"].query("changed")):
        grid = table_grid("verdicts", changed, _VERDICTS)
        sheets.insert(0, Sheet(grid, "Verdicts that change under the primary test", True))
    featured = [name for name in section.featured if name in section.tables]
    sheets += [_sheet(tables, name, section.featured[name]) for name in featured]
    return sheets + [_sheet(tables, name) for name in section.tables if name not in featured]


def unclaimed_sheets(tables: Tables) -> list[Sheet]:
    claimed = {name for topic in TOPICS for name in table_names(topic)}
    return [_sheet(tables, name) for name in DECLARED if name not in claimed and len(tables[name])]


def _sheet(tables: Tables, name: str, columns: str = "") -> Sheet:
    grid = table_grid(name, tables[name], columns)
    return Sheet(grid, grid.title, bool(columns))


def csv_text(tables: Tables, name: str) -> str:
    """The published file, without any folders or servers that it names."""
    if name not in REVEALING:
        return tables.layout.table(name).read_bytes().decode()
    with TemporaryDirectory() as folder:
        write_csv(tables[name], path := Path(folder, "table.csv"))
        return path.read_bytes().decode()

"""The declaration of a table in `results/tables`: one source for its file, labels and docs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from examinee.layout import Layout

if TYPE_CHECKING:
    import pandas as pd

# `share` is a fraction of 1; `points` is a difference of two shares.
Kind = Literal["text", "count", "flag", "number", "share", "points", "p", "usd"]
_DTYPES: dict[Kind, str] = {"text": "str", "count": "Int64", "flag": "boolean"}


class Column(NamedTuple):
    kind: Kind
    meaning: str


@dataclass(frozen=True)
class Table:
    """Declaring one imports no data library, because the Snakefile lists them all on each start."""

    name: str
    title: str
    columns: Mapping[str, Column]

    @property
    def dtypes(self) -> dict[str, str]:
        return {name: _DTYPES.get(column.kind, "float64") for name, column in self.columns.items()}

    def write(self, rows: "pd.DataFrame | None", layout: Layout) -> None:
        """Write the declared columns; `None` writes the header alone."""
        import pandas as pd

        from examinee.files.write import write_csv

        if rows is None or rows.empty:
            rows = pd.DataFrame(columns=list(self.columns))
        write_csv(rows[list(self.columns)].astype(self.dtypes), layout.table(self.name))

    def read(self, layout: Layout) -> "pd.DataFrame":
        from examinee.files.write import read_own_csv

        return read_own_csv(layout.table(self.name), self.dtypes)

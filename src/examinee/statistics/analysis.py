"""What an analysis is: a function from the study's responses to declared tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from examinee.files.published import Table

if TYPE_CHECKING:
    import pandas as pd

# The key under which an analysis may return a remark, such as which models it had to leave out.
NOTE = "note"


class Unsupported(Exception):
    """The design cannot support this analysis. The message is a sentence for the report."""


Results: TypeAlias = "dict[str, pd.DataFrame | Unsupported | str]"


@dataclass(frozen=True)
class Analysis:
    """`examinee.statistics.<name>.analyse(sittings)` returns its tables' rows, by table name."""

    name: str
    title: str
    tables: tuple[Table, ...]
    needs: tuple[str, ...] = ()
    """Tables of earlier analyses, passed by name. If one is unsupported, so is this analysis."""
    uses: tuple[str, ...] = ()
    """The same, but an unsupported table is passed as its `Unsupported`."""
    script: str = ""
    """The R script that it calls. Such an analysis runs beside the others."""

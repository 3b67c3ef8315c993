"""CSV output that a spreadsheet opens without running any of it, and the way back."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from examinee.files.atomic import replacing

# Text that a spreadsheet would run as a formula gets a leading apostrophe. Text that already has
# that form gets one more, so that removing one always restores it.
_FORMULA = r"'*[=+\-@\t\r]"


def _quote_formulas(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    return text.mask(text.str.match(_FORMULA, na=False), "'" + text)


def unquote_formulas(column: pd.Series) -> pd.Series:
    """Undo what `write_csv` did to a column of text."""
    return column.mask(column.str.match("'" + _FORMULA, na=False), column.str.slice(1))


def write_csv(table: pd.DataFrame, path: Path) -> None:
    safe = pd.DataFrame({name: _quote_formulas(table[name]) for name in table.columns})
    safe.columns = pd.Index(_quote_formulas(pd.Series(table.columns, dtype="str")))
    with replacing(path) as scratch:
        safe.to_csv(scratch, index=False, lineterminator="\n")


def read_own_csv(path: Path, dtypes: Mapping[str, str]) -> pd.DataFrame:
    """Read a file from `write_csv`. An empty cell is "" in a text column and missing elsewhere."""
    text = [name for name, dtype in dtypes.items() if dtype == "str"]
    table = pd.read_csv(
        path,
        dtype=dict(dtypes),
        keep_default_na=False,
        na_values={name: [""] for name in dtypes if name not in text},
        skip_blank_lines=False,
    )
    return table.assign(**{name: unquote_formulas(table[name]) for name in text})


def write_parquet(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as scratch:
        table.to_parquet(scratch, index=False)

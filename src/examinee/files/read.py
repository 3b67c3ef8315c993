"""The one reader for keys, banks, imports and review files."""

import re
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from examinee.errors import StudyError
from examinee.files.write import unquote_formulas


def fold(name: str) -> str:
    """A column name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_table(
    path: Path, expected: Collection[str] = (), *, required: Collection[str] = ()
) -> pd.DataFrame:
    """Every cell as trimmed text, "" if empty, indexed by the row that a person sees in the file.

    A heading that matches one of `expected` or `required`, however it is spelt, gets that name.
    """
    table = pd.read_csv(path, dtype="str", keep_default_na=False)
    names = {fold(name): name for name in (*expected, *required)}
    table.columns = pd.Index([names.get(fold(name), name.strip()) for name in table.columns])
    table.index = pd.RangeIndex(2, len(table) + 2, name="row")
    if missing := [name for name in required if name not in table]:
        raise StudyError(*(f"{path}: there is no column '{name}'." for name in missing))
    return table.apply(lambda column: unquote_formulas(column).str.strip())

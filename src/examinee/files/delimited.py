"""CSV and its relatives, as a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from examinee.errors import StudyError
from examinee.files.limits import (
    MOST_CELL_CHARACTERS,
    MOST_CELLS,
    MOST_LINES,
    check_shape,
    too_large,
)

_SEPARATORS = ",;\t|"
_ROWS_AT_ONCE = 5_000

HeadingScore = Callable[[Sequence[str]], int]


def read_delimited(path: Path, text: str, score: HeadingScore) -> pd.DataFrame:
    """Rows are numbered as a spreadsheet shows them. A cell that a short row lacks is null."""
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise too_large(path, f"{MOST_LINES:,} lines")
    csv.field_size_limit(MOST_CELL_CHARACTERS)
    start = list(io.StringIO(text[:200_000], newline=None))[:200]
    separator = max(_SEPARATORS, key=lambda candidate: _fit(start, candidate, score))
    # Counted first, since one endless row would fill the memory before its width was known.
    if text.count(separator) > MOST_CELLS:
        raise too_large(path, f"{MOST_CELLS:,} cells")
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    return as_grid(path, _rows(path, lines, separator))


def as_grid(path: Path, rows: Iterator[list[str]]) -> pd.DataFrame:
    batches, count, width = [], 0, 0
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        count, width = count + len(batch), max(width, *map(len, batch))
        check_shape(path, count, width)
        batches.append(pa.array(batch, pa.large_list(pa.large_string())))
    if not width:
        return pd.DataFrame()
    ragged = pa.concat_arrays(batches)
    offsets = ragged.offsets.to_numpy()
    starts, lengths = offsets[:-1], np.diff(offsets)
    columns = {
        place: pd.array(ragged.values.take(pa.array(starts + place, mask=lengths <= place)), "str")
        for place in range(width)
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, count + 1))


def _fit(lines: list[str], separator: str, score: HeadingScore) -> tuple[int, int, int]:
    """Best is the separator that shows known headings, then the one with the most even rows."""
    rows = [row for row in csv.reader(lines, delimiter=separator) if len(row) > 1]
    if not rows:
        return 0, 0, 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    headings = max(score(row) for row in rows[:30])
    return headings if headings > 1 else 0, count, width


def _rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    spanned: list[str] = []

    def noting() -> Iterator[str]:
        for line in lines:
            spanned.append(line)
            yield line

    done = 0
    try:
        for row in csv.reader(noting(), delimiter=separator, skipinitialspace=True):
            if len(spanned) > 1:
                _check_quotes(spanned, separator)
            spanned.clear()
            done += 1
            yield row
    except csv.Error:
        raise StudyError(
            f'{path}, row {done + 1}: a cell opens with " and is not closed, or holds more than '
            f"{MOST_CELL_CHARACTERS:,} characters. Close the quotation mark, or save the file "
            "from a spreadsheet."
        ) from None


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quotation mark would swallow the rows after it."""
    tight = [re.sub(r'" +', '"', line) for line in lines]
    list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))

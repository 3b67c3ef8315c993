"""A Parquet file that a person brings, as text cells."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from examinee.errors import StudyError
from examinee.files.limits import MOST_CELLS, check_shape, check_size, too_large
from examinee.files.records import as_text


def read_parquet(path: Path, data: bytes) -> pd.DataFrame:
    try:
        _check_limits(path, data)
        table = pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False)
        columns = {name: _as_text(table[name]) for name in table.column_names}
    except (pa.ArrowException, OSError, KeyError):
        raise StudyError(f"{path} is a damaged Parquet file. Export it again.") from None
    return pd.DataFrame(columns, index=pd.RangeIndex(1, table.num_rows + 1))


def _check_limits(path: Path, data: bytes) -> None:
    about = pq.read_metadata(pa.BufferReader(data))
    check_shape(path, about.num_rows, about.num_columns)
    groups = list(map(about.row_group, range(about.num_row_groups)))
    chunks = [group.column(place) for group in groups for place in range(about.num_columns)]
    check_size(path, sum(chunk.total_uncompressed_size for chunk in chunks))
    if sum(chunk.num_values for chunk in chunks) > MOST_CELLS:
        raise too_large(path, f"{MOST_CELLS:,} cells")
    # The stated size counts a repeated text once, so texts are measured before they are repeated.
    names = [chunk.path_in_schema for chunk in chunks]
    file, size = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names), 0
    for place in range(len(groups)):
        columns = file.read_row_group(place, use_threads=False).columns
        size += sum(_text_bytes(part) for column in columns for part in column.chunks)
        check_size(path, size)


def _text_bytes(array: pa.Array) -> int:
    if pa.types.is_struct(array.type):
        return sum(map(_text_bytes, array.flatten()))
    if pa.types.is_nested(array.type):
        return _text_bytes(array.values)
    if pa.types.is_dictionary(array.type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    return 0


def _as_text(column: pa.ChunkedArray) -> Any:
    if pa.types.is_nested(column.type) or "binary" in str(column.type):
        return pd.array([as_text(value) for value in column.to_pylist()], "str")
    text = pd.Series(pd.array(column.cast(pa.large_string()), "str")).fillna("")
    return (text.replace("nan", "") if pa.types.is_floating(column.type) else text).array

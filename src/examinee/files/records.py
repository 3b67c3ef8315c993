"""JSON and JSON Lines, whose columns have names of their own."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.errors import StudyError
from examinee.files.delimited import HeadingScore
from examinee.files.limits import MOST_CELLS, MOST_JSON_OBJECTS, check_shape, too_large

_GAP = re.compile(r"(?:\s|```(?:jsonl?)?)*")


def json_values(path: Path, text: str, **options: Any) -> dict[int, Any]:
    """Each value in the text, by the line that it starts on: one for JSON, many for JSON Lines."""
    # Counted first, since JSON takes many times its size in memory.
    check_shape(path, text.count("\n{"), 1)
    if text.count("{") + text.count("[") > MOST_JSON_OBJECTS or text.count(",") > MOST_CELLS:
        raise too_large(path, f"{MOST_JSON_OBJECTS:,} objects and lists or {MOST_CELLS:,} values")
    decoder = json.JSONDecoder(strict=False, **options)
    values: dict[int, Any] = {}
    line, counted, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and (start := gap.end()) < len(text):
        line = max(line + text.count("\n", counted, start), line + bool(values))
        counted = start
        try:
            values[line], end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise StudyError(
                f"{path}, line {getattr(error, 'lineno', line)}: this is not valid JSON "
                f"({getattr(error, 'msg', 'too large a value')}). Mend it or export it again."
            ) from None
    return values


def read_json(path: Path, text: str, score: HeadingScore) -> pd.DataFrame:
    # Numbers stay as written, so that an option of 0.10 is not shown as 0.1.
    records = json_values(path, text, parse_float=str, parse_int=str, parse_constant=lambda _: None)
    if len(records) == 1:
        records = dict(enumerate(_unwrap(records.popitem()[1], score), 1))
    for row, record in records.items():
        if not isinstance(record, dict):
            raise StudyError(f'{path}, row {row}: write each row as {{"column": "value", ...}}.')
    names = list({name: None for record in records.values() for name in record})
    check_shape(path, len(records), len(names))
    columns = {as_text(n): [as_text(record.get(n)) for record in records.values()] for n in names}
    return pd.DataFrame(columns, index=list(records), dtype="str")


def _unwrap(value: Any, score: HeadingScore) -> list[Any]:
    """The records of a lone JSON value."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    members = list(value.values())
    is_named = score(list(value)) > 1
    if members and all(isinstance(member, dict) for member in members):
        if is_named:  # As pandas writes a table: by column, then by row.
            return [{name: value[name].get(row) for name in value} for row in members[0]]
        return [{"id": name} | record for name, record in value.items()]
    if is_named and all(isinstance(m, list) and len(m) == len(members[0]) for m in members):
        return [dict(zip(value, row, strict=True)) for row in zip(*members, strict=True)]
    lists = [m for m in members if m and isinstance(m, list) and isinstance(m[0], dict)]
    return (
        lists[0] if len(lists) == 1 and score(list(lists[0][0])) >= score(list(value)) else [value]
    )


def as_text(value: Any) -> str:
    """A cell for any JSON value. Lists and objects stay JSON."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=lambda _: "(not text)")
    if isinstance(value, str):
        # JSON may hold half of an emoji, where a reply was cut off.
        return value if value.isascii() else value.encode(errors="replace").decode()
    return "" if value is None else "(not text)" if isinstance(value, bytes) else str(value)

"""How large a table may be. Each limit is far above the largest exam study."""

from pathlib import Path

from examinee.errors import StudyError

MEGABYTE = 1_000_000
MOST_BYTES = 500 * MEGABYTE
MOST_WORKBOOK_BYTES = 200 * MEGABYTE
MOST_LOG_BYTES = 5_000 * MEGABYTE
MOST_ROWS = 5_000_000
MOST_LINES = 20_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 100_000_000
MOST_JSON_OBJECTS = 15_000_000
MOST_CELL_CHARACTERS = 1_000_000


def check_size(path: Path, size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise too_large(path, f"{most // MEGABYTE} MB of data")


def check_shape(path: Path, rows: int, columns: int) -> None:
    for found, most, unit in [
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ]:
        if found > most:
            raise too_large(path, f"{most:,} {unit}")


def too_large(path: Path, limit: str) -> StudyError:
    return StudyError(
        f"{path} holds more than {limit}, which is the limit. Remove what the study does not "
        "need, or split the file."
    )

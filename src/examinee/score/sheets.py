"""Where the review sheets are, and whether a person has typed in them.

The sheets are never declared to Snakemake, which deletes a rule's outputs before it runs. This
module imports no data library, because the Snakefile calls it on each start.
"""

import hashlib
import json
from pathlib import Path

from examinee.files.atomic import write_text
from examinee.layout import REVIEW, Layout

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def unreadable_sheet(layout: Layout) -> Path:
    return layout.root / "to_review" / "unreadable.csv"


def read_sheet(layout: Layout) -> Path:
    return unreadable_sheet(layout).with_name("read.csv")


def decision_files() -> list[Path]:
    return [path for path in _tables_under(REVIEW) if not path.is_relative_to(REVIEW / "ocr")]


def stray_files(layout: Layout) -> list[Path]:
    """Sheets that changed since we wrote them, and tables that a person saved beside them."""
    record = _record(layout)
    written = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    tables = _tables_under(unreadable_sheet(layout).parent)
    return [path for path in tables if not _is_as_written(path, written.get(path.name))]


def _is_as_written(path: Path, written: list[int | str] | None) -> bool:
    """Copying a study changes the time of each file, so the content has the last word."""
    return written is not None and (written[:2] == signature(path) or _digest(path) in written)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def note_written(layout: Layout, sheets: list[Path]) -> None:
    written = {path.name: [*signature(path), _digest(path)] for path in sheets}
    write_text(_record(layout), json.dumps(written))


def signature(path: Path) -> list[int]:
    """Unchanged when the file is renamed."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _record(layout: Layout) -> Path:
    return layout.work / "review_sheets.json"


def _tables_under(folder: Path) -> list[Path]:
    """Without the lock files that spreadsheet programs leave while a file is open."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _TABLE_SUFFIXES
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )

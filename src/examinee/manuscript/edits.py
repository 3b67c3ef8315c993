"""Keeping what an author typed into the pack, whose files Snakemake deletes before it remakes them.

The Snakefile calls this on each start, so it imports no data library.
"""

import hashlib
import json
import shutil
from pathlib import Path

from examinee.files.atomic import replacing, write_text
from examinee.layout import Layout


def note_written(layout: Layout) -> None:
    write_text(_record(layout), json.dumps({file.name: _digest(file) for file in _files(layout)}))


def keep_edits(layout: Layout) -> list[Path]:
    """Copy each file that changed since we wrote it, once; return the new copies."""
    record = _record(layout)
    written = json.loads(record.read_bytes()) if record.exists() else {}
    copies = []
    for file in _files(layout):
        digest = _digest(file)
        copy = layout.manuscript / "edited" / f"{file.stem}-{digest[:8]}{file.suffix}"
        if digest != written.get(file.name) and not copy.exists():
            with replacing(copy) as scratch:
                shutil.copy2(file, scratch)
            copies.append(copy)
    return copies


def _files(layout: Layout) -> list[Path]:
    return [file for file in (layout.draft, layout.checklist, layout.workbook) if file.exists()]


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _record(layout: Layout) -> Path:
    return layout.work / "manuscript.json"

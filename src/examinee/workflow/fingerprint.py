"""Digests for a rule's `params`, so that it runs again exactly when something it uses changed."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from pydantic_core import to_json

PACKAGE = Path(__file__).parent.parent
_SHARED_SOURCE = ("config", "files", "keys.py", "layout.py")


def fingerprint(*source: str, settings: object = None, files: Iterable[Path] = ()) -> str:
    """Digest parts of the package, any settings, and the user's files and folders.

    Snakemake alone sees neither an edited module nor a file replaced by an older one.
    """
    parts = [[_source_digest(name) for name in (*_SHARED_SOURCE, *source)], settings]
    parts.append([_signature(file) for path in files for file in _files_under(path)])
    return hashlib.sha256(to_json(parts)).hexdigest()[:16]


@cache
def _source_digest(name: str) -> str:
    if not (PACKAGE / name).exists():
        raise FileNotFoundError(PACKAGE / name)
    digest = hashlib.sha256()
    for file in _files_under(PACKAGE / name):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _signature(file: Path) -> tuple[str, int, int]:
    status = file.stat()
    return ascii(str(file)), status.st_size, status.st_mtime_ns


def _files_under(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and child.name != "__pycache__":
                yield from _files_under(child)

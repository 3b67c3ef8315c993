"""An import that is pinned by its SHA-256, and fetched once if it is not here."""

import hashlib
import logging
import time
from pathlib import Path

from examinee.config.sources import ImportSource
from examinee.errors import StudyError
from examinee.files.atomic import replacing
from examinee.files.limits import check_size

_SILENCE_S = 30
_DEADLINE_S = 3600

log = logging.getLogger(__name__)


def local_file(source: ImportSource) -> Path:
    """The source's file, downloaded if need be and checked against any digest."""
    file = source.file
    if source.url and not file.exists():
        with replacing(file) as scratch:
            _download(source.url, scratch, file)
            _verify(scratch, source.url, source.sha256, "Check 'url' and 'sha256'.")
    elif source.sha256:
        remedy = "Delete it to download it again" if source.url else "Restore the file"
        _verify(file, str(file), source.sha256, f"{remedy}, or change 'sha256'.")
    return file


def _download(url: str, scratch: Path, file: Path) -> None:
    import requests

    log.info("Downloading %s", url)
    deadline = time.monotonic() + _DEADLINE_S
    try:
        with requests.get(url, stream=True, timeout=_SILENCE_S) as reply, scratch.open("wb") as out:
            reply.raise_for_status()
            for chunk in reply.iter_content(1 << 16):
                out.write(chunk)
                check_size(file, out.tell())
                if time.monotonic() > deadline:
                    raise requests.Timeout
    except requests.RequestException as error:
        cause = "no connection" if error.response is None else f"HTTP {error.response.status_code}"
        raise StudyError(
            f"{url} could not be downloaded ({cause}). Try again when online, or fetch the file "
            f"in another way and save it as {file}."
        ) from None


def _verify(file: Path, name: str, wanted: str | None, remedy: str) -> None:
    if not file.is_file():
        raise StudyError(f"{name} is a folder, and 'sha256' is for one file. Name the file.")
    with file.open("rb") as content:
        found = hashlib.file_digest(content, "sha256").hexdigest()
    if found != wanted:
        raise StudyError(f"{name} is not the expected file: its SHA-256 is {found}. {remedy}")

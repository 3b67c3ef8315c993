"""The bytes and the text of a file that a person brings."""

import gzip
import zlib
from pathlib import Path

import chardet

from examinee.errors import StudyError
from examinee.files.limits import MEGABYTE, MOST_BYTES, check_size

# What Excel and Notepad write.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1256"),
    *("cp932", "gb18030", "cp949", "cp950"),
]


def read_bytes(path: Path) -> bytes:
    """Unpacked, if the file is gzipped."""
    if not path.is_file():
        raise StudyError(f"{path} is not a file. Name the table itself.")
    check_size(path, path.stat().st_size)
    try:
        with path.open("rb") as file:
            if not file.peek(2).startswith(b"\x1f\x8b"):
                return file.read()
            with gzip.open(file) as unpacked:
                # Seeking keeps nothing in memory, so a bomb is refused before it is held.
                check_size(path, unpacked.seek(MOST_BYTES + MEGABYTE))
                unpacked.seek(0)
                return unpacked.read()
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise StudyError(f"{path} is damaged or cut short. Copy or download it again.") from None
    except OSError as error:
        raise StudyError(f"{path} cannot be read: {error.strerror}.") from None


def decode(path: Path, data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise StudyError(
            f"{path} is not text in one known encoding. Save it as CSV UTF-8 or as .xlsx."
        ) from None


def read_text(path: Path) -> str:
    return decode(path, read_bytes(path))

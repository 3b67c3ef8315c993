"""The append-only record of every reply. Snakemake is never told of it, so never deletes it."""

import json
import logging
import os
import threading
from collections.abc import Iterator
from typing import Any, Self

from filelock import FileLock, Timeout

from examinee.errors import StudyError
from examinee.layout import JOURNAL, folder_name

FORMAT = 1
Record = dict[str, Any]
Place = tuple[int, int]  # A record's offset and length in its file.

log = logging.getLogger(__name__)


class Journal:
    """One JSON Lines file. Entering takes its lock, so that two runs cannot both pay for a call."""

    def __init__(self, name: str) -> None:
        self.path = JOURNAL / f"{folder_name(name)}.jsonl"
        self._file_lock = FileLock(JOURNAL / ".locks" / self.path.stem)
        self._writing = threading.Lock()

    def __enter__(self) -> Self:
        (JOURNAL / ".locks").mkdir(parents=True, exist_ok=True)
        try:
            self._file_lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another job to finish with %s", self.path)
            self._file_lock.acquire()
        self._file = self.path.open("a+b", buffering=0)
        size = self._file.seek(0, os.SEEK_END)
        self._torn = size > 0 and os.pread(self._file.fileno(), 1, size - 1) != b"\n"
        return self

    def __exit__(self, *_: object) -> None:
        with self._writing:
            try:
                self.sync()
            finally:
                self._file.close()
                self._file_lock.release()

    def append(self, record: Record) -> Place:
        """Hand the record to the operating system, after which no kill can lose it."""
        # The cost leads the line, where the budget finds it without parsing the reply.
        leading = {"format": FORMAT, "cost_usd": None}
        line = json.dumps(leading | record, separators=(",", ":")).encode() + b"\n"
        with self._writing:
            unwritten = b"\n" + line if self._torn else line
            self._torn = True
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
            self._torn = False
            return self._file.tell() - len(line), len(line)

    def sync(self) -> None:
        """Make what was appended safe from a power cut too."""
        os.fsync(self._file.fileno())

    def read(self, place: Place) -> Record:
        offset, length = place
        return json.loads(os.pread(self._file.fileno(), length, offset).decode())

    def records(self) -> Iterator[Record]:
        return (record for _, record in self.scan())

    def scan(self) -> Iterator[tuple[Place, Record]]:
        """Each whole record and where it is. Needs no lock."""
        if not self.path.exists():
            return
        offset = 0
        with self.path.open("rb") as lines:
            for line in lines:
                if record := self._parse(line):
                    yield (offset, len(line)), record
                offset += len(line)

    def _parse(self, line: bytes) -> Record | None:
        try:
            record = json.loads(line.decode())
        except ValueError:
            return None  # Torn by a kill or a full disk: its call is made again.
        if not isinstance(record, dict) or "format" not in record:
            return None
        if record["format"] != FORMAT:
            raise StudyError(f"{self.path} was written by a newer Examinee. Upgrade to read it.")
        return record

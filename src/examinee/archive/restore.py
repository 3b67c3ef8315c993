"""In an unpacked archive: checks its files, and puts them where the statistics expect them."""

import hashlib
import json
import shutil
from pathlib import Path

import pandas as pd

from examinee.archive.contents import ARCHIVED, CHECKSUMS, FORMAT, VERSIONS
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.atomic import replacing
from examinee.files.write import write_parquet
from examinee.keys import LETTERS
from examinee.ocr.tables import OCR
from examinee.questions.columns import IDENTITY, LEFT_OUT

_UNPACK = "Unpack the whole archive again, into an empty folder."


def run(study: Study) -> None:
    layout = study.layout
    _verify()
    copies = {
        ARCHIVED.responses: layout.responses,
        ARCHIVED.responses.with_suffix(".csv"): layout.responses.with_suffix(".csv"),
        ARCHIVED.questions: layout.questions,
        ARCHIVED.table(LEFT_OUT.name): layout.table(LEFT_OUT.name),
    }
    if ARCHIVED.table(OCR.name).exists():
        copies[ARCHIVED.table(OCR.name)] = layout.table(OCR.name)
    for source, target in copies.items():
        with replacing(target) as scratch:
            shutil.copyfile(source, scratch)
    replies = pd.DataFrame(columns=["model", *IDENTITY, "run", "reply"], dtype="str")
    write_parquet(replies.astype({"run": "int64"}), layout.replies)
    transcripts = pd.DataFrame(columns=[*IDENTITY, "text", *LETTERS], dtype="str")
    write_parquet(transcripts, layout.transcripts)


def _verify() -> None:
    """The config is left unchecked, so that a reader can try another reference or seed."""
    if not CHECKSUMS.is_file():
        raise StudyError(f"from_archive: this folder has no {CHECKSUMS}. {_UNPACK}")
    lines = CHECKSUMS.read_text(encoding="utf-8", errors="replace").splitlines()
    sums = {Path(name): digest for digest, _, name in (line.partition("  ") for line in lines)}
    needed = {VERSIONS, ARCHIVED.responses, ARCHIVED.questions}
    problems = []
    for file in sorted(needed | {file for file in sums if file.is_relative_to(ARCHIVED.root)}):
        if not file.is_file():
            problems.append(f"{file} is missing.")
        elif hashlib.sha256(file.read_bytes()).hexdigest() != sums.get(file):
            problems.append(f"{file} does not match its checksum, so it was changed or damaged.")
    if problems:
        raise StudyError(*problems, _UNPACK)
    if json.loads(VERSIONS.read_bytes())["archive_format"] > FORMAT:
        raise StudyError("This archive was made by a newer Examinee. Upgrade to read it.")

"""The OCR text as files that a person can read, and that person's corrections."""

import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

from examinee.errors import StudyError, suggest
from examinee.files.content import read_text
from examinee.layout import Layout, folder_name
from examinee.ocr.routes import CORRECTIONS

MAX_BYTES = 1_000_000

Question = tuple[str, str]


def text_folder(layout: Layout) -> Path:
    return layout.root / "ocr"


def text_file(question: Question) -> Path:
    year, number = question
    return Path(folder_name(year), f"{folder_name(number)}.txt")


def write_texts(texts: Mapping[Question, str], layout: Layout) -> None:
    shutil.rmtree(text_folder(layout), ignore_errors=True)
    for question, text in texts.items():
        file = text_folder(layout) / text_file(question)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n", encoding="utf-8")


def read_corrections(questions: Collection[Question]) -> dict[Question, str]:
    """A file that fits no question is an error, since its author believes that it is in use."""
    by_file = {str(CORRECTIONS / text_file(question)): question for question in questions}
    corrections, problems = {}, []
    for file in sorted(CORRECTIONS.rglob("[!.~]*[!~]")):
        if file.is_dir() or file.name in ("Thumbs.db", "desktop.ini"):
            continue
        if str(file) not in by_file:
            hint = suggest(str(file), list(by_file))
            problems.append(f"{file}: no question image has this name. Rename or remove it.{hint}")
        elif file.stat().st_size > MAX_BYTES:
            problems.append(f"{file}: it is over the limit of 1 MB for one question's text.")
        elif not (text := read_text(file).strip()):
            problems.append(f"{file}: it holds no plain text. Type the question, or remove it.")
        else:
            corrections[by_file[str(file)]] = "\n".join(text.splitlines())
    if problems:
        raise StudyError(*problems)
    return corrections

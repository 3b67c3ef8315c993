"""A new study folder, filled in from question images or a PDF."""

import contextlib
import json
import shutil
import tempfile
from pathlib import Path

import pandas as pd

from examinee.commands.templating import TEMPLATES
from examinee.config.sources import QuestionSource
from examinee.config.study import DEFAULT_BUDGET_USD, Study
from examinee.errors import StudyError
from examinee.files.write import write_csv
from examinee.layout import CONFIG, JOURNAL
from examinee.questions.identity import DEFAULT_YEAR, in_natural_order
from examinee.questions.image_files import list_images
from examinee.questions.paper import cut_sheet
from examinee.workflow.tools import use_tool

_EXAM = Path("exam")
_KEY, _IMAGES = _EXAM / "key.csv", _EXAM / "images"
_COLUMNS = ["year", "question", "key"]
_SIDE_FILES = {
    ".env": "# Paste your key after the = sign. Never share this file.\nOPENROUTER_API_KEY=\n",
    ".gitignore": ".env\n.snakemake/\nresults/\n",
}


def make_study(folder: Path, images: Path | None, pdf: Path | None, year: str | None) -> str:
    """Returns what to do next. No file that is already there is replaced."""
    if images and pdf:
        raise StudyError("Give --images or --pdf. More sources can then be added to the config.")
    if (folder / CONFIG).exists():
        raise StudyError(f"{folder / CONFIG} already exists. Edit it, or name a new folder.")
    source = {"table": str(_KEY)}
    if pdf:
        key, files = _key_of_paper(pdf, year, folder), {pdf: _EXAM / pdf.name}
        source |= {"pdf": str(files[pdf]), "year": key["year"].iloc[0]}
    elif images:
        key, files = _key_of_images(images, year)
        source["images"] = str(_IMAGES)
    else:
        key, files = pd.DataFrame(columns=[*_COLUMNS, "text", *"ABCD"]), {}

    _copy_into(folder, files)
    if not (folder / _KEY).exists():
        write_csv(key, folder / _KEY)
    _write_config(folder, source)
    return _next_steps(folder, key)


def _key_of_paper(pdf: Path, year: str | None, folder: Path) -> pd.DataFrame:
    if not pdf.is_file():
        raise StudyError(f"{pdf} is not a file.")
    use_tool("ocr")
    source, folder = QuestionSource(pdf=pdf.resolve(), year=year or None), folder.resolve()
    # Away from the study, so that a paper that cannot be read leaves nothing behind.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        rows = cut_sheet(Path(str(source.pdf)), source, Study(questions=[source])).rows
        if JOURNAL.exists() and not (folder / JOURNAL).exists():  # A scan need not be read again.
            shutil.copytree(JOURNAL, folder / JOURNAL)
    return rows[_COLUMNS]


def _key_of_images(images: Path, year: str | None) -> tuple[pd.DataFrame, dict[Path, Path]]:
    names = [file.relative_to(images) for file in list_images(images)]
    if not names:
        raise StudyError(f"{images} is not a folder with images in it.")
    default_year = images.name if images.name.isdecimal() else DEFAULT_YEAR
    rows = [
        (name.parent.name or year or default_year, name.stem, "", name.as_posix()) for name in names
    ]
    key = in_natural_order(pd.DataFrame(rows, columns=[*_COLUMNS, "image"]))
    return key, {images / name: _IMAGES / name for name in names}


def _copy_into(folder: Path, files: dict[Path, Path]) -> None:
    copies = {origin: folder / place for origin, place in files.items()}
    for origin, copy in copies.items():
        if copy.exists() and copy.read_bytes() != origin.read_bytes():
            raise StudyError(f"{copy} already exists and is not {origin}. Name a new folder.")
    for origin, copy in copies.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin, copy)


def _write_config(folder: Path, source: dict[str, str]) -> None:
    config = TEMPLATES.get_template("config.yaml.j2").render(
        # JSON's quoting is valid YAML, whatever a name holds.
        title=json.dumps(folder.resolve().name or "Study", ensure_ascii=False),
        source={key: json.dumps(value, ensure_ascii=False) for key, value in source.items()},
        budget=f"{DEFAULT_BUDGET_USD:g}",
        richest="image" if len(source) > 1 else "text",
        textual="ocr" if "images" in source else "text",
    )
    (folder / CONFIG).parent.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG).write_text(config, encoding="utf-8")
    for name, text in _SIDE_FILES.items():
        if not (folder / name).exists():
            (folder / name).touch(mode=0o600)
            (folder / name).write_text(text, encoding="utf-8")


def _next_steps(folder: Path, key: pd.DataFrame) -> str:
    keyed = int((key["key"] != "").sum())
    if key.empty:
        first = f"Type the questions, options and answers into {_KEY}."
    elif keyed:
        first = f"Look over {_KEY}: it has {len(key)} questions, {keyed} with a printed answer."
    else:
        first = f"Fill in the 'key' column of {_KEY}, which lists {len(key)} questions."
    return (
        f"Made a study in {folder.resolve()}. In that folder:\n"
        f"  1. {first}\n"
        f"  2. Choose models in {CONFIG}, and put any API key in .env.\n"
        "  3. examinee check    to validate the files and see what the models will see\n"
        "  4. examinee plan     to see the cost\n"
        "  5. examinee run      to ask the models and write results/report.html"
    )

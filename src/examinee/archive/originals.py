"""What a full archive adds: the questions, imports, review files and journal, as they are."""

import os
from collections.abc import Iterator
from pathlib import Path

from examinee.archive.configs import as_settings, config_text
from examinee.archive.contents import ARCHIVED, JOURNAL_CONFIG, JOURNAL_RESULTS
from examinee.archive.withhold import WITHHELD
from examinee.ask.sitting import Sitting
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.job import note
from examinee.layout import JOURNAL, REVIEW
from examinee.ocr.corrections import text_folder
from examinee.questions.image_files import list_images
from examinee.score import sheets
from examinee.workflow.outline import outline_exam

_ELSEWHERE = Path("inputs")
_LOG_SUFFIXES = (".json", ".jsonl", ".eval")


def originals(study: Study, has_images: bool) -> dict[Path, Path | str]:
    """By name in the archive: the file to copy, or the text to write."""
    if study.from_archive:
        raise StudyError(
            "This study was rebuilt from an archive, so its questions are not at hand. "
            "Use the target 'archive'."
        )
    named = [path for source in study.questions for path in source.paths()]
    named += [path for source in study.imports for path in (source.file, *source.paths())]
    images = list(map(Path, outline_exam(study).images))
    places = _Places([*named, *images], study)
    _note_strays(study, [image for image in images if places.is_elsewhere(image)])

    files = [path for path in named if path.is_file()] + images
    for source in study.questions:
        files += list_images(source.images) if source.images else []
    for folder in (source.file for source in study.imports):
        files += [file for file in _visible_files(folder) if file.suffix in _LOG_SUFFIXES]
    members: dict[Path, Path | str] = {places.of(file): file for file in files}
    members |= {file: file for file in (*_visible_files(REVIEW), *_journals(study))}
    scanned = text_folder(study.layout)
    for file in _visible_files(scanned) if has_images else ():
        members[ARCHIVED.root / file.relative_to(study.layout.root)] = file
    for file in sheets.stray_files(study.layout):
        members[JOURNAL_RESULTS.root / file.relative_to(study.layout.root)] = file
    return members | {JOURNAL_CONFIG: _config(study, places)}


class _Places:
    """A file in the study keeps its path. Others keep theirs below the folder that they share."""

    def __init__(self, paths: list[Path], study: Study) -> None:
        self._ours = [_whole(root) for root in (study.layout.root, ARCHIVED.root)]
        folders = [
            _whole(path if path.is_dir() else path.parent)
            for path in paths
            if self.is_elsewhere(path)
        ]
        self._shared = Path(os.path.commonpath(folders)) if folders else Path.cwd()

    def is_elsewhere(self, path: Path) -> bool:
        whole = _whole(path)
        return not whole.is_relative_to(Path.cwd()) or any(map(whole.is_relative_to, self._ours))

    def of(self, path: Path) -> Path:
        if self.is_elsewhere(path):
            return _ELSEWHERE / _whole(path).relative_to(self._shared)
        return _whole(path).relative_to(Path.cwd())


def _whole(path: Path) -> Path:
    """Without following links, whose targets would name the author's folders."""
    return Path(os.path.normpath(path.absolute()))


def _visible_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        parts = file.relative_to(folder).parts
        if file.is_file() and not any(part.startswith((".", "~$")) for part in parts):
            yield file


def _journals(study: Study) -> list[Path]:
    """Those of this study's models alone: another config in the folder may have other exams."""
    paths = [Sitting(study, name).journal.path for name in study.asked_models]
    paths.append(JOURNAL / f"{study.ocr.engine}-ocr.jsonl")
    return [path for path in paths if path.exists()]


def _note_strays(study: Study, images: list[Path]) -> None:
    folders = [_whole(source.images) for source in study.questions if source.images]
    if strays := [each for each in images if not any(map(_whole(each).is_relative_to, folders))]:
        note(
            f"A table names images outside the study, such as {strays[0]}. They are packed under "
            f"{_ELSEWHERE}/, and the table's 'image' column may need mending to find them there."
        )


def _config(study: Study, places: _Places) -> str:
    settings = as_settings(study, places.of)
    for provider in settings.get("providers", {}).values():
        # The journal does not depend on it, and it may hold a key.
        if "command" in provider:
            provider["command"] = WITHHELD
    settings |= {"budget_usd": 0, "results_dir": JOURNAL_RESULTS.root.as_posix()}
    comment = "Reads and scores the replies again, from the questions and the journal."
    return config_text(settings, comment)

"""The little that the rules must know about the exam before it is read in full."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from examinee.config.study import Study
from examinee.errors import StudyError, suggest
from examinee.files.atomic import write_text
from examinee.layout import STATE
from examinee.workflow.fingerprint import fingerprint


@dataclass(frozen=True)
class Outline:
    years: list[str]
    """Each year that has a question to ask, in order."""
    images: list[str]
    """The path of every image file that a table names or implies."""


def outline_exam(study: Study) -> Outline:
    """Kept between runs, so that a run with nothing to do reads no table."""
    if not study.questions or study.from_archive:
        return Outline(years=[], images=[])
    files = [path for source in study.questions for path in source.paths()]
    kept = STATE / f"outline-{fingerprint('questions', settings=study.questions, files=files)}.json"
    if not kept.exists():
        from examinee.questions.exam import outline

        write_text(kept, json.dumps(asdict(outline(study))))
    found = Outline(**json.loads(kept.read_text(encoding="utf-8")))
    check_skipped_years(study, found.years)
    return found


def exam_files(study: Study, outline: Outline) -> list[Path]:
    named = [path for source in study.questions for path in source.paths()]
    return [*named, *map(Path, outline.images)]


def check_skipped_years(study: Study, years: list[str]) -> None:
    problems = []
    for name, model in study.asked_models.items():
        problems += [
            f"models.{name}.skip_years: the exam has no year '{year}'.{suggest(year, years)}"
            for year in model.skip_years
            if year not in years
        ]
        if set(years) <= set(model.skip_years):
            problems.append(f"models.{name}.skip_years: this leaves no year. Remove the model.")
    if problems:
        raise StudyError(*problems)

"""Reading all of a study's files as a run would, at no cost and apart from its results."""

import shutil
from pathlib import Path
from typing import get_args

import pandas as pd

from examinee.ask.sitting import Row, Sitting
from examinee.commands.contact_sheet import write_contact_sheet
from examinee.config.load import load_study
from examinee.config.models import Model, Route
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.problems import Problems, some
from examinee.files.write import write_parquet
from examinee.imports.collect import collect
from examinee.job import note
from examinee.ocr.job import preview
from examinee.questions.exam import Exam, read_whole_exam
from examinee.score.review import collect_decisions
from examinee.workflow.outline import check_skipped_years
from examinee.workflow.tools import use_tool

_ROUTES: tuple[Route, ...] = get_args(Route)


def check_study(config: Path) -> str:
    """Returns a summary, or raises one `StudyError` with every problem."""
    study = load_study([config])
    if study.from_archive:
        raise StudyError("An archive has no exam to check. Rebuild it with: examinee run")
    study = study.model_copy(update={"results_dir": study.results_dir / "check"})
    shutil.rmtree(study.results_dir, ignore_errors=True)
    problems, summary, exam = Problems(), [], None
    if study.questions:
        with problems.gathering():
            exam = _read_exam(study)
            summary += _check_sittings(study, exam.questions, problems)
    if study.imports:
        with problems.gathering():
            responses = collect(study, exam).responses
            models = responses["model"].nunique()
            summary.append(f"Imported: {len(responses):,} responses from {models} models.")
    with problems.gathering():
        collect_decisions(study.layout)
    problems.raise_any()
    if not study.models and not study.imports:
        return "\n".join([*summary, f"No problem found. Next, choose models in {config}."])
    next_step = "plan" if study.asked_models else "run"
    return "\n".join([*summary, f"No problem found. Next: examinee {next_step}"])


def _with_models(study: Study) -> Study:
    """Until models are chosen, one stands in for each route, so that all of it is checked."""
    if study.models or study.imports:
        return study
    models = {route: Model(provider="local", id=route, input=route) for route in _ROUTES}
    return study.model_copy(update={"models": models})


def _read_exam(study: Study) -> Exam:
    if any(source.pdf for source in study.questions):
        use_tool("ocr")
    exam = read_whole_exam(_with_models(study))
    write_parquet(exam.questions, study.layout.exam)
    return exam


def _check_sittings(study: Study, exam: pd.DataFrame, problems: Problems) -> list[str]:
    asked = exam[exam["left_out"] == ""]
    with problems.gathering():
        check_skipped_years(study, asked["year"].unique().tolist())
    transcripts = _read_images(study, problems) if asked["image"].ne("").any() else []
    sittings = []
    for name in _with_models(study).asked_models:
        try:
            sittings.append(Sitting(_with_models(study), name, transcripts))
        except StudyError as error:
            if study.models:
                problems.append(f"models.{name}: {error}")
    sheet = write_contact_sheet(study, exam, transcripts, sittings)
    return [
        f"Questions: {len(asked):,} to ask, {len(exam) - len(asked):,} left out.",
        f"See each as the models will: {sheet.resolve()}",
    ]


def _read_images(study: Study, problems: Problems) -> list[Row]:
    use_tool("ocr")
    transcripts = None
    with problems.gathering():
        transcripts, _ = preview(_with_models(study))
    if transcripts is None:
        # With no model to ask, a shown answer stops nothing, so the sheet can display it.
        transcripts, _ = preview(study.model_copy(update={"models": {}}))
    if flagged := [f"{row['year']}/{row['question']}" for row in transcripts if row["flagged"]]:
        note(f"Text alone may not convey these, so see the contact sheet: {some(flagged)}.")
    return transcripts

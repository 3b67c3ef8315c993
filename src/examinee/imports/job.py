"""The `read_imports` rule."""

import logging

import pandas as pd

from examinee.config.study import Study
from examinee.files.write import write_parquet
from examinee.imports.collect import collect
from examinee.questions.columns import LEFT_OUT, passed_over_path
from examinee.questions.exam import Exam

log = logging.getLogger(__name__)


def run(study: Study) -> None:
    layout = study.layout
    exam = None
    if study.questions:
        exam = Exam(pd.read_parquet(layout.exam), pd.read_parquet(passed_over_path(layout)))
    responses, questions, left_out = collect(study, exam)
    write_parquet(responses, layout.imports)
    write_parquet(questions, layout.questions)
    LEFT_OUT.write(left_out, layout)
    imported = f", with {len(responses):,} imported responses" if study.imports else ""
    log.info("Questions in the study: %s%s.", f"{len(questions):,}", imported)

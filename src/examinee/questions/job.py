"""The `read_exam` rule."""

from examinee.config.study import Study
from examinee.files.atomic import replacing
from examinee.questions.exam import read_exam


def run(study: Study) -> None:
    exam = read_exam(study)
    with replacing(study.layout.exam) as scratch:
        exam.to_parquet(scratch, index=False)

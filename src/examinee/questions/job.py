"""The `read_exam` rule."""

from examinee.config.study import Study
from examinee.files.write import write_parquet
from examinee.questions.columns import passed_over_path
from examinee.questions.exam import read_whole_exam


def run(study: Study) -> None:
    exam = read_whole_exam(study)
    write_parquet(exam.questions, study.layout.exam)
    write_parquet(exam.passed_over, passed_over_path(study.layout))

# Examinee: questions -> OCR -> ask -> score -> statistics -> report and manuscript.

import sys

from examinee.errors import plain_errors
from examinee.workflow import hooks
from examinee.workflow.conda import own_environment
from examinee.workflow.fingerprint import fingerprint
from examinee.workflow.forking import in_fork
from examinee.workflow.outline import exam_files, outline_exam
from examinee.workflow.start import RECORDS_BEGAN, open_study

with plain_errors():
    study = open_study(workflow)
    outline = outline_exam(study)
layout = study.layout


if study.from_archive:

    include: "rules/restore.smk"

else:

    include: "rules/questions.smk"
    include: "rules/ocr.smk"
    include: "rules/ask.smk"
    include: "rules/score.smk"


include: "rules/analyse.smk"
include: "rules/report.smk"
include: "rules/manuscript.smk"


rule all:
    default_target: True
    input:
        rules.responses.input,
        rules.tables.input,
        rules.report.input,
        rules.manuscript.input,
        [layout.rebuild_check] if study.from_archive else [],
    localrule: True


onstart:
    hooks.on_start(workflow, study, SHARDS)


onsuccess:
    hooks.on_success(study)


onerror:
    hooks.on_error(study)

"""Reads the study's keys, banks, images, PDFs and imports. Writes the table of questions."""

# An import-only study has no exam of its own.
EXAM = [layout.exam] if study.questions else []


rule read_exam:
    input:
        RECORDS_BEGAN,
    output:
        layout.exam,
    log:
        layout.log("read_exam"),
    conda:
        "../envs/ocr.yaml" if any(source.pdf for source in study.questions) else own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("questions", settings=study.questions, files=exam_files(study, outline)),
    shell:
        "{params.python:q} -m examinee.job questions.job {log:q}"


rule read_imports:
    input:
        RECORDS_BEGAN,
        EXAM,
    output:
        layout.imports,
        layout.questions,
        layout.table("left_out"),
    log:
        layout.log("read_imports"),
    localrule: True
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("imports", "questions", settings=study.imports, files=[path for source in study.imports for path in source.paths()]),
    shell:
        "{params.python:q} -m examinee.job imports.job {log:q}"

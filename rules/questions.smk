# Reads the study's keys, banks, images, PDFs and imports. Writes the table of questions.

from examinee.questions.columns import passed_over_path

# An import-only study has no exam of its own.
EXAM = [layout.exam, passed_over_path(layout)] if study.questions else []
IMPORTED = [path for source in study.imports for path in source.paths()]
IMPORTED_MB = sum(path.stat().st_size for path in IMPORTED) // 1_000_000


rule read_exam:
    input:
        RECORDS_BEGAN,
    output:
        layout.exam,
        passed_over_path(layout),
    log:
        layout.log("read_exam"),
    conda:
        "../envs/ocr.yaml" if any(source.pdf for source in study.questions) else own_environment
    resources:
        mem_mb=4000,
        runtime=30 + len(outline.images) // 100 + 30 * sum(bool(s.pdf) for s in study.questions),
    params:
        python=sys.executable,
        fingerprint=fingerprint(
            "questions",
            "ocr",
            settings=[
                study.questions,
                study.ocr.language,
                study.ocr.false_alarms,
                bool(study.asked_models),
                bool(study.imports),
            ],
            files=exam_files(study, outline),
        ),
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
    # A cluster's nodes often cannot download.
    localrule: not study.imports or any(source.url for source in study.imports)
    resources:
        mem_mb=2000 + 20 * IMPORTED_MB,
        runtime=20 + IMPORTED_MB // 20,
    params:
        forked="imports.job",
        fingerprint=fingerprint(
            "imports",
            "questions",
            "ocr/options.py",
            settings=study.imports
            and [
                study.imports,
                study.runs,
                study.analysis.reference,
                {n: [bool(m.provider), m.route, m.skip_years] for n, m in study.models.items()},
            ],
            files=IMPORTED,
        ),
    run:
        in_fork(params.forked, log[0])

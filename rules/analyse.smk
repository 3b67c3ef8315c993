"""Reads the marked responses. Writes every table of statistics."""

from examinee.statistics.catalog import TABLES


rule analyse_responses:
    input:
        layout.responses,
        layout.questions,
    output:
        [layout.table(name) for name in TABLES],
    log:
        layout.log("analyse"),
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("statistics", settings=[study.analysis, study.models]),
    shell:
        "{params.python:q} -m examinee.job statistics.job {log:q}"


rule tables:
    input:
        rules.analyse_responses.output,
        layout.table("left_out"),
        [layout.table("ocr")] if HAS_IMAGES else [],
    localrule: True

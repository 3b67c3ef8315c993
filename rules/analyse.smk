# Reads the marked responses. Writes every table of statistics.
# It is one job, so that the R environment is activated once and both fits overlap the rest.

from examinee.statistics.catalog import TABLES
from examinee.statistics.r import SCRIPTS


rule analyse_responses:
    input:
        layout.responses,
        layout.questions,
    output:
        [layout.table(name) for name in TABLES],
    log:
        layout.log("analyse"),
    conda:
        "../envs/r.yaml"
    threads: 2
    resources:
        mem_mb=lambda wildcards, input: 2000 + int(600 * input.size_mb),
        runtime=lambda wildcards, input: 10 + int(2 * input.size_mb),
    params:
        python=sys.executable,
        fingerprint=fingerprint(
            "statistics",
            str(SCRIPTS),
            "questions/columns.py",
            "ask/shuffle.py",
            settings=study.model_dump(
                include={"analysis", "models", "title", "runs", "prompt", "shuffle_options"}
            ),
        ),
    shell:
        "{params.python:q} -m examinee.job statistics.job {log:q}"


rule tables:
    input:
        rules.analyse_responses.output,
        layout.table("left_out"),
        [layout.table("ocr")] if HAS_IMAGES else [],
    localrule: True

"""Reads the question images. Writes their text, and stops the study if one shows its answer."""

from examinee.layout import REVIEW

HAS_IMAGES = bool(outline.images) or any(source.pdf for source in study.questions)
TRANSCRIPTS = [layout.transcripts] if HAS_IMAGES else []


rule read_images:
    input:
        layout.exam,
    output:
        layout.transcripts,
        layout.table("ocr"),
    log:
        layout.log("read_images"),
    conda:
        "../envs/ocr.yaml"
    threads: workflow.cores
    params:
        python=sys.executable,
        fingerprint=fingerprint("ocr", settings=study.ocr, files=[REVIEW / "ocr"]),
    shell:
        "{params.python:q} -m examinee.job ocr.job {log:q} {threads}"

# Reads the question images. Writes their text, and stops the study if one shows its answer.

from examinee.ocr.routes import CORRECTIONS, pays_for_ocr, settings_used

HAS_IMAGES = bool(outline.images) or any(source.pdf for source in study.questions)
TRANSCRIPTS = [layout.transcripts] if HAS_IMAGES else []
# A paper's questions are not counted until it is cut.
N_IMAGES = len(outline.images) + 500 * sum(bool(source.pdf) for source in study.questions)


rule read_images:
    input:
        layout.exam,
    output:
        layout.transcripts,
        layout.table("ocr"),
    log:
        layout.log("read_images"),
    # Paid calls stay on the host that has the keys and the network.
    localrule: pays_for_ocr(study)
    conda:
        "../envs/ocr.yaml"
    threads: 8
    resources:
        mem_mb=lambda wildcards, threads: 600 + 400 * threads + N_IMAGES // 10,
        runtime=10 + N_IMAGES // 20,
    params:
        python=sys.executable,
        fingerprint=fingerprint("ocr", settings=settings_used(study), files=[CORRECTIONS]),
    shell:
        "{params.python:q} -m examinee.job ocr.job {log:q} {threads}"

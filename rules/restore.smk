# In an unpacked archive. Reads its responses, which stand in for asking and scoring.
# Writes them as results, and later says whether the rebuilt tables are the archived ones.

from examinee.archive.contents import ARCHIVED, CHECKSUMS
from examinee.statistics.catalog import TABLES

SHARDS = {}
HAS_IMAGES = ARCHIVED.table("ocr").exists()
TRANSCRIPTS = [layout.transcripts] if HAS_IMAGES else []


rule restore_archive:
    input:
        RECORDS_BEGAN,
    output:
        layout.responses,
        layout.responses.with_suffix(".csv"),
        layout.replies,
        layout.questions,
        layout.transcripts,
        layout.table("left_out"),
        [layout.table("ocr")] if HAS_IMAGES else [],
    log:
        layout.log("restore_archive"),
    localrule: True
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("archive", files=[ARCHIVED.root, CHECKSUMS]),
    shell:
        "{params.python:q} -m examinee.job archive.restore {log:q}"


rule responses:
    input:
        rules.restore_archive.output,
    localrule: True


rule check_rebuild:
    input:
        rules.restore_archive.output,
        [layout.table(name) for name in TABLES],
    output:
        layout.rebuild_check,
    log:
        layout.log("check_rebuild"),
    localrule: True
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("archive"),
    shell:
        "{params.python:q} -m examinee.job archive.compare {log:q}"

# Reads the tables. Writes the manuscript pack and, on request, an archive of the study.

from examinee.layout import JOURNAL, REVIEW

# All that a full archive copies.
ORIGINALS = [JOURNAL, REVIEW, *exam_files(study, outline)]
ORIGINALS += [path for source in study.imports for path in source.paths()]


rule write_manuscript:
    input:
        rules.tables.input,
        layout.questions,
        layout.responses,
    output:
        layout.draft,
        layout.checklist,
        layout.workbook,
        directory(layout.figures),
    log:
        layout.log("write_manuscript"),
    conda:
        own_environment
    resources:
        mem_mb=lambda wildcards, input: 1500 + int(40 * input.size_mb),
        runtime=lambda wildcards, input: 10 + int(input.size_mb / 10),
    params:
        python=sys.executable,
        fingerprint=fingerprint(
            "manuscript",
            "report",
            "ask/prompt.py",
            settings=[
                study.model_dump(exclude={"budget_usd", "providers", "report"}),
                [name for name, provider in study.providers.items() if provider.command],
            ],
        ),
    shell:
        "{params.python:q} -m examinee.job manuscript.job {log:q}"


rule manuscript:
    input:
        rules.write_manuscript.output,
    localrule: True


rule archive:
    input:
        rules.write_manuscript.input,
    output:
        layout.archive(),
    log:
        layout.log("archive"),
    # The keys that it must not pack are known on this machine.
    localrule: True
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("archive", "report/privacy.py", settings=study),
    shell:
        "{params.python:q} -m examinee.job archive.job {log:q}"


rule archive_full:
    input:
        rules.write_manuscript.input,
    output:
        layout.archive(full=True),
    log:
        layout.log("archive_full"),
    localrule: True
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=lambda wildcards: fingerprint(
            "archive", "report/privacy.py", settings=study, files=ORIGINALS
        ),
    shell:
        "{params.python:q} -m examinee.job archive.job {log:q} full"

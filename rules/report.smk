# Reads the tables, and the responses for the explorer. Writes the report and the explorer.


rule write_report:
    input:
        rules.tables.input,
        layout.questions,
        layout.responses,
        layout.replies,
        TRANSCRIPTS,
    output:
        layout.report,
        layout.explorer,
    log:
        layout.log("write_report"),
    conda:
        own_environment
    resources:
        mem_mb=lambda wildcards, input: 2000 + min(4000, int(40 * input.size_mb)),
        runtime=15,
    params:
        python=sys.executable,
        fingerprint=fingerprint("report", settings=[study.title, study.report]),
    shell:
        "{params.python:q} -m examinee.job report.job {log:q}"


rule report:
    input:
        rules.write_report.output,
    localrule: True

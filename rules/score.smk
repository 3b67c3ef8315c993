"""Reads shards, imports, the key and a person's decisions. Writes the marked responses."""

from examinee.layout import REVIEW


rule score_replies:
    input:
        [path for paths in SHARDS.values() for path in paths],
        [layout.shard_list(name) for name in SHARDS],
        layout.imports,
        layout.questions,
        TRANSCRIPTS,
    output:
        layout.responses,
        layout.responses.with_suffix(".csv"),
        layout.replies,
    log:
        layout.log("score_replies"),
    conda:
        own_environment
    params:
        python=sys.executable,
        fingerprint=fingerprint("score", settings={name: model.skip_years for name, model in study.models.items()}, files=[REVIEW]),
    shell:
        "{params.python:q} -m examinee.job score.job {log:q}"


rule responses:
    input:
        rules.score_replies.output,
    localrule: True

# Reads shards, imports, the key and the decisions under review/. Writes the marked responses.

from examinee.score import sheets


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
    resources:
        mem_mb=lambda wildcards, input: 2000 + int(40 * input.size_mb),
        runtime=lambda wildcards, input: 15 + int(input.size_mb / 10),
    params:
        forked="score.job",
        fingerprint=fingerprint(
            "score",
            "ask/shuffle.py",
            "questions/answers.py",
            settings=[
                list(study.models),
                sorted(map(sheets.signature, sheets.stray_files(layout))),
            ],
            files=sheets.decision_files(),
        ),
    run:
        in_fork(params.forked, log[0])


rule responses:
    input:
        rules.score_replies.output,
    localrule: True

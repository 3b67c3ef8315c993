# Reads the questions, but not their key. Writes the journal and the shards.

import re

from examinee.ask.endpoint import Endpoint
from examinee.ask.model_size import server_memory_mb
from examinee.ask.retries import retry_token
from examinee.layout import folder_name
from examinee.ocr.routes import pays_for_ocr
from examinee.workflow.cluster import server_minutes

SHARDS = {
    name: [
        layout.shard(name, year, run)
        for year in outline.years
        if year not in model.skip_years
        for run in range(1, study.runs + 1)
    ]
    for name, model in study.asked_models.items()
}
# Settings that only describe a model, and so change nothing in its shards.
DESCRIPTIONS = {"family", "open_weights", "knowledge_cutoff", "arm_of", "price"}

for number, (name, model) in enumerate(study.asked_models.items(), start=1):
    endpoint = Endpoint.of(study, model.provider)

    rule:
        name:
            f"ask_{number}_{re.sub(r'[^0-9A-Za-z]+', '_', folder_name(name))}"
        input:
            layout.exam,
            TRANSCRIPTS,
        output:
            SHARDS[name],
            layout.shard_list(name),
        log:
            layout.log(f"ask {name}"),
        # Hosted calls only wait, and stay on the machine that has the keys and the network.
        localrule: not endpoint.command
        conda:
            "../envs/local.yaml" if endpoint.is_transformers else own_environment
        threads: 8 if endpoint.command else 0
        resources:
            gpu=endpoint.settings.gpus if endpoint.command else 0,
            mem_mb=server_memory_mb(model.id) if endpoint.command else 0,
            runtime=(
                (lambda wildcards, input: server_minutes(input[0], study.runs))
                if endpoint.command
                else 0
            ),
        params:
            python=sys.executable,
            model=folder_name(name),
            forked="" if endpoint.command else "ask.job",
            retry=retry_token(name),
            fingerprint=fingerprint(
                "ask",
                settings=[
                    model.model_dump(exclude=DESCRIPTIONS),
                    endpoint.identity,
                    endpoint.is_openrouter,
                    endpoint.max_tokens_field,
                    study.prompt_of(name),
                    study.shuffle_options,
                    study.runs,
                ],
            ),
        run:
            if params.forked:
                in_fork(params.forked, log[0], params.model)
            else:
                shell("{params.python:q} -m examinee.job ask.job {log:q} {params.model:q}")


rule shards:
    input:
        list(SHARDS.values()),
    localrule: True


rule plan:
    input:
        EXAM,
        # Making them would cost money, so the plan previews them with Tesseract.
        [] if pays_for_ocr(study) else TRANSCRIPTS,
    log:
        layout.log("plan"),
    localrule: True
    conda:
        "../envs/ocr.yaml" if pays_for_ocr(study) else own_environment
    params:
        python=sys.executable,
    shell:
        "{params.python:q} -m examinee.job ask.plan {log:q}"

"""Asks the exam with lm-eval's Python API. Runs in lm-eval's own environment."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import datasets
import lm_eval
from job import Job, ask_models
from lm_eval.tasks import TaskManager
from PIL import Image


def ask(job: Job, models: list[str]) -> None:
    task: dict[str, Any] = {
        "task": "exam",
        "custom_dataset": lambda **_: {"test": datasets.Dataset.from_list(job.questions)},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": "prompt",
        "doc_to_target": "key",
        "repeats": job.runs,
        "generation_kwargs": {"until": [], "do_sample": True, "temperature": 1.0},
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    if job.questions[0]["image"]:
        task["doc_to_image"] = lambda question: [Image.open(question["image"])]
    evaluate = partial(
        lm_eval.simple_evaluate,
        model="local-chat-completions",
        apply_chat_template=True,
        bootstrap_iters=0,
        task_manager=TaskManager(include_defaults=False),
    )
    for model in models:
        server = {"base_url": f"{job.url}/chat/completions", "num_concurrent": job.concurrency}
        results = evaluate(model_args={"model": model, **server}, tasks=[dict(task)])
        Path(f"{model}.json").write_text(json.dumps(results["samples"], default=str))


if __name__ == "__main__":
    ask_models(ask)

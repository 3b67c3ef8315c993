"""Asks the exam with inspect-ai's Python API. Runs in inspect-ai's own environment."""

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, Content, ContentImage, ContentText
from inspect_ai.scorer import answer
from inspect_ai.solver import generate
from job import Job, ask_models


def sample(question: dict[str, str]) -> Sample:
    content: list[Content] = [ContentText(text=question["prompt"])]
    if question["image"]:
        content.append(ContentImage(image=question["image"]))
    return Sample(input=[ChatMessageUser(content=content)], target=question["key"])


def ask(job: Job, models: list[str]) -> None:
    samples = [sample(question) for question in job.questions]
    inspect_ai.eval(
        inspect_ai.Task(samples, solver=generate(), scorer=answer("letter"), epochs=job.runs),
        model=[f"openai-api/lab/{model}" for model in models],
        model_base_url=job.url,
        max_connections=job.concurrency,
        display="none",
        log_realtime=False,
    )


if __name__ == "__main__":
    ask_models(ask)

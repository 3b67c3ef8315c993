"""Collects 15 models x 121 questions x 3 runs from a loopback provider, beside the peers."""

import argparse
import json
import os
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from PIL import Image, ImageDraw, ImageFont
from timing import Timing, side_by_side, time_command, time_study

from examinee.ask.prompt import IN_THE_IMAGE, fill, typed_question
from examinee.config.study import DEFAULT_PROMPT
from examinee.workflow.conda import CACHE
from support.exam import exam_csv, lab_study
from support.provider import Provider, Response, completion
from support.study import StudyFolder

MODELS = [f"m{number}" for number in range(15)]
RUNS, CONCURRENCY, QUESTIONS = 3, 32, 121
WORKS = {
    "text": "Text, 200 ms replies",
    "images": "100 KB images, 200 ms replies",
    "slow": "Text, long-tailed replies (median 2 s)",
}
PEERS = {
    "lm-eval": (["lm-eval[api]==0.4.13", "pillow"], "lm_eval_run.py"),
    "inspect-ai": (["inspect-ai==0.3.299", "openai"], "inspect_run.py"),
}
OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "LAB_API_KEY": "unused",
    "OPENAI_API_KEY": "unused",
}


def write_exam(folder: Path, with_images: bool) -> list[dict[str, str]]:
    """Write `exam.csv`, and return the same questions as the peers take them."""
    (folder / "exam.csv").write_text(exam_csv(years=range(2021, 2026), per_year=25))
    exam = pd.read_csv(folder / "exam.csv").head(QUESTIONS)
    texts = [typed_question(row.text, dict(row[list("ABCD")])) for _, row in exam.iterrows()]
    images = [""] * QUESTIONS
    if with_images:
        images = [draw(text, folder / f"{number}.png") for number, text in enumerate(texts)]
        exam, texts = (
            exam[["year", "question", "key"]].assign(image=images),
            [IN_THE_IMAGE] * QUESTIONS,
        )
    exam.to_csv(folder / "exam.csv", index=False)
    return [
        {"prompt": fill(DEFAULT_PROMPT, text, 1), "key": key, "image": image}
        for text, key, image in zip(texts, exam["key"], images, strict=True)
    ]


def draw(text: str, path: Path) -> str:
    """The question beside a grainy figure, which brings the file to about 100 KB."""
    page = Image.new("RGB", (900, 320), "white")
    ImageDraw.Draw(page).multiline_text((20, 20), text, "black", ImageFont.load_default(26))
    grain = bytes(64 + value // 2 for value in random.Random(text).randbytes(175 * 175 * 3))
    page.paste(Image.frombytes("RGB", (175, 175), grain), (680, 110))
    page.save(path)
    return str(path)


def serve(work: str) -> Provider:
    chance, body = random.Random(1), json.dumps(completion("Answer: B")).encode()

    def respond(request: object) -> Response:
        return Response(body, delay_s=2 * chance.lognormvariate(0, 0.8) if work == "slow" else 0.2)

    return Provider(respond, keep_calls=False)


def time_examinee(work: str, folder: Path, url: str) -> Timing:
    study = StudyFolder(folder, **lab_study(url, MODELS, RUNS, CONCURRENCY))
    write_exam(folder, work == "images")
    if work == "images":
        for model in study.config["models"].values():
            model["input"] = "image"
    return time_study(study, "shards")


def time_peer(peer: str, work: str, folder: Path, url: str, in_parallel: bool) -> Timing:
    packages, script = PEERS[peer]
    python = CACHE / "peers" / peer / "bin/python"
    if not python.exists():
        subprocess.run(["uv", "venv", "--quiet", python.parent.parent], check=True)
    install = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", str(python)]
    subprocess.run([*install, *packages], check=True)
    job = {"url": url, "models": MODELS, "runs": RUNS, "concurrency": CONCURRENCY}
    job |= {"questions": write_exam(folder, work == "images"), "in_parallel": in_parallel}
    (folder / "job.json").write_text(json.dumps(job))
    command = [str(python), str(Path(__file__).parent / "peers" / script)]
    return time_command(command, folder, os.environ | OFFLINE)


def time_tool(tool: str, work: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder, serve(work) as provider:
        if tool == "examinee":
            timing = time_examinee(work, Path(folder), provider.url)
        else:
            peer = tool.removesuffix("-parallel")
            timing = time_peer(peer, work, Path(folder), provider.url, peer != tool)
    if provider.n_calls != len(MODELS) * QUESTIONS * RUNS:
        raise SystemExit(f"{tool} made {provider.n_calls} calls, which is other work")
    return timing


def main() -> None:
    tools = ["examinee", *PEERS, *(f"{peer}-parallel" for peer in PEERS)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", nargs="+", choices=WORKS, default=list(WORKS))
    parser.add_argument("--tool", nargs="+", choices=tools, default=tools)
    parser.add_argument("--rounds", type=int, default=3)
    chosen = parser.parse_args()
    for work in chosen.work:
        timers = {tool: partial(time_tool, tool, work) for tool in chosen.tool}
        side_by_side(WORKS[work], timers, chosen.rounds)


if __name__ == "__main__":
    main()

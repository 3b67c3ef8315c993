"""Times OCR and PDF cutting at the usual size and at ten times it, or scores the cutting."""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

from timing import report, time_command

from examinee.config.papers import PaperPatterns
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.job import STUDY_VARIABLE
from examinee.questions.pdf import cut_paper
from examinee.workflow.tools import use_tool
from support.papers import Layout, mistakes, random_layout, scan, write_paper
from support.papers.screenshots import Look, screenshot

USUAL = {"images": 121, "pdf": 200, "scan": 20}
LAYOUT = Layout(columns=2, furniture=True, explanations=True, indent=16)


def write_images(folder: Path, count: int) -> dict[str, object]:
    for number in range(count):
        stem = f"Which vitamin prevents scurvy after {number} days?"
        screenshot(folder / f"images/1/{number}.png", stem, look=Look(figure=number % 4 == 0))
    rows = "".join(f"1,{number},B\n" for number in range(count))
    (folder / "key.csv").write_text(f"year,question,key\n{rows}")
    return {"table": "key.csv", "images": "images"}


def write_pdf(folder: Path, count: int, scanned: bool) -> dict[str, object]:
    write_paper(folder / "paper.pdf", LAYOUT, count)
    if scanned:
        scan(folder / "paper.pdf", degrees=1)
    return {"pdf": "paper.pdf"}


def time_jobs(folder: Path, work: str, count: int) -> None:
    is_pdf = work != "images"
    source = write_pdf(folder, count, work == "scan") if is_pdf else write_images(folder, count)
    # The model makes the images go through the check for shown answers. It is never called.
    models = {"m": {"provider": "local", "id": "m", "input": "image"}}
    with chdir(folder):
        study = Study.model_validate({"questions": [source], "models": models})
    (folder / "study.json").write_text(study.model_dump_json(exclude_unset=True))
    env = os.environ | {STUDY_VARIABLE: "study.json"}
    job = [sys.executable, "-m", "examinee.job"]
    prepared = time_command([*job, "questions.job", "job.log"], folder, env)
    if is_pdf:
        kind = "scanned" if work == "scan" else "typed"
        report(f"Cut a {kind} PDF of {count:,} questions", "Examinee", prepared)
        return
    report(f"Prepare {count:,} images", "Examinee", prepared)
    for what in (f"OCR {count:,} images", f"The same {count:,} images again"):
        report(what, "Examinee", time_command([*job, "ocr.job", "job.log", "2"], folder, env))


def score(seeds: range, scanned: bool) -> None:
    """Cut a paper of 12 questions in a random layout for each seed."""
    tally: Counter[str] = Counter()
    for seed in seeds:
        rng, path = random.Random(seed), Path(f"{seed}.pdf")
        truths = write_paper(path, random_layout(rng), 12, seed)
        if scanned:
            scan(path, degrees=rng.uniform(-2.5, 2.5))
        tally["questions"] += len(truths)
        try:
            paper = cut_paper(path, PaperPatterns(), Path("crops"))
        except StudyError:
            tally["papers refused"] += 1
            continue
        keys = {question.number: question.key for question in paper.questions}
        wrong = mistakes(paper, truths, exact=not scanned)
        tally["papers without a mistake"] += not wrong
        tally["right keys"] += sum(keys.get(t.number) == t.key for t in truths)
        tally["wrong keys"] += sum(keys.get(t.number, "") not in ("", t.key) for t in truths)
        tally["explanations shown"] += sum(" leak:" in mistake for mistake in wrong)
    print(f"{len(seeds)} papers:", dict(tally))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", default=list(USUAL), help=", ".join(USUAL))
    parser.add_argument("--score", nargs=2, type=int, metavar=("FIRST_SEED", "PAPERS"))
    arguments = parser.parse_args()
    use_tool("ocr")
    for work in arguments.works:
        if not arguments.score:
            for count in (USUAL[work], 10 * USUAL[work]):
                with tempfile.TemporaryDirectory() as folder:
                    time_jobs(Path(folder), work, count)
        elif work != "images":
            first, papers = arguments.score
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                score(range(first, first + papers), work == "scan")


if __name__ == "__main__":
    main()

"""The score stage on many replies: `python benchmarks/parser_scale.py [REPLIES] [letters|prose]`.

`letters` is what the default prompt gets. In `prose`, every reply is a different paragraph.
"""

import contextlib
import resource
import sys
import tempfile
import time

import numpy as np
import pandas as pd

from examinee.config.study import Study
from examinee.keys import LETTERS
from examinee.score import job

OPTIONS = {"A": "Asthma", "B": "Sarcoidosis", "C": "Tuberculosis", "D": "Bronchiectasis"}
MODELS, RUNS = 20, 5
PARAGRAPH = (
    " has had a dry cough for months, and the film shows enlarged hilar nodes. Asthma would not "
    "explain these. The cultures are negative, which makes tuberculosis less likely, and the "
    "airways are of normal width. The serum calcium is raised.\n\nThe answer is "
)


def write_inputs(study: Study, count: int, style: str) -> None:
    numbers = [str(number) for number in range(count // (MODELS * RUNS))]
    same = {"year": "2024", "key": "B", "text": "Which?", "n_options": 4, "n_select": 1}
    blank = dict.fromkeys([*LETTERS, "image", "image_digest"], "")
    levels = {"model": [f"M{n}" for n in range(MODELS)], "question": numbers}
    cells = pd.MultiIndex.from_product(
        [*levels.values(), range(1, RUNS + 1)], names=[*levels, "run"]
    ).to_frame(index=False)
    letters = pd.Series(np.random.default_rng(1).choice(list(OPTIONS), len(cells)))
    lead = "Patient " + cells.index.astype("str") + PARAGRAPH if style == "prose" else "Answer: "
    rows = cells.assign(year="2024", selected="", reply=lead + letters, has_reply=True)

    study.layout.imports.parent.mkdir(parents=True)
    pd.DataFrame({"question": numbers} | same | blank | OPTIONS).to_parquet(study.layout.questions)
    rows.assign(outcome="replied").to_parquet(study.layout.imports)


def main(count: str = "1000000", style: str = "letters") -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        study = Study.model_validate({"imports": [{"path": "replies.csv"}]})
        write_inputs(study, int(count), style)
        began = time.process_time()
        job.run(study)
        seconds = time.process_time() - began
        answered = pd.read_parquet(study.layout.responses, columns=["status"]) == "answered"
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{answered['status'].sum():,} read ({style}): {seconds:.1f} s CPU, {peak_mb:,.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])

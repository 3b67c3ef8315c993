"""Times imported responses to tables and to the report, beside the paper's fits in plain R."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import Timing, side_by_side, time_command, time_study

from examinee.workflow.tools import tool_bin
from support.outside import outside_file
from support.simulate import simulate
from support.study import StudyFolder


def simulated(n_models: int, n_questions: int) -> pd.DataFrame:
    """Three runs, under the paper's column names, which the plain script needs."""
    random = np.random.default_rng(1)
    correct = simulate(random, np.linspace(-0.5, 3, n_models), n_questions)
    model, question, run = np.indices(correct.shape).reshape(3, -1)
    marks, letters = correct.ravel().astype(int), np.array(list("ABCD"))
    key = random.integers(4, size=n_questions)[question]
    slip = random.integers(1, 4, size=(n_models, n_questions))[model, question]
    return pd.DataFrame(
        {
            "question_id": question + 1,
            "model": [f"Family{'ABCDE'[number % 5]} {number}" for number in model],
            "run": run + 1,
            "option_selected": letters[(key + slip * (1 - marks)) % 4],
            "correct_option": letters[key],
            "marks": marks,
            "neet_year": 2021 + question % 5,
            "question_code": question + 1,
        }
    )


def time_examinee(responses: Path, target: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return time_study(StudyFolder(folder, imports=[{"path": responses}]), target)


def time_plain_r(responses: Path) -> Timing:
    script = [str(tool_bin("r") / "Rscript"), str(outside_file("paper/baseline.R"))]
    return time_command([*script, str(responses)], responses.parent, os.environ)


def compare(work: str, responses: Path, with_baseline: bool) -> None:
    tools = {
        "examinee, to all tables": partial(time_examinee, responses, "tables"),
        "examinee, to report and manuscript": partial(time_examinee, responses, "all"),
    }
    if with_baseline:
        tools["plain R, the fits alone"] = partial(time_plain_r, responses)
    side_by_side(work, tools, rounds=3 if with_baseline else 1)


def main() -> None:
    tool_bin("r")  # Installing R is no part of the timing.
    with tempfile.TemporaryDirectory() as folder:
        responses = Path(folder, "responses.csv")
        shutil.copy(outside_file("paper/responses.csv"), responses)
        compare("The paper's responses", responses, with_baseline=True)
        for n_models, n_questions in ((15, 1210), (30, 12_000)):
            simulated(n_models, n_questions).to_csv(responses, index=False)
            # The plain script's Rasch fit fails at the larger size.
            compare(f"{n_models} x {n_questions:,} x 3", responses, n_questions < 2000)


if __name__ == "__main__":
    main()

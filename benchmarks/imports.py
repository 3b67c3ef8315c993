"""Times reading earlier results and `examinee check`, at the usual size and far beyond it."""

import sys
import tempfile

import numpy as np
import pandas as pd
from timing import report, time_command, time_study

from support.study import StudyFolder

_LETTERS = np.array(list("ABCD"))
_RUNS = 3


def bank(n_questions: int) -> pd.DataFrame:
    numbers = np.arange(n_questions)
    stem = "A patient has had a fever and a cough for some days. " * 8
    return pd.DataFrame(
        {
            "year": 2021 + numbers % 5,
            "question": numbers + 1,
            "key": _LETTERS[numbers % 4],
            "text": [f"{stem}What explains finding {number}?" for number in numbers],
            **{k: [f"Disease {k}{number}" for number in numbers] for k in _LETTERS},
        }
    )


def long_table(questions: pd.DataFrame, n_models: int) -> pd.DataFrame:
    model, question, run = np.indices((n_models, len(questions), _RUNS)).reshape(3, -1)
    rows = questions[["year", "question", "key"]].take(question)
    selected = np.random.default_rng(1).choice(_LETTERS, len(rows))
    return rows.assign(
        model=np.char.add("Model ", model.astype(str)), run=run + 1, selected=selected
    )


def wide_sheet(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(heading=rows["model"] + " run " + rows["run"].astype(str))
    return rows.pivot(index=["year", "question", "key"], columns="heading", values="selected")


def measure(n_models: int, n_questions: int, with_workbook: bool) -> None:
    size = f"{n_models} x {n_questions:,} x {_RUNS}"
    with tempfile.TemporaryDirectory() as folder:
        study = StudyFolder(folder)
        questions = bank(n_questions)
        questions.to_csv(study.path / "bank.csv", index=False)
        rows = long_table(questions, n_models)
        rows.to_csv(study.path / "long.csv", index=False)
        files = {"long.csv": "a long CSV"}
        if with_workbook:
            wide_sheet(rows).to_excel(study.path / "wide.xlsx")
            files["wide.xlsx"] = "a wide workbook"
        for file, form in files.items():
            study.config = {"imports": [{"path": file}]}
            timing = time_study(study, "results/work/imports.parquet")
            report(f"Import {size}", f"examinee, from {form}", timing)

        study.config = {"questions": [{"table": "bank.csv"}], "imports": [{"path": "long.csv"}]}
        study.command()  # Writes the config.
        check = [sys.executable, "-c", "from examinee.cli import app; app()", "check"]
        timing = time_command(check, study.path, study.env)
        report(f"Check a typed bank and {size}", "examinee check", timing)


if __name__ == "__main__":
    measure(15, 121, with_workbook=True)
    measure(15, 1210, with_workbook=True)
    measure(30, 12_000, with_workbook=False)

"""Small studies taken through the real stages in this process, ready for the report."""

from contextlib import chdir
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd

from examinee.config.study import Study
from examinee.report.tables import Tables
from examinee.workflow.tools import use_tool

HOSTILE = ("</script><script>window.ran=1</script>", "{{ 1 }}", "=1+1", "a.b['c'] \"d\" <!--")
SECRET_STEM, SECRET_OPTION, SECRET_REPLY = "Zebrafish", "Quokka", "Wombat"
FAMILIES = ("Aster", "Birch", "Cedar", "Dahlia", "Elm", "Fern", "Gorse", "Hazel", "Iris")


def analysed_study(folder, rows, **config):
    """The study of a long table of responses, with all its tables written."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    rows.to_csv(folder / "responses.csv", index=False)
    settings = {"imports": [{"path": folder / "responses.csv"}], "results_dir": folder / "results"}
    use_tool("r")
    with chdir(folder):
        study = Study.model_validate(settings | config)
        for stage in ["questions"] * bool(study.questions) + ["imports", "score", "statistics"]:
            import_module(f"examinee.{stage}.job").run(study)
    return study


def analysed_tables(folder, rows, **config):
    return Tables(analysed_study(folder, rows, **config).layout)


def answer_rows(key, years=None, **models):
    """Rows from answers typed as `m="ABC ABD"`, a word for each run; `.` is no response."""
    return pd.DataFrame(
        [
            (model, years[place] if years else 2021, place + 1, run, mark, key[place])
            for model, runs in models.items()
            for run, marks in enumerate(runs.split(), start=1)
            for place, mark in enumerate(marks)
            if mark != "."
        ],
        columns=["model", "year", "question", "run", "selected", "key"],
    )


def simulated_rows(names, n_questions, runs=3, n_years=4, seed=1):
    """Models from strong to weak, in the order named. The first question's key is wrong."""
    random = np.random.default_rng(seed)
    truth = random.integers(4, size=n_questions)
    skill = np.linspace(3.2, 0.7, len(names))[:, None] * random.lognormal(0, 0.5, n_questions)
    skill[:, 0] = 9
    appeal = (
        skill[..., None, None] * np.eye(4)[truth][:, None]
        + random.normal(0, 1, (len(names), n_questions, 1, 4))
        + random.normal(0, 0.4, (len(names), n_questions, runs, 4))
    )
    truth[0] = (truth[0] + 1) % 4
    model, question, run = np.indices(appeal.shape[:3]).reshape(3, -1)
    letters = np.array(list("ABCD"))
    return pd.DataFrame(
        {
            "model": np.array(names)[model],
            "year": 2021 + question * n_years // n_questions,
            "question": question + 1,
            "run": run + 1,
            "selected": letters[appeal.argmax(axis=-1).ravel()],
            "key": letters[truth[question]],
        }
    )


def rich_study(folder, names, n_questions=60, **config):
    """A study with all that imports can carry, so that nearly every analysis runs."""
    rows = simulated_rows(names, n_questions)
    place = rows["model"].map(list(names).index)
    reply = f"{SECRET_REPLY} {' '.join(HOSTILE[:3])}\nAnswer: " + rows.pop("selected")
    rows = rows.assign(
        reply=reply.mask(rows.index % 97 == 5, "Hard to say."),
        text=f"{SECRET_STEM} {HOSTILE[0]} number " + rows["question"].astype(str) + "?",
        **{letter: f"{SECRET_OPTION} {n}" for n, letter in enumerate("ABCD")},
        topic=np.array(["Heart", "Kidney", HOSTILE[1]])[rows["question"] % 3],
        human_accuracy=0.4 + rows["question"] % 5 / 10,
        cost_usd=0.004 * 0.03 ** (place * 7 % len(names) / len(names)),
        latency_s=1.0 + place * 5 % 7,
        served_model="v1",
        host="gpu7.lab.internal",
    )
    models = {
        name: {
            "input": "image" if number % 2 else "ocr",
            "open_weights": number % 3 == 0,
            "knowledge_cutoff": f"{2022 + number % 2}-12-31",
        }
        for number, name in enumerate(names)
    }
    models[names[1]]["arm_of"] = names[0]
    models[names[-1]]["skip_years"] = [2022]
    rows = rows[(rows["model"] != names[-1]) | (rows["year"] != 2022)]
    analysis = {"marking": {"right": 4, "wrong": -1}, "pass_mark": 0.5, "reference": names[0]}
    return analysed_study(folder, rows, models=models, analysis=analysis, **config)


def many_names(n_models):
    sizes = ("Mini", "8B Instruct", "Pro", "405B Instruct Turbo (2025-01-31)")
    return [f"{FAMILIES[n * 4 % 9]} {n // 9 + 1}.{n % 9} {sizes[n % 4]}" for n in range(n_models)]

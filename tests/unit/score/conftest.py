import pandas as pd
import pytest

from examinee.config.study import Study
from examinee.keys import LETTERS
from examinee.score import job

VALVES = {"A": "Aortic stenosis", "B": "Aortic regurgitation", "C": "Mitral prolapse"}
VALVES["D"] = "Mitral stenosis"
NO_OPTIONS = dict.fromkeys(LETTERS, "")
CELL = {"year": "2024", "question": "1", "run": 1, "outcome": "replied", "input": "text"}


class Stage:
    """The files that earlier stages hand to the score stage."""

    def __init__(self):
        self.questions, self.transcripts, self.imports, self.shards = {}, [], [], {}
        self.question("1")

    def question(self, number, key="D", options=VALVES, **more):
        row = {"year": "2024", "question": number, "key": key, "text": "Which lesion?"}
        row |= {"n_options": len(options) or 4, "n_select": 1, "image": "", "image_digest": ""}
        self.questions[number] = row | NO_OPTIONS | options | more

    def scanned(self, number, options, key="D"):
        self.question(number, key, {}, text="", image="images/x.png", image_digest="x")
        row = {"year": "2024", "question": number, "text": "Scanned stem"}
        self.transcripts.append(row | NO_OPTIONS | options)

    def asked(self, *replies, model="M", **more):
        """One run for each reply, replacing what the model said before."""
        self.shards[model] = [
            CELL | {"model": model, "run": run, "reply": reply, "order": ""} | more
            for run, reply in enumerate(replies, 1)
        ]

    def imported(self, *selections, model="Old", **more):
        self.imports += [
            CELL
            | {"model": model, "run": run, "selected": said, "reply": "", "has_reply": False}
            | more
            for run, said in enumerate(selections, 1)
        ]

    def score(self):
        models = {name: {"provider": "local", "id": name} for name in self.shards}
        study = Study.model_validate({"questions": [{"table": "key.csv"}], "models": models})
        self.layout = layout = study.layout
        (layout.work / "shards").mkdir(parents=True, exist_ok=True)
        pd.DataFrame(self.questions.values()).to_parquet(layout.questions)
        pd.DataFrame(self.transcripts).to_parquet(layout.transcripts)
        columns = ["model", *CELL, "selected", "reply", "has_reply"]
        pd.DataFrame(self.imports, columns=columns).to_parquet(layout.imports)
        for model, rows in self.shards.items():
            shard = layout.shard(model, "2024", 1)
            shard.parent.mkdir(parents=True, exist_ok=True)
            pd.DataFrame(rows).to_parquet(shard)
            layout.shard_list(model).write_text(f"{shard}\n")
        job.run(study)
        return pd.read_parquet(layout.responses)

    def marks(self, *columns):
        table = self.score()[list(columns or ("selected", "correct", "status"))]
        return list(table.astype(object).where(table.notna(), None).itertuples(False, None))


@pytest.fixture
def stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Stage()

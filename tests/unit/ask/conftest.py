import os
from pathlib import Path

import pandas as pd
import pytest

from examinee.ask import caller, job
from examinee.config.study import Study
from examinee.questions import job as questions_job
from support.exam import exam_csv, lab_study


class Desk:
    """A one-model study of six questions and two runs, whose jobs run in this process."""

    def __init__(self, provider):
        self.config = lab_study(provider.url)
        self.model, self.server = self.config["models"]["m1"], self.config["providers"]["lab"]
        Path("exam.csv").write_text(exam_csv())

    def use_openrouter(self):
        self.config["providers"] = {"openrouter": self.server}
        self.model["provider"] = "openrouter"

    def study(self):
        study = Study.model_validate(self.config)
        questions_job.run(study)
        return study

    def ask(self, name="m1"):
        job.run(self.study(), name)
        return pd.concat(map(pd.read_parquet, sorted(Path("results/shards", name).glob("*/*"))))

    def journal_text(self):
        return "".join(path.read_text() for path in Path("journal").glob("*.jsonl"))


@pytest.fixture
def desk(tmp_path, monkeypatch, provider):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(caller, "_FIRST_WAIT_S", 0.002)
    monkeypatch.setattr(caller, "_LONGEST_WAIT_S", 0.02)
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    return Desk(provider)

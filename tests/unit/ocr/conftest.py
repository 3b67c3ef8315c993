import os
from pathlib import Path

import pandas as pd
import pytest

from examinee.config.study import Study
from examinee.ocr import job
from examinee.questions import job as questions_job
from support.papers.screenshots import screenshot


class Album:
    """A study of question images, all keyed B, whose jobs run in this process."""

    def __init__(self):
        self.rows = []
        self.config = {
            "questions": [{"table": "key.csv", "images": "images"}],
            "providers": {"lab": {"base_url": "http://127.0.0.1:9/v1"}},
            "models": {"m": {"provider": "lab", "id": "m", "input": "ocr"}},
        }

    def add(self, key="B", **shown):
        self.rows.append({"year": 2024, "question": len(self.rows) + 1, "key": key})
        screenshot(Path(f"images/2024/{len(self.rows)}.png"), **shown)
        pd.DataFrame(self.rows).to_csv("key.csv", index=False)

    def study(self):
        study = Study.model_validate(self.config)
        questions_job.run(study)
        return study

    def read(self):
        """The transcripts with their flags, by question."""
        study = self.study()
        job.run(study, "2")
        flags = pd.read_csv(study.layout.table("ocr")).drop(columns=["year", "question"])
        texts = pd.read_parquet(study.layout.transcripts).drop(columns="has_figure")
        return texts.join(flags).set_index("question")

    def correct(self, number, text, encoding="utf-8"):
        file = Path(f"review/ocr/2024/{number}.txt")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode(encoding))


@pytest.fixture
def album(tmp_path, monkeypatch, tesseract):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    return Album()

"""Where a study keeps its files. Every path is relative to the study folder."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

CONFIG = Path("config/config.yaml")
JOURNAL = Path("journal")
# A person's corrections. Examinee reads this folder and never overwrites a file in it.
REVIEW = Path("review")
STATE = Path(".snakemake/examinee")

_PORTABLE = re.compile(r"[A-Za-z0-9]([A-Za-z0-9 ._-]{0,78}[A-Za-z0-9])?")


def folder_name(label: str) -> str:
    """One portable path component for any label; different labels get different names."""
    if _PORTABLE.fullmatch(label):
        return label
    readable = re.sub(r"[^A-Za-z0-9.]+", "-", label).strip("-.")[:60] or "x"
    return f"{readable}_{hashlib.sha256(label.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Layout:
    """The results folder. All of it can be rebuilt, at no cost, from the inputs and the journal."""

    root: Path

    @property
    def work(self) -> Path:
        """Files that one stage hands to the next."""
        return self.root / "work"

    @property
    def exam(self) -> Path:
        return self.work / "exam.parquet"

    @property
    def images(self) -> Path:
        return self.root / "images"

    @property
    def transcripts(self) -> Path:
        return self.work / "transcripts.parquet"

    @property
    def imports(self) -> Path:
        return self.work / "imports.parquet"

    @property
    def questions(self) -> Path:
        return self.root / "questions.parquet"

    @property
    def shards(self) -> Path:
        return self.root / "shards"

    def shard(self, model: str, year: str, run: int) -> Path:
        return self.shards / folder_name(model) / folder_name(year) / f"run{run}.parquet"

    def shard_list(self, model: str) -> Path:
        """Written with a model's shards: their paths, one a line."""
        return self.work / "shards" / f"{folder_name(model)}.txt"

    @property
    def replies(self) -> Path:
        return self.work / "replies.parquet"

    @property
    def responses(self) -> Path:
        return self.root / "responses.parquet"

    @property
    def tables(self) -> Path:
        return self.root / "tables"

    def table(self, name: str) -> Path:
        return self.tables / f"{name}.csv"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def explorer(self) -> Path:
        return self.root / "explorer.html"

    @property
    def manuscript(self) -> Path:
        return self.root / "manuscript"

    @property
    def draft(self) -> Path:
        return self.manuscript / "draft.docx"

    @property
    def checklist(self) -> Path:
        return self.manuscript / "mi-clear-llm.docx"

    @property
    def workbook(self) -> Path:
        return self.manuscript / "tables.xlsx"

    @property
    def figures(self) -> Path:
        return self.manuscript / "figures"

    def archive(self, full: bool = False) -> Path:
        return self.root / ("archive-full.zip" if full else "archive.zip")

    @property
    def rebuild_check(self) -> Path:
        return self.root / "rebuild.txt"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    def log(self, job: str) -> Path:
        return self.logs / f"{folder_name(job)}.log"

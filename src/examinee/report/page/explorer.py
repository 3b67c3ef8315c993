"""The question explorer's data. Only `with_content` holds any of the exam or of a reply."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from examinee.questions.columns import IDENTITY
from examinee.report.page.content import clipped_replies, question_content
from examinee.report.tables import Tables

_OUTCOME = ["selected", "correct", "status"]
_QUESTIONS_A_CHUNK = 100
# A response is one character: this one for none, and a later one for each outcome.
_ABSENT = ord("0")


class ExplorerData(NamedTuple):
    exam: dict[str, Any]
    replies: list[dict[int, Any]]
    """Chunks of questions, each read by the browser when one of its questions is opened."""
    images: dict[int, str]
    """Embedded pictures, by question."""


class Explorer:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.layout = tables, tables.layout
        self._questions = pd.read_parquet(self.layout.questions)
        self._responses = pd.read_parquet(
            self.layout.responses, columns=["model", *IDENTITY, "run", *_OUTCOME, "order"]
        )
        self._runs = sorted(self._responses["run"].unique().tolist())
        self._content = question_content(self._questions, tables)

    @property
    def has_content(self) -> bool:
        return bool(self._replies) or any(self._content)

    def bare(self) -> ExplorerData:
        return ExplorerData(self._index, [], {})

    def with_content(self, embed_images: bool) -> ExplorerData:
        images = {
            place: content.image_source(self.layout, embed_images)
            for place, content in enumerate(self._content)
            if content.image
        }
        index = self._index | {"content": [content.words for content in self._content]}
        return ExplorerData(index, self._replies, images)

    def _places(self, rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Each row's question, and its place among that question's responses."""
        question = pd.MultiIndex.from_frame(self._questions[IDENTITY]).get_indexer(
            pd.MultiIndex.from_frame(rows[IDENTITY])
        )
        model = pd.Index(self.tables.models).get_indexer(pd.Index(rows["model"]))
        return question, model * len(self._runs) + np.searchsorted(self._runs, rows["run"])

    @cached_property
    def _index(self) -> dict[str, Any]:
        responses = self._responses
        outcomes = responses[_OUTCOME].assign(correct=responses["correct"].astype(float).fillna(-1))
        groups = outcomes.groupby(_OUTCOME, observed=True)
        shape = (len(self._questions), len(self.tables.models) * len(self._runs))
        codes = np.full(shape, _ABSENT, dtype="<u4")
        codes[self._places(responses)] = groups.ngroup().to_numpy() + _ABSENT + 1
        audit = self.tables["key_audit"].query("flagged")
        suggested = self._questions[IDENTITY].merge(audit, how="left")["suggested"].fillna("")
        questions = self._questions[[*IDENTITY, "key"]].assign(
            suggested=suggested.tolist(), codes=[row.tobytes().decode("utf-32-le") for row in codes]
        )
        return {
            "models": self.tables.models,
            "runs": self._runs,
            "outcomes": groups.size().index.tolist(),
            "questions": questions.to_numpy().tolist(),
            "chunk": _QUESTIONS_A_CHUNK,
        }

    @cached_property
    def _replies(self) -> list[dict[int, Any]]:
        replies = clipped_replies(self.layout)
        if replies.empty:
            return []
        replies = replies.merge(self._responses[["model", *IDENTITY, "run", "order"]])
        chunks: list[dict[int, Any]] = [
            {} for _ in range(0, len(self._questions), _QUESTIONS_A_CHUNK)
        ]
        columns = (*self._places(replies), replies["reply"], replies["order"])
        for question, place, reply, order in zip(*(each.tolist() for each in columns), strict=True):
            own = chunks[question // _QUESTIONS_A_CHUNK].setdefault(question, {})
            own[place] = (reply, order) if order else (reply,)
        return chunks

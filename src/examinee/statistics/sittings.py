"""A study's responses as arrays of model x question x run, which every analysis starts from."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from examinee.config.study import Study
from examinee.errors import StudyError, suggest

NO_CHOICE = -1


@dataclass(frozen=True)
class Sittings:
    study: Study
    responses: pd.DataFrame
    """Every row of `responses.parquet`, unscored ones too."""
    questions: pd.DataFrame
    """The rows of `questions.parquet` that have a scored response, in the arrays' order."""
    models: list[str]
    """Models with a scored response, the most accurate first."""
    runs: list[int]
    correct: np.ndarray
    """1, 0, or NaN where there is no scored response."""
    choice: np.ndarray
    """An index into `answers`, or `NO_CHOICE`."""
    answers: list[str]
    """Each distinct value of `selected`, such as `B` or `BD`."""

    @classmethod
    def build(cls, study: Study, responses: pd.DataFrame, questions: pd.DataFrame) -> "Sittings":
        scored = responses[responses["correct"].notna()]
        accuracy = scored.groupby("model", observed=True)["correct"].mean()
        models = sorted(map(str, accuracy.index), key=lambda model: (-accuracy[model], model))
        identity = ["year", "question"]
        row = pd.MultiIndex.from_frame(questions[identity]).get_indexer(
            pd.MultiIndex.from_frame(scored[identity])
        )
        answered, question = np.unique(row, return_inverse=True)
        runs, run = np.unique(scored["run"].to_numpy(int), return_inverse=True)
        cell = (pd.Index(models).get_indexer(pd.Index(scored["model"])), question, run)
        codes, answers = pd.factorize(scored["selected"].mask(scored["selected"] == ""), sort=True)

        correct = np.full((len(models), len(answered), len(runs)), np.nan)
        correct[cell] = scored["correct"].to_numpy(float)
        choice = np.full(correct.shape, NO_CHOICE, dtype=np.int16)
        choice[cell] = codes
        kept = questions.iloc[answered].reset_index(drop=True)
        return cls(study, responses, kept, models, runs.tolist(), correct, choice, list(answers))

    @cached_property
    def n_runs(self) -> np.ndarray:
        """Scored responses, by model and question."""
        return (~np.isnan(self.correct)).sum(axis=2)

    @cached_property
    def n_right(self) -> np.ndarray:
        return np.nansum(self.correct, axis=2).astype(int)

    @cached_property
    def score(self) -> np.ndarray:
        """Share of runs right, by model and question; NaN where the model did not sit it."""
        return np.where(self.n_runs > 0, self.n_right / np.maximum(self.n_runs, 1), np.nan)

    @cached_property
    def years(self) -> list[str]:
        return list(self.questions["year"].unique())

    @cached_property
    def reference(self) -> str:
        """The model that the study named, if it has a scored response, or the most accurate."""
        named = self.study.analysis.reference
        known = [*self.study.models, *self.responses["model"].unique()]
        if named and named not in known:
            raise StudyError(
                f"analysis.reference: the study has no model '{named}'.{suggest(named, known)}"
            )
        return named if named and named in self.models else self.models[0]

    def random(self, purpose: str) -> np.random.Generator:
        """A stream of its own for each purpose, so that no analysis shifts another's results."""
        return np.random.default_rng([self.study.analysis.seed, zlib.crc32(purpose.encode())])

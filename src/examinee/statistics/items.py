"""Classical item analysis, with models as the candidates."""

import numpy as np
import pandas as pd

from examinee.keys import LETTERS
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY, correlation, mean_of, ratio
from examinee.statistics.folds import edges
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import NO_CHOICES, Votes, choices_known, letters_in

WEAK_DISTRACTOR = 0.05
FEWEST_FOR_RELIABILITY = 3


def analyse(sittings: Sittings) -> Results:
    questions, score = sittings.questions, sittings.score
    sat = sittings.n_runs > 0
    rest = _rest_scores(score)
    discrimination = correlation(score, rest, axis=0)

    votes = Votes.count(sittings)
    letters = letters_in([*sittings.answers, ""])[votes.answer]
    picks = np.einsum("mqs,qsl->mql", votes.shares, letters.astype(float), optimize=True)
    picks[~(sat & choices_known(sittings)[:, None])] = np.nan
    share, is_key = mean_of(picks, axis=0), letters_in(questions["key"])
    offered = np.arange(len(LETTERS)) < questions["n_options"].to_numpy()[:, None]
    wrong, known = offered & ~is_key, ~np.isnan(share[:, 0])
    drawn = np.where(wrong, np.nan_to_num(share), 0)
    items = questions[["year", "question", "key"]].assign(
        n_models=sat.sum(axis=0),
        accuracy=mean_of(score, axis=0),
        discrimination=discrimination,
        top_distractor=np.where(drawn.any(axis=1), np.array([*LETTERS])[drawn.argmax(axis=1)], ""),
        top_distractor_share=np.where(known, drawn.max(axis=1), np.nan),
        n_weak_distractors=np.where(known, (wrong & (share < WEAK_DISTRACTOR)).sum(axis=1), np.nan),
    )

    row, letter = np.nonzero(offered)
    distractors = (
        questions[["year", "question"]]
        .iloc[row]
        .assign(
            option=np.array([*LETTERS])[letter],
            is_key=is_key[offered],
            share=share[offered],
            discrimination=correlation(picks[:, offered], rest[:, row], axis=0),
        )
    )
    return {
        "items": items,
        "distractors": distractors.reset_index(drop=True)
        if known.any()
        else Unsupported(NO_CHOICES),
        "reliability": _reliability(sittings, discrimination),
    }


def _rest_scores(score: np.ndarray) -> np.ndarray:
    """By model and question: its edge over the mean on all the other questions that it sat."""
    edge = edges(score)
    total, n_sat = np.nansum(edge, axis=1), (~np.isnan(edge)).sum(axis=1)
    return ratio(total[:, None] - edge, n_sat[:, None] - 1)


def _reliability(sittings: Sittings, discrimination: np.ndarray) -> pd.DataFrame | Unsupported:
    parts: dict = {"": np.arange(len(discrimination))}
    if len(sittings.years) > 1:
        parts |= sittings.questions.groupby("year", sort=False).indices
    rows = []
    for year, questions in parts.items():
        score = sittings.score[:, questions]
        score = score[~np.isnan(score).all(axis=1)]
        common = ~np.isnan(score).any(axis=0)
        score = score[:, common]
        if len(score) >= FEWEST_FOR_RELIABILITY and common.sum() > 1:
            negative = discrimination[questions[common]] < -TINY
            rows.append({"year": year, **_alpha(score), "n_negative": negative.sum()})
    if not rows:
        return Unsupported("Reliability needs three models, and two questions that all have sat.")
    return pd.DataFrame(rows)


def _alpha(score: np.ndarray) -> dict[str, float]:
    n_models, n = score.shape
    between = score.sum(axis=1).var(ddof=1)
    error = max(n * score.var(axis=0, ddof=1).sum() - between, 0) / (n - 1)
    return {
        "n_models": n_models,
        "n_questions": n,
        "alpha": 1 - error / between if between > TINY else np.nan,
        "sem": np.sqrt(error) / n,
        "n_all_right": (score == 1).all(axis=0).sum(),
        "n_all_wrong": (score == 0).all(axis=0).sum(),
    }

"""How often two models give the same answer."""

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy

from examinee.statistics import roster
from examinee.statistics.accuracy import guessing_chance
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import correlation, mean_of, ratio
from examinee.statistics.folds import held_out_rankings
from examinee.statistics.sittings import NO_CHOICE, Sittings
from examinee.statistics.votes import Votes, first_choice, needs_choices

MEASURES = ("agreement", "agreement_run1", "agreement_expected", "error_correlation")
# A half by how many of a pair are in the stronger one.
HALVES = {"stronger half": 2, "weaker half": 0, "between halves": 1}
FEWEST_TO_HALVE = 4

Matrices = dict[str, np.ndarray]


@needs_choices
def analyse(sittings: Sittings) -> Results:
    if len(sittings.models) < 2:
        raise Unsupported("Similarity needs at least two models.")
    majority = Votes.count(sittings).majority
    answer = np.where(majority.any(axis=2), majority.argmax(axis=2), NO_CHOICE)
    matrices = _matrices(sittings, answer)
    a, b = np.triu_indices(len(sittings.models), 1)
    names = np.array(sittings.models)
    pairs = pd.DataFrame(
        {"model_a": names[a], "model_b": names[b]}
        | {name: matrix[a, b] for name, matrix in matrices.items()}
    )
    if pairs["agreement"].isna().all():
        raise Unsupported("No two models have a majority answer to the same question.")
    return {
        "similarity": pairs,
        "similarity_models": _models(sittings, matrices["agreement"]),
        "similarity_groups": _groups(sittings, pairs, answer),
        "similarity_summary": _summary(sittings, pairs, matrices),
    }


def _matches(answer: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By model and model: questions with the same answer, and questions that both answered."""
    given = answer != NO_CHOICE
    same = np.array([((answer == own) & given).sum(axis=1) for own in answer])
    return same, given.astype(float) @ given.T


def _matrices(sittings: Sittings, answer: np.ndarray) -> Matrices:
    given, right = answer != NO_CHOICE, sittings.score > 0.5
    same, both = _matches(answer)
    same_wrong, both_wrong = _matches(np.where(right, NO_CHOICE, answer))
    chance = guessing_chance(sittings.questions)
    # Two wrong answers made at random meet once in as many times as there are wrong options.
    meeting = ratio((given * (chance / np.maximum(1 - chance, chance))) @ given.T, both)
    accuracy = ratio((right & given).astype(float) @ given.T, both)
    family = roster.families(sittings)
    return {
        "n_questions": both,
        "agreement": ratio(same, both),
        "agreement_run1": ratio(*_matches(first_choice(sittings))),
        "agreement_expected": accuracy * accuracy.T + (1 - accuracy) * (1 - accuracy.T) * meeting,
        "error_correlation": np.array([correlation(own, sittings.score) for own in sittings.score]),
        "same_family": family[:, None] == family,
        "n_both_wrong": both_wrong,
        "same_wrong_answer": ratio(same_wrong, both_wrong),
    }


def _with_others(matrix: np.ndarray) -> np.ndarray:
    return np.where(np.eye(len(matrix), dtype=bool), np.nan, matrix)


def _stronger(ranks: np.ndarray) -> np.ndarray:
    return (ranks < len(ranks) / 2).astype(int)


def _models(sittings: Sittings, agreement: np.ndarray) -> pd.DataFrame:
    n_models, agreement = len(agreement), _with_others(agreement)
    distances = 1 - np.nan_to_num(agreement[np.triu_indices(n_models, 1)])
    order = hierarchy.leaves_list(hierarchy.linkage(distances, "average", optimal_ordering=True))
    nearest = np.array(sittings.models)[np.nan_to_num(agreement, nan=-1).argmax(axis=1)]
    return pd.DataFrame(
        {
            "model": sittings.models,
            "family": roster.families(sittings),
            "accuracy": roster.accuracies(sittings),
            "mean_agreement": mean_of(agreement),
            "nearest": np.where(np.isnan(agreement).all(axis=1), "", nearest),
            "half": np.where(_stronger(np.arange(n_models)), "stronger", "weaker"),
            "cluster_order": np.argsort(order if order[0] < order[-1] else order[::-1]) + 1,
        }
    )


def _groups(sittings: Sittings, pairs: pd.DataFrame, answer: np.ndarray) -> pd.DataFrame:
    same_family = pairs["same_family"].to_numpy()
    groups = {
        "all": np.ones(len(pairs), bool),
        "within families": same_family,
        "between families": ~same_family,
    }
    held_out = {}
    if len(answer) >= FEWEST_TO_HALVE:
        n_stronger = _stronger_in_pair(np.arange(len(answer)))
        groups |= {half: n_stronger == n for half, n in HALVES.items()}
        held_out = _held_out_halves(sittings, answer)
    compared = pairs["agreement"].notna().to_numpy()
    return pd.DataFrame(
        {
            "group": group,
            "n_pairs": members.sum(),
            **{name: float(mean_of(pairs[name].to_numpy()[members])) for name in MEASURES},
            "agreement_held_out": held_out.get(group, np.nan),
        }
        for group, chosen in groups.items()
        if (members := chosen & compared).any()
    )


def _stronger_in_pair(ranks: np.ndarray) -> np.ndarray:
    return np.add.outer(_stronger(ranks), _stronger(ranks))[np.triu_indices(len(ranks), 1)]


def _held_out_halves(sittings: Sittings, answer: np.ndarray) -> dict[str, float]:
    totals = np.zeros((2, len(HALVES)))
    pairs = np.triu_indices(len(answer), 1)
    for rows, order in held_out_rankings(sittings):
        n_stronger = _stronger_in_pair(np.argsort(order))
        for total, matrix in zip(totals, _matches(answer[:, rows]), strict=True):
            total += np.bincount(n_stronger, matrix[pairs], len(HALVES))
    return {half: float(ratio(*totals[:, n])) for half, n in HALVES.items()}


def _summary(sittings: Sittings, pairs: pd.DataFrame, matrices: Matrices) -> pd.DataFrame:
    agreement = pairs["agreement"].dropna()
    closest = pairs.iloc[pairs["agreement"].argmax()]
    spread = ("lowest", "lower_quartile", "median", "upper_quartile", "highest")
    accuracy = roster.accuracies(sittings)
    observed, expected = (
        float(correlation(accuracy, mean_of(_with_others(matrices[name]))))
        for name in ("agreement", "agreement_expected")
    )
    row = {
        "n_pairs": len(agreement),
        **dict(zip(spread, np.quantile(agreement, np.linspace(0, 1, 5)), strict=True)),
        "closest_a": closest["model_a"],
        "closest_b": closest["model_b"],
        "accuracy_correlation": observed,
        "accuracy_correlation_expected": expected,
    }
    return pd.DataFrame([row])

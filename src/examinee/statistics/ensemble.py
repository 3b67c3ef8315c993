"""Whether a vote among models beats the best one alone."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import mean_of
from examinee.statistics.contrasts import corrected
from examinee.statistics.folds import REPEATS, edges, held_out_rankings
from examinee.statistics.intervals import proportion
from examinee.statistics.signflip import paired_test
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import (
    Votes,
    chance_vote_is_right,
    first_choice,
    needs_choices,
    winners,
)

PUBLISHED_SIZE = 5
GAIN = ["gain", "gain_ci_low", "gain_ci_high", "p"]


@needs_choices
def analyse(sittings: Sittings) -> Results:
    if len(sittings.models) < 2:
        raise Unsupported("An ensemble needs at least two models.")
    votes = Votes.count(sittings)
    rows = [*_published(sittings, votes), *_held_out(sittings, votes), *_ceilings(sittings)]
    table = pd.DataFrame(rows).reindex(columns=[*rows[0], *GAIN])
    return {"ensemble": corrected(table, "size of ensemble")}


def _row(name: str, kind: str, members: list[str], credit: np.ndarray) -> dict:
    estimate = proportion(credit)
    return {
        "ensemble": name,
        "kind": kind,
        "k": len(members),
        "members": "; ".join(members),
        "n_questions": len(credit),
        "accuracy": float(estimate.value),
        "ci_low": float(estimate.low),
        "ci_high": float(estimate.high),
    }


def _published(sittings: Sittings, votes: Votes) -> list[dict]:
    """The most accurate models vote, and a tie is wrong."""
    everyone = len(sittings.models)
    k = min(PUBLISHED_SIZE, everyone)
    first_run = (first_choice(sittings)[..., None] == votes.answer) & (votes.counts > 0)
    rows = []
    for name, ballots in {
        f"top{k}": votes.majority[:k],
        f"top{k}_run1": first_run[:k],
        "all_run1": first_run,
    }.items():
        top = winners(ballots.sum(axis=0))
        right = (top.sum(axis=1) == 1) & (top & votes.keyed).any(axis=1)
        sat = sittings.n_runs[: len(ballots)].any(axis=0)
        rows.append(_row(name, "in sample", sittings.models[: len(ballots)], right[sat]))
    return rows


def _credit(votes: Votes, rows: np.ndarray, order: np.ndarray) -> np.ndarray:
    """By k and question: the score of a vote among the first k in `order` that sat the question."""
    absent = votes.n_runs[np.ix_(order, rows)] == 0
    voters = order[np.argsort(absent, axis=0, kind="stable")]
    return chance_vote_is_right(votes.shares[voters, rows].cumsum(axis=0), votes.keyed[rows])


def _held_out(sittings: Sittings, votes: Votes) -> list[dict]:
    """Among near-equal models, one that leads on some questions tends to trail on the rest, and a
    held-out score falls by more than the questions' spread shows. The score of members chosen on
    all questions errs the other way, so the distance between the two widens the intervals.
    """
    n_models, n_questions = sittings.score.shape
    if n_questions < 2:
        return []
    fair, times_at_rank = np.zeros((n_models, n_questions)), np.zeros((n_models, n_models))
    for rows, order in held_out_rankings(sittings):
        fair[:, rows] += _credit(votes, rows, order)
        times_at_rank[np.arange(n_models), order] += 1
    fair /= REPEATS
    best_first = np.argsort(-mean_of(edges(sittings.score)).round(9), kind="stable")
    flattered = _credit(votes, np.arange(n_questions), best_first)
    doubt = (flattered - fair).sum(axis=1) ** 2

    table = []
    for k, times_chosen in enumerate(times_at_rank.cumsum(axis=0)):
        usual = [sittings.models[model] for model in np.argsort(-times_chosen, kind="stable")]
        row = _row(f"held_out{k + 1}", "held out", usual[: k + 1], fair[k])
        row["ci_high"] = max(row["ci_high"], float(proportion(flattered[k]).high))
        if k:
            test = paired_test(fair[k] - fair[0], unseen=doubt[[0, k]].mean())
            row |= zip(GAIN, test[1:], strict=True)
        table.append(row)
    return table


def _ceilings(sittings: Sittings) -> list[dict]:
    """What a chooser who always knew which model, or which run, to trust would score."""
    return [
        _row(name, "ceiling", sittings.models, (sittings.score > bar).any(axis=0))
        for name, bar in {"any_model": 0.5, "any_run": 0}.items()
    ]

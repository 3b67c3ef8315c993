"""Whether a vote among models beats the best one alone."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.contrasts import corrected
from examinee.statistics.folds import REPEATS, held_out_rankings
from examinee.statistics.intervals import proportion
from examinee.statistics.signflip import paired_test
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import Votes, chance_vote_is_right, first_choice, winners

PUBLISHED_SIZE = 5
GAIN = ["gain", "gain_ci_low", "gain_ci_high", "p"]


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


def _held_out(sittings: Sittings, votes: Votes) -> list[dict]:
    """On each question the best k of the models that sat it vote, for every k."""
    if len(sittings.questions) < 2:
        return []
    credit = np.zeros(sittings.score.shape)
    times_at_rank = np.zeros((len(credit), len(credit)))
    for rows, order in held_out_rankings(sittings):
        absent = sittings.n_runs[np.ix_(order, rows)] == 0
        voters = order[np.argsort(absent, axis=0, kind="stable")]
        tally = votes.shares[voters, rows].cumsum(axis=0)
        credit[:, rows] += chance_vote_is_right(tally, votes.keyed[rows])
        times_at_rank[np.arange(len(order)), order] += 1
    credit /= REPEATS

    table = []
    for k, times_chosen in enumerate(times_at_rank.cumsum(axis=0), start=1):
        usual = [sittings.models[model] for model in np.argsort(-times_chosen, kind="stable")[:k]]
        table.append(_row(f"held_out{k}", "held out", usual, credit[k - 1]))
        if k > 1:
            table[-1] |= zip(GAIN, paired_test(credit[k - 1] - credit[0])[1:], strict=True)
    return table


def _ceilings(sittings: Sittings) -> list[dict]:
    """What a chooser who always knew which model, or which run, to trust would score."""
    return [
        _row(name, "ceiling", sittings.models, (sittings.score > bar).any(axis=0))
        for name, bar in {"any_model": 0.5, "any_run": 0}.items()
    ]

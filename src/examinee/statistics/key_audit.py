"""A review list of keys that may be wrong. The key itself is never changed."""

from math import comb

import numpy as np
import pandas as pd

from examinee.keys import accepted
from examinee.statistics import roster
from examinee.statistics.accuracy import guessing_chance, p_above
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.arrays import ratio
from examinee.statistics.interaction import surprises
from examinee.statistics.intervals import ALPHA
from examinee.statistics.key_model import Ballots, audit
from examinee.statistics.multiplicity import holm
from examinee.statistics.ranks import adjusted_accuracies
from examinee.statistics.sittings import NO_CHOICE, Sittings
from examinee.statistics.votes import Votes, needs_choices

# A key is flagged when it is more likely wrong than right, and its own answers multiply the odds
# by 20, the usual mark of strong evidence. A rate that a few models overestimate is not enough.
FLAG_ABOVE, STRONG_EVIDENCE = 0.5, 20
AT_CHANCE = (
    "No key is flagged, since fewer than two models score above chance. Either they are too weak "
    "to judge the key, or the whole key is out of step with the questions."
)


@needs_choices
def analyse(sittings: Sittings) -> Results:
    if (sittings.n_runs > 0).sum(axis=0).max() < 2:
        raise Unsupported("The key audit needs at least two models that sat the same questions.")
    votes = Votes.count(sittings)
    truth, year_rate = audit(_ballots(sittings, votes))
    slot = truth[:, 1:-1].argmax(axis=1)
    rows = np.arange(len(slot))
    has_rival = truth[rows, slot + 1] > 0
    answer = np.where(has_rival, votes.answer[rows, slot], NO_CHOICE)
    for_rival = votes.counts[:, rows, slot] * has_rival

    score = truth[:, 1:].sum(axis=1).clip(max=1)
    strong = score * (1 - year_rate) > STRONG_EVIDENCE * (1 - score) * year_rate
    competent = _n_above_chance(sittings) >= 2
    table = sittings.questions[["year", "question", "key"]].assign(
        suggested=np.array([*sittings.answers, ""])[answer],
        score=score,
        flagged=competent & has_rival & strong & (score > FLAG_ABOVE),
        year_rate=year_rate,
        **_evidence(sittings, for_rival),
    )
    ranking = _ranking(sittings, table["flagged"].to_numpy(), for_rival)
    years = table.groupby("year", sort=False).agg(
        n_questions=("score", "size"), n_flagged=("flagged", "sum"), expected_wrong=("score", "sum")
    )
    if not competent:
        years["expected_wrong"] = np.nan
    table = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return {
        "key_audit": table.assign(rank=table.index + 1),
        "key_audit_ranking": ranking,
        "key_audit_years": years.reset_index(),
        "key_audit_summary": _summary(years, ranking),
        NOTE: "" if competent else AT_CHANCE,
    }


def _ballots(sittings: Sittings, votes: Votes) -> Ballots:
    questions = sittings.questions
    rivals = votes.shares * ~votes.keyed
    for_key = (votes.shares * votes.keyed).sum(axis=2, keepdims=True)
    shares = np.concatenate([for_key, rivals, np.zeros(for_key.shape)], axis=2)
    rows = zip(questions["key"], questions["n_options"], questions["n_select"], strict=True)
    n_answers = [comb(n, pick) - len(accepted(key)) + 1 for key, n, pick in rows]
    # A reply may pick more options, or fewer, than were asked for.
    n_drawn = 1 + rivals.any(axis=0).sum(axis=1)
    return Ballots(
        shares * _voices(sittings.score)[:, None, None],
        np.maximum(n_answers, n_drawn),
        pd.factorize(questions["year"])[0],
    )


def _voices(score: np.ndarray) -> np.ndarray:
    """Near copies of one model share one vote, by how much of their surprises they share."""
    surprise = np.nan_to_num(surprises(score))
    # One imagined surprise of its own keeps a model that seldom errs from passing for a copy.
    squares = surprise**2 @ ~np.isnan(score).T + 1
    shared = (surprise @ surprise.T).clip(min=0) ** 2 / (squares * squares.T)
    np.fill_diagonal(shared, 1)
    return 1 / shared.sum(axis=1)


def _n_above_chance(sittings: Sittings) -> int:
    sat = sittings.n_runs > 0
    chance = sat @ guessing_chance(sittings.questions) / sat.sum(axis=1)
    return int((holm(p_above(roster.accuracies(sittings), sat.sum(axis=1), chance)) < ALPHA).sum())


def _evidence(sittings: Sittings, for_rival: np.ndarray) -> dict[str, np.ndarray]:
    sat = sittings.n_runs > 0
    shares = {
        "key_share": np.nan_to_num(sittings.score),
        "suggested_share": for_rival / np.maximum(sittings.n_runs, 1),
    }
    strong = slice((len(sat) + 1) // 2)
    evidence = {"n_models": sat.sum(axis=0)}
    for name, share in shares.items():
        evidence[name] = ratio(share.sum(axis=0), sat.sum(axis=0))
        evidence[f"strong_{name}"] = ratio(share[strong].sum(axis=0), sat[strong].sum(axis=0))
    family = roster.families(sittings)
    members = (np.unique(family)[:, None] == family).astype(float)
    mostly = 2 * members @ shares["suggested_share"] > members @ sat
    return evidence | {"n_families": mostly.sum(axis=0)}


def _ranking(sittings: Sittings, flagged: np.ndarray, for_rival: np.ndarray) -> pd.DataFrame:
    n_right, n_runs = sittings.n_right, sittings.n_runs
    table = pd.DataFrame({"model": sittings.models})
    for suffix, (right, runs) in {
        "": (n_right, n_runs),
        "_if_changed": (np.where(flagged, for_rival, n_right), n_runs),
        "_if_dropped": (n_right * ~flagged, n_runs * ~flagged),
    }.items():
        table[f"accuracy{suffix}"] = ratio(right.sum(axis=1), runs.sum(axis=1))
        sat = runs.any(axis=1)
        fair = adjusted_accuracies(ratio(right, runs)[sat]) if sat.any() else np.zeros(0)
        ranked = pd.Series(fair, np.flatnonzero(sat), dtype=float).round(10)
        table[f"rank{suffix}"] = ranked.rank(method="min", ascending=False)
    return table.assign(change=table["accuracy_if_changed"] - table["accuracy"])


def _summary(years: pd.DataFrame, ranking: pd.DataFrame) -> pd.DataFrame:
    now, changed = ranking["rank"], ranking["rank_if_changed"]
    row = {
        **years.sum(min_count=1).to_dict(),
        "n_ranks_changed": (now != changed).sum(),
        "largest_change": max(ranking["change"], key=abs),
        "leader_changes": ((now == 1) != (changed == 1)).any(),
    }
    return pd.DataFrame([row])

"""Ranks, their intervals and tiers, all from the comparisons of every pair."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import NOTE, Results
from examinee.statistics.linking import largest_linked, sentences, unlinked
from examinee.statistics.sittings import Sittings

ADJUSTED = (
    "Models did not all sit the same questions, so ranks allow for how the other models did on "
    "the questions that each one missed."
)


def analyse(sittings: Sittings, comparisons: pd.DataFrame) -> Results:
    linked = largest_linked(sittings.n_runs > 0)
    score = sittings.score[linked]
    sat = ~np.isnan(score)
    table = pd.DataFrame(
        {
            "model": np.array(sittings.models, dtype=object)[linked],
            "adjusted_accuracy": adjusted_accuracies(score),
            "sat_all": sat[:, sat.any(axis=0)].all(axis=1),
        }
    )
    table["rank"] = table["adjusted_accuracy"].round(10).rank(method="min", ascending=False)
    table = table.sort_values("rank", kind="stable", ignore_index=True)

    beats = _beats(pd.Index(table["model"]), comparisons)
    table["n_better"], table["n_worse"] = beats.sum(axis=0), beats.sum(axis=1)
    table["rank_low"] = np.minimum(1 + table["n_better"], table["rank"])
    table["rank_high"] = np.maximum(len(table) - table["n_worse"], table["rank"])
    table["could_be_best"] = table["n_better"] == 0
    table["tier"] = _tiers(beats | beats.T)
    table["tier_size"] = table.groupby("tier")["tier"].transform("size")
    table["adjusted_accuracy"] = table["adjusted_accuracy"].clip(0, 1)
    note = sentences("" if table["sat_all"].all() else ADJUSTED, unlinked(sittings.models, linked))
    return {"ranks": table, NOTE: note}


def adjusted_accuracies(score: np.ndarray) -> np.ndarray:
    """Least-squares means of score ~ model + question, from a model x question array with NaN.

    A model that sat every question gets its plain mean. One that did not may pass 0 or 1.
    """
    score = score[:, ~np.isnan(score).all(axis=0)]
    sat = ~np.isnan(score)
    share = sat / sat.sum(axis=0)
    question_mean = np.nanmean(score, axis=0)
    normal = np.diag(sat.sum(axis=1)) - share @ sat.T
    effect = np.linalg.lstsq(normal, np.nansum(score - question_mean, axis=1), rcond=1e-10)[0]
    return effect + (question_mean - effect @ share).mean()


def _beats(models: pd.Index, comparisons: pd.DataFrame) -> np.ndarray:
    """Whether the row's model is shown to be better than the column's."""
    shown = comparisons[comparisons["significant_all_pairs"] & comparisons["model_a"].isin(models)]
    a, b = (models.get_indexer(pd.Index(shown[side])) for side in ("model_a", "model_b"))
    a_won = shown["difference"] > 0
    beats = np.zeros((len(models), len(models)), bool)
    beats[np.where(a_won, a, b), np.where(a_won, b, a)] = True
    return beats


def _tiers(differ: np.ndarray) -> list[int]:
    """Going down the ranks, a model opens a new tier if it differs from any in the current one."""
    tiers, first = [1], 0
    for model in range(1, len(differ)):
        if differ[model, first:model].any():
            first = model
        tiers.append(tiers[-1] + (first == model))
    return tiers

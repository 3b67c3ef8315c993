"""What accuracy costs, in money and in time."""

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import ratio
from examinee.statistics.sittings import Sittings

TOKENS = ["prompt_tokens", "completion_tokens", "reasoning_tokens"]


def analyse(sittings: Sittings) -> Results:
    responses = sittings.responses
    usage = responses[["cost_usd", "latency_s", *TOKENS]].astype(float)
    # A failed call may have been billed, but its time is no reply's.
    usage["latency_s"] = usage["latency_s"].mask(responses["status"] == "failed")
    if usage.isna().all(axis=None):
        raise Unsupported("No response records its cost, tokens or time.")
    by_model = usage.groupby(responses["model"], observed=True)
    table = (
        by_model[TOKENS]
        .mean()
        .assign(
            n_costed=by_model["cost_usd"].count(),
            cost_usd=by_model["cost_usd"].sum(min_count=1),
            cost_per_1000=1000 * by_model["cost_usd"].mean(),
            latency_s=by_model["latency_s"].median(),
            latency_p90_s=by_model["latency_s"].quantile(0.9),
            accuracy=pd.Series(roster.accuracies(sittings), sittings.models),
        )
    )
    recorded = by_model.count().any(axis=1)
    table = table.loc[[name for name in roster.all_models(sittings) if recorded.get(name)]]
    table = table.assign(
        cost_per_1000_right=ratio(table["cost_per_1000"], table["accuracy"]),
        cost_frontier=_frontier(table["cost_per_1000"], table["accuracy"]),
        latency_frontier=_frontier(table["latency_s"], table["accuracy"]),
    )
    return {"cost": table.rename_axis("model").reset_index()}


def _frontier(price: pd.Series, accuracy: pd.Series) -> pd.Series:
    dearer, better = (np.subtract.outer(x.to_numpy(), x.to_numpy()) for x in (price, accuracy))
    beaten = (dearer >= 0) & (better <= 0) & ((dearer > 0) | (better < 0))
    frontier = pd.Series(~beaten.any(axis=1), price.index, dtype="boolean")
    return frontier.mask(price.isna() | accuracy.isna())

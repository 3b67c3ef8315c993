"""Accuracy by what models were shown, which says nothing of the route unless a model sat two."""

import numpy as np

from examinee.statistics import roster
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.sittings import Sittings

CONFOUNDED = (
    "Route and model are confounded: no model with input {routes} also sat another route, so a "
    "gap may come from the route or from the models. To tell them apart, list one model twice "
    "with different inputs."
)


def analyse(sittings: Sittings) -> Results:
    known = roster.routes(sittings)
    route = np.array([known[name] for name in sittings.models])
    table = roster.summarise(sittings.models, roster.accuracies(sittings), route, "input")
    if len(table) < 2:
        raise Unsupported("The models are not known to have had different input routes.")
    sat = (sittings.n_runs > 0).astype(float)
    other_route = (route[:, None] != route) & (route != "")
    is_paired = (~roster.others(sittings) & other_route & (sat @ sat.T > 0)).any(axis=1)
    table["n_paired"] = [is_paired[route == name].sum() for name in table["input"]]
    table["confounded"] = table["n_paired"] == 0
    alone = [f"'{name}'" for name in table.loc[table["confounded"], "input"]]
    return {"routes": table, NOTE: CONFOUNDED.format(routes=" or ".join(alone)) if alone else ""}

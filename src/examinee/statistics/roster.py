"""What is known of each model besides its answers."""

import numpy as np
import pandas as pd

from examinee.config.models import Model
from examinee.config.study import Study
from examinee.statistics.arrays import ratio
from examinee.statistics.sittings import Sittings

MIXED = "mixed"


def entry(study: Study, name: str) -> Model:
    """An imported model need not be in the config."""
    return study.models.get(name) or Model()


def all_models(sittings: Sittings) -> list[str]:
    """Those with nothing scored come last."""
    named = [*sittings.models, *sittings.study.models, *sittings.responses["model"].unique()]
    return list(dict.fromkeys(named))


def accuracies(sittings: Sittings, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    """By model, on these questions; NaN if it sat none."""
    return ratio(sittings.n_right[:, rows].sum(axis=1), sittings.n_runs[:, rows].sum(axis=1))


def families(sittings: Sittings) -> np.ndarray:
    return np.array([sittings.study.family_of(name) for name in sittings.models])


def routes(sittings: Sittings) -> dict[str, str]:
    """What each model was shown: as its entry says, or else its responses; or empty."""
    pairs = sittings.responses[["model", "input"]].drop_duplicates()
    seen = pairs[pairs["input"] != ""].groupby("model", observed=True)["input"]
    recorded = {name: MIXED if len(inputs) > 1 else inputs.iloc[0] for name, inputs in seen}
    return {
        name: entry(sittings.study, name).route or recorded.get(name, "")
        for name in all_models(sittings)
    }


def arm_groups(sittings: Sittings) -> dict[str, list[str]]:
    """The entries that are arms of one model, under the name of that model."""
    entries = {name: entry(sittings.study, name) for name in all_models(sittings)}
    targets = {model.arm_of for model in entries.values()}

    def identity(name: str, passed: tuple[str, ...] = ()) -> tuple[str, str]:
        """`arm_of` may name another entry, or its id, which then needs no `arm_of` of its own."""
        model = entries[name]
        if name in passed:
            return "", min(passed[passed.index(name) :])
        if model.arm_of in entries:
            return identity(model.arm_of, (*passed, name))
        if model.arm_of or not model.id or model.id in targets:
            return "", model.arm_of or model.id or name
        return model.provider or "imported", model.id

    groups: dict[tuple[str, str], list[str]] = {}
    for name in entries:
        groups.setdefault(identity(name), []).append(name)
    labels = [label for _, label in groups]
    arms = {}
    for (provider, label), names in groups.items():
        given = [arm_of for name in names if (arm_of := entries[name].arm_of)]
        own = f"{label} ({provider})" if provider and labels.count(label) > 1 else label
        if len(names) > 1:
            arms[given[0] if given else own] = names
    return arms


def others(sittings: Sittings) -> np.ndarray:
    """By model and model: whether the second is neither the first nor one of its arms."""
    different = ~np.eye(len(sittings.models), dtype=bool)
    for names in arm_groups(sittings).values():
        arms = np.isin(sittings.models, names)
        different[np.ix_(arms, arms)] = False
    return different


def summarise(models: list[str], accuracy: np.ndarray, groups: np.ndarray, by: str) -> pd.DataFrame:
    """A row for each named group of models, the strongest group first."""
    table = pd.DataFrame({by: groups, "accuracy": accuracy}, index=models).dropna()
    summary = table[table[by] != ""].groupby(by, sort=False)["accuracy"]
    rows = pd.DataFrame(
        summary.agg(
            n_models="size", accuracy="mean", lowest="min", highest="max", best_model="idxmax"
        )
    )
    return rows.sort_values("accuracy", ascending=False, kind="stable").reset_index()

"""Who led in each year, and how families fared."""

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.analysis import Results
from examinee.statistics.arrays import TINY
from examinee.statistics.sittings import Sittings


def analyse(sittings: Sittings) -> Results:
    family = roster.families(sittings)
    families = roster.summarise(sittings.models, roster.accuracies(sittings), family, "family")
    leaders, by_year = [], []
    for year in sittings.years:
        rows = np.flatnonzero(sittings.questions["year"] == year)
        accuracy = roster.accuracies(sittings, rows)
        leaders += [{"year": year, **row} for row in _leaders(sittings, rows, accuracy)]
        summary = roster.summarise(sittings.models, accuracy, family, "family")
        by_year.append(summary.assign(year=year))
    table = families[["family", "n_models"]].merge(
        pd.concat(by_year), on="family", suffixes=("_in_all", "")
    )
    return {
        "year_leaders": pd.DataFrame(leaders),
        "families": families,
        "family_by_year": table.assign(complete=table["n_models"] == table["n_models_in_all"]),
    }


def _leaders(sittings: Sittings, rows: np.ndarray, accuracy: np.ndarray) -> list[dict]:
    ordered = np.sort(accuracy[~np.isnan(accuracy)])
    leaders = np.flatnonzero(accuracy > ordered[-1] - TINY)
    return [
        {
            "model": sittings.models[model],
            "n_questions": np.count_nonzero(sittings.n_runs[model, rows]),
            "accuracy": accuracy[model],
            "tied": len(leaders) > 1,
            "lead": ordered[-1] - ordered[-2] if len(ordered) > 1 else np.nan,
            "mean_accuracy": ordered.mean(),
        }
        for model in leaders
    ]

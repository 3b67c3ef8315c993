"""Whether the Rasch model and the mixed model order the models alike."""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.intervals import Z
from examinee.statistics.sittings import Sittings

FEWEST_MODELS = 4


def analyse(sittings: Sittings, glmm_means: pd.DataFrame, rasch_abilities: pd.DataFrame) -> Results:
    # Rounding makes ties of models that differ only by an optimiser's noise.
    both = glmm_means.merge(rasch_abilities, on="model")[["probability", "theta"]].round(5)
    n = len(both)
    if n < FEWEST_MODELS:
        raise Unsupported(f"A correlation of the two fits needs {FEWEST_MODELS} models in both.")
    if both.nunique().min() == 1:
        raise Unsupported("The models all score the same, so there is no order to compare.")
    pearson, spearman = (float(table.corr().to_numpy()[0, 1]) for table in (both, both.rank()))
    centre, margin = np.arctanh(np.clip(pearson, -1 + 1e-15, 1 - 1e-15)), Z / np.sqrt(n - 3)
    row = {
        "n_models": n,
        "pearson": pearson,
        "ci_low": np.tanh(centre - margin),
        "ci_high": np.tanh(centre + margin),
        "p_pearson": _p(pearson, n),
        "spearman": spearman,
        # The t approximation gives 0 for identical orders, which chance gives 2 times in n!.
        "p_spearman": max(_p(spearman, n), 2 / special.factorial(min(n, 150))),
    }
    return {"concordance": pd.DataFrame([row])}


def _p(correlation: float, n: int) -> float:
    return float(special.betainc((n - 2) / 2, 0.5, max(1 - correlation**2, 1e-15)))

"""Models against the candidates who sat the same questions."""

import numpy as np
import pandas as pd

from examinee.statistics.accuracy import p_above
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import correlation
from examinee.statistics.contrasts import corrected, paired
from examinee.statistics.sittings import Sittings

NAMES = {"accuracy_a": "accuracy", "accuracy_b": "human_accuracy"}


def analyse(sittings: Sittings) -> Results:
    human = sittings.questions["human_accuracy"].to_numpy(float)
    if np.isnan(human).all():
        raise Unsupported("The questions have no human_accuracy column.")
    rows = [
        {"model": name, **paired(score, human), "correlation": float(correlation(score, human))}
        for name, score in zip(sittings.models, sittings.score, strict=True)
    ]
    table = pd.DataFrame(rows).rename(columns=NAMES).query("n_questions > 0")
    # Against a high human rate, differences are many small gains and a few large losses. A run of
    # luck would fool the sign-flip test, which expects symmetry, but not the binomial one.
    share, n, level = (table[c].to_numpy() for c in ("accuracy", "n_questions", "human_accuracy"))
    binomial = 2 * np.minimum(p_above(share, n, level), p_above(1 - share, n, 1 - level))
    table["p"] = np.maximum(table["p"], binomial.clip(max=1))
    return {"humans": corrected(table, "model")}

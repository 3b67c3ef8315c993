"""Models against the candidates who sat the same questions."""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY, correlation, mean_of
from examinee.statistics.contrasts import corrected
from examinee.statistics.intervals import Z, proportion
from examinee.statistics.signflip import SMALLEST_P
from examinee.statistics.sittings import Sittings


def analyse(sittings: Sittings) -> Results:
    human = sittings.questions["human_accuracy"].to_numpy(float)
    if np.isnan(human).all():
        raise Unsupported("No question has a human_accuracy.")
    both = ~np.isnan(sittings.score + human)
    score, human = (np.where(both, side, np.nan) for side in (sittings.score, human))
    table = pd.DataFrame(
        {
            "model": sittings.models,
            "n_questions": both.sum(axis=1),
            "accuracy": mean_of(score),
            "human_accuracy": mean_of(human),
            "difference": mean_of(score - human),
            "correlation": correlation(score, human),
        }
    )
    n_effective = proportion(sittings.n_right, sittings.n_runs * both).n_effective
    human_variance = mean_of((human - mean_of(human)[:, None]) ** 2)
    human_error = np.sqrt(human_variance / np.maximum(both.sum(axis=1) - 1, 1))
    table = table.assign(**_score_test(table, n_effective, human_error))
    return {"humans": corrected(table[table["n_questions"] > 0], "model")}


def _score_test(
    table: pd.DataFrame, n_effective: np.ndarray, human_error: np.ndarray
) -> dict[str, np.ndarray]:
    """Against a high human rate, differences are many small gains and a few large losses, so
    neither their signs nor their spread can be trusted. As in Wilson's interval, the model's
    error is the one that it would have if the difference under test were the true one.
    """
    observed, human = table["difference"].to_numpy(), table["human_accuracy"].to_numpy()
    r = table["correlation"].fillna(0).to_numpy()

    def z(difference: np.ndarray | float) -> np.ndarray:
        accuracy = np.clip(human + difference, 0, 1)
        error = np.sqrt(accuracy * (1 - accuracy) / n_effective)
        variance = error**2 + human_error**2 - 2 * r * error * human_error
        return np.abs(observed - difference) / np.sqrt(np.maximum(variance, TINY**2))

    inside, outside = np.stack([observed, observed]), np.array([[-1.0], [1.0]])
    for _ in range(45):
        middle = (inside + outside) / 2
        kept = z(middle) <= Z
        inside, outside = np.where(kept, middle, inside), np.where(kept, outside, middle)
    p = np.maximum(2 * special.ndtr(-z(0)), SMALLEST_P)
    return {"ci_low": inside[0], "ci_high": inside[1], "p": p}

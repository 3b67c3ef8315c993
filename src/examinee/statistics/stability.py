"""How far a model's runs agree, and what their agreement is worth."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY, mean_of, ratio
from examinee.statistics.contrasts import corrected, gap
from examinee.statistics.intervals import proportion
from examinee.statistics.signflip import paired_test
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import Votes, chance_vote_is_right


def analyse(sittings: Sittings) -> Results:
    votes = Votes.count(sittings)
    stability, confidence = [], []
    for model, name in enumerate(sittings.models):
        repeated = sittings.n_runs[model] > 1
        if not repeated.any():
            continue
        counts, n_runs = votes.counts[model, repeated].astype(int), votes.n_runs[model, repeated]
        score = sittings.score[model, repeated]
        stability.append(
            {
                "model": name,
                "n_questions": len(score),
                "accuracy": np.average(score, weights=n_runs),
                **_agreement(counts, n_runs, votes.answer[repeated]),
                **_gains(score, chance_vote_is_right(counts, votes.keyed[repeated])),
            }
        )
        confidence.append({"model": name, **_confidence(score, counts.max(axis=1) == n_runs)})
    if not stability:
        raise Unsupported("Stability needs at least two runs of a question.")
    return {
        "stability": pd.DataFrame(stability),
        "stability_confidence": corrected(pd.DataFrame(confidence), "model"),
    }


def _estimate(name: str, *figures: float | np.ndarray) -> dict[str, float]:
    return dict(zip((name, f"{name}_ci_low", f"{name}_ci_high"), map(float, figures), strict=True))


def _agreement(counts: np.ndarray, n_runs: np.ndarray, answer: np.ndarray) -> dict[str, float]:
    """Fleiss' kappa. A run that chose nothing agrees with no other."""
    agreement = proportion((counts * (counts - 1)).sum(axis=1) / 2, n_runs * (n_runs - 1) / 2)
    totals = np.bincount(answer[counts > 0], counts[counts > 0])
    chance = ((totals / n_runs.sum()) ** 2).sum()
    kappa = ratio(np.array(agreement[:3]) - chance, 1 - chance if chance < 1 - TINY else 0)
    return {"agreement": float(agreement.value), **_estimate("kappa", *kappa.clip(min=-1))}


def _gains(score: np.ndarray, vote: np.ndarray) -> dict[str, float]:
    return {
        **_estimate("always_right", *proportion(score == 1)[:3]),
        **_estimate("ever_right", *proportion(score > 0)[:3]),
        **_estimate("majority_lift", *paired_test((score > 0.5) - score)[1:4]),
        **_estimate("vote_lift", *paired_test(vote - score)[1:4]),
    }


def _confidence(score: np.ndarray, same: np.ndarray) -> dict[str, float]:
    return {
        "n_same": same.sum(),
        "n_split": (~same).sum(),
        "accuracy_same": float(mean_of(score[same])),
        "accuracy_split": float(mean_of(score[~same])),
        **gap(score[same], score[~same])._asdict(),
    }

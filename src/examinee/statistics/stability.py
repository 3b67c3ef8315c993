"""How far a model's runs agree, and what their agreement is worth."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY, mean_of, ratio
from examinee.statistics.catalog.answers import STABILITY
from examinee.statistics.contrasts import corrected, gap
from examinee.statistics.intervals import proportion
from examinee.statistics.signflip import paired_test
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import NO_CHOICES, Votes, chance_vote_is_right, choices_known


def analyse(sittings: Sittings) -> Results:
    votes, known = Votes.count(sittings), choices_known(sittings)
    stability, confidence = [], []
    for model, name in enumerate(sittings.models):
        repeated = sittings.n_runs[model] > 1
        if not repeated.any():
            continue
        counts, n_runs = votes.counts[model, repeated].astype(int), votes.n_runs[model, repeated]
        score = sittings.score[model, repeated]
        row = {"model": name, "n_questions": len(score), **_right_and_wrong(score, n_runs)}
        if known[model]:
            lift = chance_vote_is_right(counts, votes.keyed[repeated]) - score
            row |= _estimate("vote_lift", *paired_test(lift)[1:4])
            row |= _agreement(counts, n_runs, votes.answer[repeated])
            confidence.append({"model": name, **_confidence(score, counts.max(axis=1) == n_runs)})
        stability.append(row)
    if not stability:
        raise Unsupported("Stability needs at least two runs of a question.")
    return {
        "stability": pd.DataFrame(stability, columns=list(STABILITY.columns)),
        "stability_confidence": corrected(pd.DataFrame(confidence), "model")
        if confidence
        else Unsupported(NO_CHOICES),
    }


def _estimate(name: str, *figures: float | np.ndarray) -> dict[str, float]:
    # Thirds that cancel leave dust such as -2e-18.
    tidy = (round(float(figure), 15) + 0.0 for figure in figures)
    return dict(zip((name, f"{name}_ci_low", f"{name}_ci_high"), tidy, strict=True))


def _agreement(counts: np.ndarray, n_runs: np.ndarray, answer: np.ndarray) -> dict[str, float]:
    """Fleiss' kappa. A run that chose nothing agrees with no other."""
    agreement = proportion((counts * (counts - 1)).sum(axis=1) / 2, n_runs * (n_runs - 1) / 2)
    totals = np.bincount(answer[counts > 0], counts[counts > 0])
    chance = ((totals / n_runs.sum()) ** 2).sum()
    kappa = ratio(np.array(agreement[:3]) - chance, 1 - chance if chance < 1 - TINY else 0)
    return {"agreement": float(agreement.value), **_estimate("kappa", *kappa.clip(min=-1))}


def _right_and_wrong(score: np.ndarray, n_runs: np.ndarray) -> dict[str, float]:
    return {
        "accuracy": np.average(score, weights=n_runs),
        **_estimate("always_right", *proportion(score == 1)[:3]),
        **_estimate("ever_right", *proportion(score > 0)[:3]),
        **_estimate("majority_lift", *paired_test((score > 0.5) - score)[1:4]),
    }


def _confidence(score: np.ndarray, same: np.ndarray) -> dict[str, float]:
    return {
        "n_same": same.sum(),
        "n_split": (~same).sum(),
        "accuracy_same": float(mean_of(score[same])),
        "accuracy_split": float(mean_of(score[~same])),
        **gap(score[same], score[~same])._asdict(),
    }

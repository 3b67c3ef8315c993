"""What the study could detect, and whether questions or runs would buy more."""

from dataclasses import dataclass
from math import ceil

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.comparisons import overlapping_pairs
from examinee.statistics.intervals import ALPHA
from examinee.statistics.sittings import Sittings

POWER = 0.8
FEWEST_QUESTIONS = 10
TARGETS = (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2)
# Each multiplies the questions and the runs.
SCENARIOS = {
    "this study": (1, 1),
    "twice the runs": (1, 2),
    "twice the questions": (2, 1),
    "four times the runs": (1, 4),
    "four times the questions": (4, 1),
    "ten times the questions": (10, 1),
}


@dataclass(frozen=True)
class TypicalPair:
    """Medians over the pairs of models."""

    n_questions: int
    runs: int
    variance: float
    """Of the difference in score on one question."""
    run_noise_share: float
    """The part of that variance which comes from runs that disagree; NaN with one run."""

    def variance_with(self, times_the_runs: int) -> float:
        removed = 0 if times_the_runs == 1 else self.run_noise_share * (1 - 1 / times_the_runs)
        return self.variance * (1 - removed)


def analyse(sittings: Sittings, comparison_summary: pd.DataFrame) -> Results:
    pair = _typical_pair(sittings)
    levels = {"": ALPHA, "_corrected": ALPHA / comparison_summary["n_comparisons"].item()}
    scenarios = pd.DataFrame(
        {
            "scenario": name,
            "n_questions": pair.n_questions * questions,
            "runs": pair.runs * runs,
            "relative_calls": questions * runs,
            **{
                f"detectable{suffix}": detectable(
                    pair.variance_with(runs), pair.n_questions * questions, alpha
                )
                for suffix, alpha in levels.items()
            },
        }
        for name, (questions, runs) in SCENARIOS.items()
        if not np.isnan(pair.variance_with(runs))
    )
    targets = pd.DataFrame({"difference": TARGETS})
    for suffix, alpha in levels.items():
        targets[f"n_questions{suffix}"] = [
            ceil(questions_needed(pair.variance, difference, alpha)) for difference in TARGETS
        ]
    too_few = (scenarios["detectable_corrected"] >= 1).any()
    return {
        "planning": scenarios,
        "planning_summary": _summary(pair, scenarios.set_index("scenario")),
        "planning_targets": targets,
        NOTE: "100 points means that no difference would be found reliably." if too_few else "",
    }


def questions_needed(variance: float, difference: float, alpha: float) -> float:
    """Connor's formula: the sign-flip test's null variance includes the squared difference."""
    critical = -special.ndtri(alpha / 2) * np.sqrt(variance + difference**2)
    return float((critical + special.ndtri(POWER) * np.sqrt(variance)) / difference) ** 2


def detectable(variance: float, n_questions: int, alpha: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        if questions_needed(variance, middle, alpha) > n_questions:
            low = middle
        else:
            high = middle
    return high


def _typical_pair(sittings: Sittings) -> TypicalPair:
    score, n_runs = sittings.score, sittings.n_runs
    first, second = overlapping_pairs(sittings)
    differences = score[first] - score[second]
    shared = (~np.isnan(differences)).sum(axis=1)
    if not (enough := shared >= FEWEST_QUESTIONS).any():
        raise Unsupported(f"Planning needs two models that share {FEWEST_QUESTIONS} questions.")
    variance = np.nanvar(differences[enough], axis=1, ddof=1)
    if not (varies := variance > 1e-12).any():
        raise Unsupported("Models differ alike on every question, so there is no noise to plan by.")
    pairs, variance = np.flatnonzero(enough)[varies], variance[varies]

    noise = _run_noise(sittings)
    share = (noise[first[pairs]] + noise[second[pairs]]) / variance
    known = share[~np.isnan(share)]
    return TypicalPair(
        n_questions=int(np.median(shared[pairs])),
        runs=int(np.median(n_runs[n_runs > 0])),
        variance=float(np.median(variance)),
        run_noise_share=min(float(np.median(known)), 1) if len(known) else np.nan,
    )


def _run_noise(sittings: Sittings) -> np.ndarray:
    """The variance that runs add to each model's score on a question; NaN with one run."""
    score, repeated = sittings.score, sittings.n_runs > 1
    noise = np.where(repeated, score * (1 - score) / np.maximum(sittings.n_runs - 1, 1), 0)
    return noise.sum(axis=1) / np.where(repeated.any(axis=1), repeated.sum(axis=1), np.nan)


def _summary(pair: TypicalPair, scenarios: pd.DataFrame) -> pd.DataFrame:
    row = {
        "power": POWER,
        "detectable": scenarios["detectable"]["this study"],
        "detectable_corrected": scenarios["detectable_corrected"]["this study"],
        "detectable_double_questions": scenarios["detectable"]["twice the questions"],
        "detectable_double_runs": scenarios["detectable"].get("twice the runs", np.nan),
        "run_noise_share": pair.run_noise_share,
        "advice": _advice(pair.run_noise_share),
    }
    return pd.DataFrame([row])


def _advice(run_noise_share: float) -> str:
    if np.isnan(run_noise_share):
        return (
            "One run cannot show how much runs vary. More questions always help at least as much "
            "as the same number of calls spent on more runs."
        )
    if run_noise_share < 0.5:
        return (
            "Add questions, not runs: most of the noise comes from which questions were asked, "
            "and runs cannot reduce that."
        )
    return (
        "More runs would help, as most of the noise is between runs. The same number of calls "
        "spent on more questions would help at least as much."
    )

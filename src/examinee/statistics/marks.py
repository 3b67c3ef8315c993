"""Marks under the exam's own scheme, and the chance of passing."""

import numpy as np
import pandas as pd

from examinee.config.analysis import Marking
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import TINY
from examinee.statistics.intervals import proportion
from examinee.statistics.sittings import NO_CHOICE, Sittings
from examinee.statistics.votes import choices_known

PAPERS_DRAWN = 10_000
# Jeffreys' prior for right against not right, the latter shared by wrong and unanswered.
PRIOR = np.array([0.5, 0.25, 0.25])


def analyse(sittings: Sittings) -> Results:
    settings = sittings.study.analysis
    if settings.marking is None and settings.pass_mark is None:
        raise Unsupported("The config gives neither analysis.marking nor analysis.pass_mark.")
    unanswered = (sittings.choice == NO_CHOICE) & choices_known(sittings)[:, None, None]
    wrong = sittings.correct == 0
    # By model, question, run and outcome, in the order of `PRIOR`.
    outcomes = np.stack([sittings.correct == 1, wrong & ~unanswered, wrong & unanswered], axis=-1)
    years = sittings.questions.groupby("year", sort=False).indices
    usual_length = round(len(sittings.questions) / len(years))
    random = sittings.random("marks")
    overall, by_year = [], []
    for name, own in zip(sittings.models, outcomes, strict=True):
        overall.append({"model": name, **_marks(sittings, own, usual_length, random)})
        by_year += [
            {"model": name, "year": year, **_marks(sittings, own[rows], len(rows), random)}
            for year, rows in years.items()
            if own[rows].any()
        ]
    return {"marks": pd.DataFrame(overall), "marks_by_year": pd.DataFrame(by_year)}


def _marks(
    sittings: Sittings, outcomes: np.ndarray, length: int, random: np.random.Generator
) -> dict:
    settings = sittings.study.analysis
    scheme = settings.marking or Marking()
    worth = np.array([scheme.right, scheme.wrong, scheme.unanswered]) / scheme.right
    by_question, by_run = outcomes.sum(axis=1), outcomes.sum(axis=0)
    by_run = by_run[by_run.any(axis=1)]
    # Stretched to run from 0 to 1, marks get the same interval as accuracy.
    lowest = worth.min()
    estimate = proportion(by_question @ (worth - lowest) / (1 - lowest), by_question.sum(axis=1))
    low, high = (lowest + (1 - lowest) * float(end) for end in (estimate.low, estimate.high))
    rates = by_run.sum(axis=0) / by_run.sum()
    share, n_questions = rates @ worth, by_question.any(axis=1).sum()
    row = {
        "n_questions": n_questions,
        "marks": share * n_questions * scheme.right,
        "full_marks": n_questions * scheme.right,
        "share": share,
        "ci_low": min(low, share),
        "ci_high": max(high, share),
        "pass_mark": settings.pass_mark,
        "n_runs": len(by_run),
    }
    if settings.pass_mark is None:
        return row | dict.fromkeys(("passed", "runs_passed", "paper_length", "pass_chance"))
    needed, length = settings.pass_mark - TINY, settings.paper_length or length
    true_rates = random.dirichlet(rates * estimate.n_effective + PRIOR, PAPERS_DRAWN)
    return row | {
        "passed": share >= needed,
        "runs_passed": (by_run @ worth / by_run.sum(axis=1) >= needed).sum(),
        "paper_length": length,
        "pass_chance": (random.multinomial(length, true_rates) @ worth / length >= needed).mean(),
    }

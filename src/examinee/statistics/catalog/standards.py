"""Tables that hold models to the exam's own standards."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.columns import (
    ACCURACY,
    N_QUESTIONS,
    POINTS_INTERVAL,
    SHARE_INTERVAL,
    TEST,
)
from examinee.statistics.catalog.estimates import MODEL, YEAR

_MARKS = {
    **N_QUESTIONS,
    "marks": Column("number", "Marks, as a mean over runs"),
    "full_marks": Column("number", "Marks on offer"),
    "share": Column("share", "Share of the full marks; below 0 if penalties outweigh"),
    **SHARE_INTERVAL,
    "pass_mark": Column("share", "Share needed to pass"),
    "passed": Column("flag", "Whether the mean reaches it"),
    "n_runs": Column("count", "Runs"),
    "runs_passed": Column("count", "Runs that reach it"),
    "paper_length": Column("count", "Questions in the paper that the chance is for"),
    "pass_chance": Column("share", "Chance of passing a new paper of like questions at one try"),
}
MARKS = Table("marks", "Marks under the exam's own scheme", {**MODEL, **_MARKS})
MARKS_BY_YEAR = Table("marks_by_year", "Marks by year", {**MODEL, **YEAR, **_MARKS})

HUMANS = Table(
    "humans",
    "Models against human candidates",
    {
        **MODEL,
        "n_questions": Column("count", "Questions with a human accuracy"),
        **ACCURACY,
        "human_accuracy": Column("share", "The candidates' mean accuracy on them"),
        "difference": Column("points", "The model's minus the candidates'"),
        **POINTS_INTERVAL,
        **TEST,
        "correlation": Column("number", "Correlation of the two over questions"),
    },
)

ANALYSES = (
    Analysis("marks", "The exam's own marking", (MARKS, MARKS_BY_YEAR)),
    Analysis("humans", "Human candidates", (HUMANS,)),
)

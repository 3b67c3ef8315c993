"""Columns that many tables share."""

from examinee.files.published import Column
from examinee.statistics.catalog.estimates import YEAR, interval


def estimate(name: str, column: Column) -> dict[str, Column]:
    """An estimate and its interval, in a table that has several."""
    return {name: column, **interval(column.kind, "95% interval", prefix=f"{name}_")}


QUESTION = {**YEAR, "question": Column("text", "The question")}
FAMILY = {"family": Column("text", "The model's family")}
N_QUESTIONS = {"n_questions": Column("count", "Questions")}
N_MODELS = {"n_models": Column("count", "Models")}
ACCURACY = {"accuracy": Column("share", "Share of answers that were right")}
SHARE_INTERVAL = interval("share", "95% interval")
POINTS_INTERVAL = interval("points", "95% interval")
TEST = {
    "p": Column("p", "Before correction"),
    "p_adjusted": Column("p", "Holm-corrected over the family of tests"),
    "significant": Column("flag", "Whether the corrected p is below 0.05"),
    "test_family": Column("text", "The family of tests that the correction covers"),
}

"""Columns that many tables share."""

from examinee.files.published import Column, Kind

MODEL = {"model": Column("text", "The model")}
YEAR = {"year": Column("text", "The year, or other label of a paper")}
PAIR = {
    "model_a": Column("text", "The first model"),
    "model_b": Column("text", "The second model"),
}


def interval(kind: Kind, meaning: str, suffix: str = "", prefix: str = "") -> dict[str, Column]:
    return {
        f"{prefix}ci_low{suffix}": Column(kind, f"Lower end of the {meaning}"),
        f"{prefix}ci_high{suffix}": Column(kind, f"Upper end of the {meaning}"),
    }

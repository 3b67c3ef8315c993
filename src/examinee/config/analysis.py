"""Choices that shape the statistics."""

import re
from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from examinee.config.base import Label, OneOrMany, Settings


def _share_of_marks(value: object) -> float:
    number = re.fullmatch(r"(\d+\.?\d*|\.\d+)\s*(%?)", str(value).strip())
    if not number or (share := float(number[1]) / (100 if number[2] else 1)) > 1:
        raise ValueError("write a share of the full marks, such as 0.5 or 50%.")
    return share


def _fraction(value: object) -> object:
    """Many exams take off a third or a quarter of a mark."""
    parts = re.fullmatch(r"(-?\d{1,4})\s*/\s*([1-9]\d{0,3})", str(value).strip())
    return int(parts[1]) / int(parts[2]) if parts else value


Marks = Annotated[float, BeforeValidator(_fraction)]


class Marking(Settings):
    """The exam's own marks for one question. NEET-PG gives 4, -1 and 0."""

    right: Marks = Field(default=1, gt=0, le=1000)
    """Marks for a right answer."""
    wrong: Marks = Field(default=0, ge=-1000)
    """Marks for a wrong answer: 0, or a negative number for a penalty, such as `-1` or `-1/3`."""
    unanswered: Marks = Field(default=0, ge=-1000)
    """Marks for a reply that chose no option."""

    @model_validator(mode="after")
    def _right_is_best(self) -> Self:
        if self.wrong > 0:
            raise ValueError("write a penalty in 'wrong' as a negative number, such as -1.")
        if self.unanswered >= self.right:
            raise ValueError("'unanswered' must be less than 'right'.")
        return self


class Analysis(Settings):
    """Choices that shape the statistics."""

    reference: Label | None = None
    """The model that the others were planned to be compared with. Default: the most accurate."""
    seed: int = Field(default=1, ge=0)
    """Seeds every resampling method, so that the tables are the same on each run."""
    marking: Marking | None = None
    """The exam's own marking scheme, such as `{right: 4, wrong: -1}`."""
    pass_mark: Annotated[float, BeforeValidator(_share_of_marks), Field(ge=0, le=1)] | None = None
    """The share of the full marks needed to pass, as `0.5` or `50%`."""
    paper_length: int | None = Field(default=None, ge=1, le=100_000)
    """Questions in a real paper, for the chance of passing. Default: as many as in a year."""
    subgroups: Annotated[list[Label], OneOrMany] | None = None
    """Question columns to break accuracy down by. Default: each one that forms a few groups."""
    exam_dates: dict[Label, date] = {}
    """When each year's paper became public, as `2024: 2024-08-11`, for the contamination check."""

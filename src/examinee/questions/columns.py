"""The columns of the table of questions. The Snakefile imports this, so it loads no library."""

from pathlib import Path

from examinee.files.published import Column, Table
from examinee.keys import LETTERS
from examinee.layout import Layout

IDENTITY = ["year", "question"]
OPTIONS = list(LETTERS)
OWN_COLUMNS = (
    *IDENTITY,
    "key",
    "text",
    *OPTIONS,
    "n_options",
    "n_select",
    "image",
    "image_digest",
    "image_shows",
    "left_out",
    "source",
    "human_accuracy",
)
DTYPES = dict.fromkeys(OWN_COLUMNS, "str") | {
    "n_options": "int64",
    "n_select": "int64",
    "human_accuracy": "float64",
    "has_figure": "boolean",
}

LEFT_OUT = Table(
    "left_out",
    "Questions left out",
    {
        "year": Column("text", "The year, or other label, of the paper"),
        "question": Column("text", "The question's number or identifier"),
        "reason": Column("text", "Why the question is neither asked nor scored"),
    },
)


def passed_over_path(layout: Layout) -> Path:
    """The questions that a filter or a sample set aside."""
    return layout.work / "passed_over.parquet"

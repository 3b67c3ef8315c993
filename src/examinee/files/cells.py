"""What the text of a cell means, however a person or a spreadsheet spelt it."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import pandas as pd

# Only for columns where these cannot be content: an option may well read "None".
NO_VALUE = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "--", "–", "—", "."}
_FLAGS = dict.fromkeys(["true", "yes", "y", "t", "1", "1.0", "x", "✓"], True) | dict.fromkeys(
    ["false", "no", "n", "f", "0", "0.0"], False
)
_MARKS = {"correct", "incorrect", "right", "wrong", "pass", "passed", "fail", "✔", "✗", "✘"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
# Thousands that cannot be taken for decimals: `1,200.5`, `1.200.000`, `1 200`.
_GROUPED = re.compile(
    r"(?!\d+[,.]\d+$)(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}((?P=mark)\d{3})*)"
    r"(?P<decimals>(?!(?P=mark))[,.]\d+)?"
)
# How a workbook's cell reads if Excel holds it as a date.
MIDNIGHT = " 00:00:00"


def by_value(column: pd.Series, convert: Callable[[Any], Any], dtype: Any = "str") -> pd.Series:
    """Convert each distinct value once: a million responses hold few."""
    codes, values = pd.factorize(column)
    converted = pd.array([convert(value) for value in values.tolist()], dtype=dtype)
    return pd.Series(converted.take(codes), index=column.index, dtype=dtype)


def plain(text: str) -> str:
    """Without full-width forms or doubled and non-breaking spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def caseless(text: str) -> str:
    return plain(text).casefold()


def fold(name: str) -> str:
    """A heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", caseless(name)) or name


def labels(column: pd.Series) -> pd.Series:
    """Years and question numbers: `2021.0` is `2021`, but `007` stays, as does `1.0` by `1.1`."""
    values = list(map(plain, column.unique()))
    decimals = [value for value in values if re.fullmatch(r"\d+\.0*[1-9]\d*", value)]
    # Among whole numbers, `1.200` is twelve hundred.
    points_group = any(map(str.isdecimal, values)) and all(map(_THOUSANDS.fullmatch, decimals))

    def label(cell: str) -> str:
        text = re.sub(r'^="(.*)"$|^\'(\d+)$', r"\1\2", plain(cell)).removesuffix(MIDNIGHT)
        if _THOUSANDS.fullmatch(text) and ("." not in text or points_group):
            return re.sub(r"\D", "", text)
        return text if decimals and not points_group and "+" not in text else whole(text)

    return by_value(column, label)


def whole(text: str) -> str:
    """`2.0`, `2,00`, `2.` and `2E+00` as `2`; any other text as it is."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0\d", text) and float(text).is_integer():
        return str(int(float(text)))
    return re.sub(r"^(\d+)(\.0*|,00?)$", r"\1", text)


def is_blank(answers: pd.Series) -> pd.Series:
    """`None` is not blank here, since it may be an option's text."""
    return by_value(answers, lambda cell: caseless(cell[:10]) in NO_VALUE - {"none"}, "bool")


def flag(text: str) -> bool | None:
    return _FLAGS.get(caseless(text))


def is_mark(text: str) -> bool:
    """Whether a cell says that an answer was right or wrong, and not which answer it was."""
    return flag(text) is not None or caseless(text) in _MARKS


def number(text: str) -> float:
    """NaN for what is no finite number. A lone comma is a decimal comma."""
    text = plain(text)
    if grouped := _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", grouped["whole"]) + (grouped["decimals"] or "")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def count(text: str) -> float:
    """As `number`, where no fraction is possible, so that `1,200` and `1.200` are thousands."""
    return number(re.sub(r"^([1-9]\d{0,2})[,.](\d{3})$", r"\1\2", plain(text)))


def shorten(text: str) -> str:
    """A cell as a message quotes it."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"

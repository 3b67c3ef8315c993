"""Questions without their words, which still give the same statistics."""

from collections.abc import Collection, Mapping

import pandas as pd

from examinee.ask.shuffle import movable_groups
from examinee.questions.columns import DTYPES, IDENTITY, OPTIONS
from examinee.statistics.subgroups import LONGEST_UNNAMED_LEVEL

WITHHELD = "(withheld)"
_KEPT_TEXT = (*IDENTITY, "key", "image_digest")


def without_content(
    questions: pd.DataFrame, published_levels: pd.DataFrame, shuffled: bool
) -> pd.DataFrame:
    """`published_levels` has the `column` and `level` of each subgroup that the tables name."""
    texts = [name for name, dtype in DTYPES.items() if dtype == "str" and name not in _KEPT_TEXT]
    bare = questions.assign(**dict.fromkeys(texts, ""))
    if shuffled:
        typed = (
            {letter: text for letter, text in zip(OPTIONS, row, strict=True) if text}
            for row in questions[OPTIONS].to_numpy()
        )
        stand_ins = pd.DataFrame(map(stand_in_options, typed), questions.index, OPTIONS)
        bare[OPTIONS] = stand_ins.astype("str").fillna("")
    for name in questions.columns.difference(list(DTYPES)):
        levels = published_levels.loc[published_levels["column"] == name, "level"]
        bare[name] = _numbered(questions[name], set(levels))
    return bare


def stand_in_options(options: Mapping[str, str]) -> dict[str, str]:
    """Options that shuffle as these do, which is all that position bias asks of their text."""
    groups = movable_groups(options)

    def stand_in(letter: str) -> str:
        if any(letter in group for group in groups):
            return WITHHELD
        if any(group[0] < letter < group[-1] for group in groups):
            return f"Option {letter} {WITHHELD}"
        return f"{WITHHELD} placed after the above"

    return {letter: stand_in(letter) for letter in options}


def _numbered(values: pd.Series, published: Collection[str]) -> pd.Series:
    """Equal values stay equal and long ones long, so that the same subgroups are found."""
    stand_ins = {
        value: f"{WITHHELD} {number}".ljust(
            LONGEST_UNNAMED_LEVEL + 1 if len(value) > LONGEST_UNNAMED_LEVEL else 0, "."
        )
        for number, value in enumerate(values.dropna().unique(), start=1)
        if value and value not in published
    }
    return values.map(stand_ins).astype("str").fillna(values)

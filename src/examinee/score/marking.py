"""Verdicts against the key."""

import pandas as pd

from examinee.keys import LETTERS, accepted, selection


def mark(cases: pd.DataFrame, keys: pd.Series) -> pd.DataFrame:
    """`cases` with `selected` in the original letters, `key` and `correct`: all or nothing."""
    key = keys.take(cases["item"].to_numpy()).tolist()
    selected = list(map(_original_letters, cases["shown"].tolist(), cases["order"].tolist()))
    right = [chosen in accepted(either) for chosen, either in zip(selected, key, strict=True)]
    return cases.assign(
        selected=pd.array(selected, dtype="str"),
        key=pd.array(key, dtype="str"),
        correct=pd.Series(right, dtype="Int8").where(cases["scored"]),
    )


def _original_letters(shown: str, order: str) -> str:
    if not order:
        return shown
    return selection("".join(order[LETTERS.index(letter)] for letter in shown))

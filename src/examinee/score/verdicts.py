"""What each distinct reply to a question chose. Most of a large study's rows repeat a few."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from examinee.keys import selection
from examinee.score.gather import CELL
from examinee.score.offers import Offer
from examinee.score.parser import is_refusal, read_reply, visible_text

# Responses that agree in all of these get one verdict.
_SAME_CASE = ["item", "order", "outcome", "origin", "has_reply", "text"]


class Verdict(NamedTuple):
    status: str
    shown: str = ""
    rule: str = ""
    scored: bool = True


def distinct_cases(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """The first row of each case with its count of `responses`, and each row's case number."""
    described = rows.assign(text=rows["reply"].where(rows["has_reply"], rows["given"]))
    number = described.groupby(_SAME_CASE, sort=False).ngroup()
    cases = described.loc[~number.duplicated(), [*_SAME_CASE, *CELL]].reset_index(drop=True)
    return cases.assign(responses=np.bincount(number)), number


def judge(cases: pd.DataFrame, offers: Sequence[Offer]) -> pd.DataFrame:
    """`cases` with the columns of a `Verdict`."""
    columns = [cases[name].tolist() for name in ("item", "order", "outcome", "has_reply", "text")]
    verdicts = [_verdict(offers[item], *case) for item, *case in zip(*columns, strict=True)]
    dtypes = {"status": "str", "shown": "str", "rule": "str", "scored": "bool"}
    return cases.join(pd.DataFrame(verdicts, columns=list(Verdict._fields)).astype(dtypes))


def _verdict(offer: Offer, order: str, outcome: str, has_reply: bool, text: str) -> Verdict:
    if outcome == "failed":
        return Verdict("failed", scored=False)
    if outcome == "refused":
        return Verdict("refused")
    if not has_reply and _is_offered(text, offer):
        return Verdict("answered", text, "imported")
    cut_off = outcome == "truncated"
    if reading := read_reply(text, offer.shown(order), offer.n_select, cut_off=cut_off):
        return Verdict("answered", reading.selected, reading.rule)
    if is_refusal(text):
        return Verdict("refused")
    if cut_off:
        # Cut off while still reasoning, a model had no chance to answer.
        return Verdict("truncated", scored=bool(visible_text(text)))
    return Verdict("unreadable")


def _is_offered(letters: str, offer: Offer) -> bool:
    """Several letters are a selection only where several are asked for."""
    counts = len(letters) == 1 or (len(letters) > 1 and offer.n_select > 1)
    return counts and letters == selection(letters) and set(letters) <= offer.options.keys()

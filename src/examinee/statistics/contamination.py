"""A model that has seen the older papers falls after its cut-off by more than the others do."""

import re
from datetime import date

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.arrays import mean_of
from examinee.statistics.contrasts import FEWEST_IN_GROUP, Gap, corrected, gap
from examinee.statistics.interaction import surprises
from examinee.statistics.sittings import Sittings

BEFORE, UNKNOWN, AFTER = -1, 0, 1
SAME_SPLIT = (
    "What models share cannot show: where all have seen the same papers, none stands out. "
    "A gap is a sign of contamination and no proof, since later papers may differ in other ways."
)


def analyse(sittings: Sittings) -> Results:
    cutoffs = [roster.entry(sittings.study, name).knowledge_cutoff for name in sittings.models]
    if not any(cutoffs):
        raise Unsupported("No model has a knowledge_cutoff.")
    spans = {year: _span(year, sittings.study.analysis.exam_dates) for year in sittings.years}
    if not any(spans.values()):
        raise Unsupported("No year names a calendar year. Give dates in analysis.exam_dates.")
    year = pd.Index(sittings.years).get_indexer(pd.Index(sittings.questions["year"]))
    sides = np.array([[_side(span, cutoff) for span in spans.values()] for cutoff in cutoffs])
    others, surprise = roster.others(sittings), surprises(sittings.score)
    rows = [
        {
            "model": name,
            "knowledge_cutoff": str(cutoff),
            "n_same_split": (others[model] & (sides == sides[model]).all(axis=1)).sum(),
            **_fall(sittings.score, surprise[model], model, others[model], sides[model, year]),
        }
        for model, (name, cutoff) in enumerate(zip(sittings.models, cutoffs, strict=True))
        if cutoff
    ]
    table = pd.DataFrame(rows).rename(columns={"difference": "excess"})
    return {"contamination": corrected(table, "model with a cut-off"), NOTE: SAME_SPLIT}


def _span(year: str, exam_dates: dict[str, date]) -> tuple[date, date] | None:
    """The first and last day on which the paper can have appeared."""
    if year in exam_dates:
        return exam_dates[year], exam_dates[year]
    named = [int(found) for found in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", year)]
    return (date(min(named), 1, 1), date(max(named), 12, 31)) if named else None


def _side(span: tuple[date, date] | None, cutoff: date | None) -> int:
    if not span or not cutoff:
        return UNKNOWN
    # Cut-offs are published as a month, which the config stores as its first day.
    first, last, month = ((day.year, day.month) for day in (*span, cutoff))
    return BEFORE if last <= month else AFTER if first > month else UNKNOWN


def _fall(
    score: np.ndarray, surprise: np.ndarray, model: int, others: np.ndarray, side: np.ndarray
) -> dict:
    sat = ~np.isnan(score)
    own = [sat[model] & (side == period) for period in (BEFORE, AFTER)]
    others = others & sat[:, own[0]].any(axis=1) & sat[:, own[1]].any(axis=1)
    n_others = sat[others].sum(axis=0)
    before, after = (rows & (n_others > 0) if others.any() else rows for rows in own)
    excess, note = Gap(np.nan), ""
    if min(before.sum(), after.sum()) < FEWEST_IN_GROUP:
        note = f"It needs {FEWEST_IN_GROUP} questions on each side of its cut-off."
    elif not others.any():
        note = "No other model sat questions on both sides of its cut-off."
    else:
        # The model is itself one of those whose scores set the question's difficulty.
        against_others = surprise * (1 + 1 / np.maximum(n_others, 1))
        excess = gap(against_others[before], against_others[after])
        note = "Its scores never part from the others'." if np.isnan(excess.p) else ""
    return {
        "n_before": before.sum(),
        "n_after": after.sum(),
        "accuracy_before": float(mean_of(score[model, before])),
        "accuracy_after": float(mean_of(score[model, after])),
        "n_others": others.sum(),
        "others_before": float(mean_of(mean_of(score[others][:, before]))),
        "others_after": float(mean_of(mean_of(score[others][:, after]))),
        **excess._asdict(),
        "note": note,
    }

"""Which of a source's questions are in the study."""

import hashlib
from pathlib import Path

import pandas as pd

from examinee.config.sources import QuestionSource
from examinee.files.problems import Problems
from examinee.job import note
from examinee.questions.identity import Lookup


def in_sample(path: Path, rows: pd.DataFrame, lots: pd.Series, source: QuestionSource) -> pd.Series:
    """Draw until `sample` questions are in.

    A row's turn depends only on the seed and its own lot, so a larger sample contains a smaller
    one, and the order of the file does not matter.
    """
    if source.sample is None:
        return pd.Series(True, index=rows.index)
    turns = lots.map(lambda lot: hashlib.sha256(f"{source.seed}:{lot}".encode()).hexdigest())
    usable = (rows["left_out"] == "").loc[turns.sort_values(kind="stable").index]
    if usable.sum() < source.sample:
        note(f"{path}: 'sample' is {source.sample}, but there are only {usable.sum()} questions.")
    return (usable.cumsum().shift(fill_value=0) < source.sample).loc[rows.index]


def reasons_left_out(
    path: Path, rows: pd.DataFrame, source: QuestionSource, problems: Problems
) -> pd.Series:
    reasons = rows["left_out"].copy()
    lookup = Lookup.of(rows) if source.leave_out else Lookup()
    for name in source.leave_out:
        year, _, question = name.rpartition("/")
        places = lookup.candidates("", name) or lookup.candidates(year, question)
        if len(places) == 1:
            reasons.iloc[places[0]] = "left out in the config"
        else:
            fits = "several questions" if places else "no question"
            problems.append(f"{path}: '{name}' in 'leave_out' fits {fits}. Write year/question.")
    return reasons

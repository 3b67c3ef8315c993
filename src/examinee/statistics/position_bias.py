"""With options shuffled, a model with no preference picks a position as often as the key does."""

import numpy as np
import pandas as pd

from examinee.ask.shuffle import movable_groups
from examinee.keys import LETTERS
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.arrays import ratio
from examinee.statistics.contrasts import corrected, paired
from examinee.statistics.option_bias import place
from examinee.statistics.sittings import Sittings

IDENTITY = ["year", "question"]
NAMES = {"accuracy_a": "share", "accuracy_b": "key_share", "difference": "bias"}


def analyse(sittings: Sittings) -> Results:
    responses = sittings.responses
    shuffled = responses.loc[
        (responses["order"] != "") & (responses["selected"] != "") & responses["correct"].notna(),
        ["model", *IDENTITY, "selected", "key", "correct", "order", "origin"],
    ]
    if shuffled.empty:
        raise Unsupported(
            "No answer was given with the options shuffled, and only that tells a preference for "
            "a position from plain error. Set shuffle_options: true, with input: text."
        )
    blocks = _blocks(sittings.questions)
    index = pd.MultiIndex.from_frame(sittings.questions[IDENTITY])
    question = index.get_indexer(pd.MultiIndex.from_frame(shuffled[IDENTITY]))
    groups = shuffled.groupby("model", observed=True).indices
    rows = [
        {"model": name, **position}
        for name in sittings.models
        if name in groups
        for position in _positions(shuffled.iloc[groups[name]], question[groups[name]], blocks)
    ]
    if not rows:
        raise Unsupported("Every answer or key was an option that shuffling leaves in place.")
    table = pd.DataFrame(rows).rename(columns=NAMES)
    return {"position_bias": corrected(table, "model and position")}


def _blocks(questions: pd.DataFrame) -> np.ndarray:
    """By question and letter: a number shared by options that swap places, or 0 if it stays."""
    blocks = np.zeros((len(questions), len(LETTERS)), np.int8)
    for row, texts in zip(blocks, questions[list(LETTERS)].to_numpy(), strict=True):
        options = {letter: text for letter, text in zip(LETTERS, texts, strict=True) if text}
        for number, letters in enumerate(movable_groups(options), start=1):
            row[[*map(LETTERS.index, letters)]] = number * (len(letters) > 1)
    return blocks


def _positions(responses: pd.DataFrame, question: np.ndarray, blocks: np.ndarray) -> list[dict]:
    chosen, keyed = place(responses)
    # Other tools shuffle every option.
    imported = (responses["origin"] == "imported").to_numpy()[:, None]
    shown = np.arange(len(LETTERS)) < responses["order"].str.len().to_numpy()[:, None]
    blocks = np.where(imported, shown, blocks[question])
    # Only an answer and a key that could have stood in each other's place say anything of places.
    block = (blocks * (keyed > 0)).max(axis=1, keepdims=True)
    within = (blocks == block) & (block > 0)
    fair = ~((chosen + keyed > 0) & ~within).any(axis=1)
    rows = []
    for position, letter in enumerate(LETTERS):
        if (counted := fair & within[:, position]).any():
            n_runs = np.bincount(question[counted])
            share, key_share = (
                ratio(np.bincount(question[counted], side[counted, position]), n_runs)
                for side in (chosen, keyed)
            )
            rows.append({"option": letter, **paired(share, key_share)})
    return rows

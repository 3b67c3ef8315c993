"""The letters that a model chooses, against those of the key."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from examinee.keys import LETTERS
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.arrays import ratio
from examinee.statistics.sittings import Sittings
from examinee.statistics.votes import letters_in, needs_choices

CONFOUNDED = (
    "Where options were not shuffled, a gap mixes letter preference with plain error: a model "
    "that guesses at random also seems to avoid the key's commonest letter."
)


class Placed(NamedTuple):
    """By response and letter as shown. An answer of two letters counts as half of each."""

    chosen: np.ndarray
    keyed: np.ndarray


@needs_choices
def analyse(sittings: Sittings) -> Results:
    scored = sittings.responses.loc[
        sittings.responses["correct"].notna(), ["model", "selected", "key", "correct", "order"]
    ]
    tables = []
    rows = scored.groupby("model", observed=True).indices
    for model, name in enumerate(sittings.models):
        own = scored.iloc[rows[name]]
        chosen, keyed = place(own)
        if not chosen.any():
            continue
        n_options = sittings.questions["n_options"].to_numpy()[sittings.n_runs[model] > 0]
        share, key_share = ratio(chosen.sum(axis=0), chosen.sum()), keyed.mean(axis=0)
        letters = {
            "model": name,
            "option": list(LETTERS),
            "n_questions": (n_options > np.arange(len(LETTERS))[:, None]).sum(axis=1),
            "share": share,
            "key_share": key_share,
            "bias": share - key_share,
            "confounded": (own["order"] == "").mean() > 0.5,
        }
        tables.append(pd.DataFrame(letters)[: n_options.max()])
    if not tables:
        raise Unsupported("No reply chose an option.")
    table = pd.concat(tables, ignore_index=True)
    return {"option_bias": table, NOTE: CONFOUNDED if table["confounded"].any() else ""}


def place(responses: pd.DataFrame) -> Placed:
    """Under an either-or key a right answer is its own key, so a perfect model has no bias."""
    key = responses["key"].mask(responses["correct"] == 1, responses["selected"])
    codes, orders = pd.factorize(responses["order"])
    originals = np.array([[*map(LETTERS.index, order + LETTERS[len(order) :])] for order in orders])

    def weights(answers: pd.Series) -> np.ndarray:
        rows, distinct = pd.factorize(answers)
        letters = letters_in(distinct)
        spread = letters / np.maximum(letters.sum(axis=1, keepdims=True), 1)
        return spread[rows[:, None], originals[codes]]

    return Placed(weights(responses["selected"]), weights(key))

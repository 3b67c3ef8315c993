"""How well the key audit ranks wrong keys: labelled ones, and ones planted in other exams."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from support import real_exams
from support.candidates import SKILLS, analysed, appeal, long_table, sittings_from
from support.wrong_keys import IDENTITY, average_precision, plain_consensus, plant

TRIALS = 20
PLANTED_SHARE = 0.03


def measure(table: pd.DataFrame, wrong: pd.DataFrame) -> dict[str, float]:
    audit = analysed("key_audit", sittings_from(table))["key_audit"].set_index(IDENTITY)
    is_wrong = audit.index.isin(pd.MultiIndex.from_frame(wrong[IDENTITY]))
    return {
        "audit": average_precision(audit["score"], is_wrong),
        "consensus": average_precision(plain_consensus(table)[audit.index], is_wrong),
        "wrong": is_wrong.sum(),
        "flagged": audit["flagged"].sum(),
        "flagged and wrong": audit["flagged"][is_wrong].sum(),
    }


def show(name: str, trials: Iterable[dict[str, float]]) -> None:
    means = pd.DataFrame(trials).mean()
    print(f"{name:48}", *(f"{label} {value:6.3f} " for label, value in means.items()), flush=True)


def labelled(random: np.random.Generator) -> None:
    table, labels = real_exams.responses("mmlu_redux"), real_exams.redux_labels()
    wrong = labels[labels["error_type"] == "wrong_groundtruth"]
    show("MMLU-Redux", [measure(table, wrong)])
    show("  subjects not given", [measure(table.assign(year="all"), wrong.assign(year="all"))])
    show("  without virology", [measure(table[table["year"] != "virology"], wrong)])
    for n_models in (3, 7):
        panels = (random.choice(table["model"].unique(), n_models, False) for _ in range(5))
        tables = (table[table["model"].isin(panel)] for panel in panels)
        show(f"  {n_models} models at random", (measure(part, wrong) for part in tables))


def planted(random: np.random.Generator) -> None:
    def simulated(n_questions: int) -> pd.DataFrame:
        looks, truth = appeal(random, SKILLS, n_questions)
        return long_table(looks.argmax(axis=-1), truth, years=5)

    exams = {name: real_exams.responses(name) for name in ("paper", "igakuqa", "mir2026")}
    for to_lure in (False, True):
        print("Keys moved to", "the commonest wrong answer" if to_lure else "a random option")
        for name, table in exams.items():
            trials = (plant(random, table, PLANTED_SHARE, to_lure) for _ in range(TRIALS))
            show(f"  {name}", (measure(*trial) for trial in trials))
        for size in (121, 1000):
            trials = (plant(random, simulated(size), PLANTED_SHARE, to_lure) for _ in range(TRIALS))
            show(f"  simulated, {size} questions", (measure(*trial) for trial in trials))
    print("No wrong key")
    for size in (30, 121, 1000):
        audits = (analysed("key_audit", sittings_from(simulated(size))) for _ in range(TRIALS))
        flags = ({"flagged": audit["key_audit"]["flagged"].sum()} for audit in audits)
        show(f"  simulated, {size} questions", flags)


if __name__ == "__main__":
    labelled(np.random.default_rng(1))
    planted(np.random.default_rng(2))

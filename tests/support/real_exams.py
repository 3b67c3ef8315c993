"""Sittings of real models on real exams, from outside data."""

import pandas as pd
from ruamel.yaml import YAML

from support.candidates import sittings_from
from support.outside import ROOT, outside_file

PAPER_COLUMNS = {
    "neet_year": "year",
    "question_id": "question",
    "option_selected": "selected",
    "correct_option": "key",
}


def _read(relative):
    return pd.read_csv(outside_file(relative), dtype="str", keep_default_na=False)


def responses(name):
    """Rows of `paper`, `igakuqa`, `mir2026` or `mmlu_redux`, less the annulled questions."""
    if name == "paper":
        table = _read("paper/responses.csv").rename(columns=PAPER_COLUMNS)
        table["selected"] = table["selected"].replace("E", "")
    else:
        table = _read(f"data/responses/{name}.csv{'.gz' * (name == 'mmlu_redux')}")
    table["run"] = table["run"].astype(int) if "run" in table else 1
    return table.loc[table["key"] != "", ["model", "year", "question", "run", "selected", "key"]]


def paper():
    config = YAML(typ="safe").load(ROOT / "config/paper.yaml")
    return sittings_from(responses("paper"), models=config["models"], analysis=config["analysis"])


def redux_labels():
    return _read("data/responses/mmlu_redux_labels.csv")

"""Simulated models that choose among options, and full tables of responses to analyse.

A model picks the option that looks best to it. Lures fool every model, families share quirks and
runs are near copies. None of the analyses assumes this process.
"""

import json
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

from examinee.ask.shuffle import order_for
from examinee.config.study import Study
from examinee.keys import LETTERS, accepted
from examinee.statistics.sittings import NO_CHOICE, Sittings

# Skills that give accuracies from about 45% to 90%, as in the published study.
SKILLS = np.linspace(1.0, 4.2, 9)
LURE_SD, FAMILY_SD, MODEL_SD, RUN_SD = 0.7, 0.45, 0.8, 0.35
CLARITY_SD = 0.55
FAMILY_SIZE = 3
PAPER_KEY_SHARES = (0.405, 0.264, 0.157, 0.174)
# Shuffled questions that an exam is drawn from.
POOL = 3000
TEXT = ("shown", "order", "input", "time", "served_model", "host", "settings", "ignored_settings")
USAGE = ("prompt_tokens", "completion_tokens", "reasoning_tokens", "cost_usd", "latency_s")


def appeal(random, skills, n_questions, runs=3, n_options=4, key_shares=None):
    """How good each option looks, by model, question, run and option; and the true answers.

    `skills` is by model, or by model and question.
    """
    n_models = len(skills)
    truth = random.choice(n_options, n_questions, p=key_shares)
    shape = (n_models, n_questions, 1, n_options)
    looks = (
        random.normal(0, LURE_SD, shape[1:])
        + random.normal(0, FAMILY_SD, shape)[np.arange(n_models) // FAMILY_SIZE]
        + random.normal(0, MODEL_SD, shape)
        + random.normal(0, RUN_SD, (n_models, n_questions, runs, n_options))
    )
    insight = np.reshape(skills, (n_models, -1)) * random.lognormal(0, CLARITY_SD, n_questions)
    return looks + insight[..., None, None] * np.eye(n_options)[truth][:, None], truth


def long_table(choice, key, years=1):
    """Rows from model x question x run indices of options. `years` is a count, or labels."""
    model, question, run = np.indices(choice.shape).reshape(3, -1)
    if isinstance(years, int):
        years = 2001 + np.arange(len(key)) * years // len(key)

    def text(labels, index):
        return pd.array([str(label) for label in labels], dtype="str").take(index)

    return pd.DataFrame(
        {
            "model": text([f"m{number}" for number in range(len(choice))], model),
            "year": text(years, question),
            "question": text(range(1, len(key) + 1), question),
            "run": run + 1,
            "selected": text(LETTERS, choice.ravel()),
            "key": text(LETTERS, key[question]),
        }
    )


@cache
def _shuffles(n_questions, runs):
    """Every fifth question ends with an option that stays in place."""
    options = [
        {"A": "one", "B": "two", "C": "three", "D": "four" if number % 5 else "None of the above"}
        for number in range(n_questions)
    ]
    orders = [
        [order_for(f"Question {number}", own, run + 1) for run in range(runs)]
        for number, own in enumerate(options)
    ]
    position = np.array([[np.argsort(list(order)) for order in own] for own in orders])
    return pd.DataFrame(options).to_dict("list"), np.array(orders), position


def shuffled_exam(random, skills, n_questions, liking, runs=3):
    """Sittings under the product's own shuffle. `liking` is by model and position shown."""
    looks, truth = appeal(random, skills, n_questions, runs, key_shares=PAPER_KEY_SHARES)
    options, orders, position = _shuffles(POOL, runs)
    drawn = random.choice(POOL, n_questions, replace=False)
    table = long_table((looks + np.asarray(liking)[:, position[drawn]]).argmax(axis=-1), truth)
    table["order"] = np.tile(orders[drawn].ravel(), len(skills))
    table["origin"] = "asked"
    return sittings_from(table, {name: np.take(texts, drawn) for name, texts in options.items()})


def exam_of(choice, key, years=1, questions=None, **config):
    """Sittings of an array of options, by model, question and run; NaN where there is no run.

    Building a table takes longer than most analyses, so `responses` is a stand-in.
    """
    n_models, n_questions, _ = choice.shape
    blank = _blank(n_models, n_questions, json.dumps(config))
    chose = choice >= 0
    columns = {"year": np.broadcast_to(years, n_questions).astype(str), **(questions or {})}
    return replace(
        blank,
        questions=blank.questions.assign(**columns),
        correct=np.where(np.isnan(choice), np.nan, choice == np.reshape(key, (-1, 1))),
        choice=np.where(chose, choice, NO_CHOICE).astype(np.int16),
        answers=list("ABCD"),
    )


@cache
def _blank(n_models, n_questions, config):
    table = long_table(np.zeros((n_models, n_questions, 1), int), np.zeros(n_questions, int))
    return sittings_from(table, {"n_options": 4}, **json.loads(config))


def sittings_from(table, questions=None, **config):
    """Sittings of rows with model, year, question, selected and key, and any other column.

    `questions` holds more columns of the questions, in order of first appearance.
    """
    table = table.astype({"year": "str", "question": "str"}).reset_index(drop=True)
    exam = table.drop_duplicates(["year", "question"])[["year", "question", "key"]]
    codes, keys = pd.factorize(table["key"])
    right = np.zeros(len(table), bool)
    for place in range(max(len(accepted(key)) for key in keys)):
        options = pd.array([accepted(key)[place % len(accepted(key))] for key in keys], "str")
        right |= table["selected"] == options.take(codes)
    defaults = {
        "run": 1,
        "status": np.where(table["selected"] == "", "unreadable", "answered"),
        "reviewed": False,
        "origin": "imported",
        **dict.fromkeys(TEXT, ""),
        **dict.fromkeys(USAGE, np.nan),
    }
    table = table.assign(**{name: value for name, value in defaults.items() if name not in table})
    table["correct"] = pd.Series(right, dtype="Int8").mask(table["status"] == "failed")
    used = "".join([*table["selected"].unique(), *keys])
    columns = {
        **dict.fromkeys(LETTERS, ""),
        "n_options": max(place + 1 for place, letter in enumerate(LETTERS) if letter in used),
        "n_select": [len(accepted(key)[0]) for key in exam["key"]],
        "human_accuracy": np.nan,
        "has_figure": pd.array([None] * len(exam), dtype="boolean"),
    }
    exam = exam.reset_index(drop=True).assign(**columns | (questions or {}))
    study = Study.model_validate({"imports": [{"path": "simulated.csv"}], **config})
    return Sittings.build(study, table, exam)


def sheet(key, years=None, **models):
    """Rows from answers typed as `m="ABC ABD"`, a word for each run.

    A letter is an answer, `?` an unreadable reply, `!` a failed call and `.` no call.
    """
    labels = [2001] * len(key) if years is None else years
    statuses = {"?": "unreadable", "!": "failed"}
    rows = [
        (model, labels[place], place + 1, run, mark.strip("?!"), key[place], statuses.get(mark))
        for model, runs in models.items()
        for run, marks in enumerate(runs.split(), start=1)
        for place, mark in enumerate(marks)
        if mark != "."
    ]
    columns = ["model", "year", "question", "run", "selected", "key", "status"]
    table = pd.DataFrame(rows, columns=columns).fillna({"status": "answered"})
    return table.sort_values("question", kind="stable")


def without_choices(sittings, models):
    """As if these models had been imported with only right or wrong."""
    table = sittings.responses
    untold = table["model"].isin(models) & table["correct"].notna()
    table = table.assign(
        selected=table["selected"].mask(untold, ""), status=table["status"].mask(untold, "answered")
    )
    return Sittings.build(sittings.study, table, sittings.questions)


def analysed(name, sittings):
    return import_module(f"examinee.statistics.{name}").analyse(sittings)


def one(table, **cells):
    """The only row that has these cells."""
    (row,) = table[(table[list(cells)] == pd.Series(cells)).all(axis=1)].to_dict("records")
    return row


def holds(row, **expected):
    assert {name: row[name] for name in expected} == pytest.approx(expected, nan_ok=True)

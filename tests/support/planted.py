"""Simulated studies with and without an effect, and how the analyses fare on them.

A scenario takes a generator, a number of questions and whether to plant its effect. It yields
`rows`: estimates that mean the same from one trial to the next.
"""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics.sittings import NO_CHOICE
from support.candidates import (
    SKILLS,
    analysed,
    appeal,
    exam_of,
    shuffled_exam,
)
from support.simulate import QUESTION_SD, simulate

# Log-odds that give accuracies from 42% to 90%, as in the published study.
ABILITIES = np.linspace(-0.4, 3.0, 6)
FIELDS = ["value", "ci_low", "ci_high", "p", "significant"]


def rows(check, table, cell, value="", prefix="", effect=False):
    """`cell` names the columns that identify a row, and `effect` the rows that should be found."""
    names = [value, f"{prefix}ci_low", f"{prefix}ci_high", "p", "significant"]
    found = {
        field: table[name].to_numpy(float) if name in table else np.nan
        for field, name in zip(FIELDS, names, strict=True)
    }
    cells = [" ".join(map(str, row)) for row in zip(*(table[name] for name in cell), strict=True)]
    return pd.DataFrame({"check": check, "cell": cells, "effect": np.asarray(effect), **found})


def position(random, n, planted):
    """The middle model is drawn to A, which it then picks about 15 points too often."""
    liking = np.zeros((3, 4))
    liking[1, 0] = 1.0 * planted
    table = analysed("position_bias", shuffled_exam(random, SKILLS[[0, 2, 8]], n, liking))
    table = table["position_bias"]
    effect = planted & (table["model"] == "m1") & (table["option"] == "A")
    yield rows("Position bias", table, ["model", "option"], "bias", effect=effect)


def route(random, n, planted):
    """OCR costs an 85% model 10 points. A third arm has one run where the others have three."""
    correct = simulate(random, [2.4, 2.4 - 0.85 * planted, 2.4], n)
    correct[2, :, 1:] = np.nan
    inputs = {"m0": "image", "m1": "ocr", "m2": "text"}
    models = {name: {"arm_of": "m", "input": shown} for name, shown in inputs.items()}
    table = analysed("arms", exam_of(correct, 1, models=models))["arms"]
    effect = planted & (table["model_a"] == "m0") & (table["model_b"] == "m1")
    yield rows("Arms", table, ["model_a", "model_b"], "difference", effect=effect)


def open_weights(random, n, planted):
    """One open model against five, which makes the differences lopsided; 10 points."""
    correct = simulate(random, [3.0 - 1.05 * planted, *[3.0] * 5], n)
    models = {f"m{model}": {"open_weights": model == 0} for model in range(6)}
    table = analysed("open_weights", exam_of(correct, 1, models=models))["open_weights"]
    yield rows("Open weights", table, ["test_family"], "difference", effect=planted)


def _in_groups(random, n, shares, harder, suits):
    """The first group is `harder` for all, and `suits` one model by so many log-odds."""
    group = np.searchsorted(np.cumsum(shares), (np.arange(n) + 0.5) / n)
    easiness = random.normal(0, QUESTION_SD, n) - harder * (group == 0)
    correct = simulate(random, ABILITIES, n, easiness=easiness)
    if suits:
        favoured = simulate(random, [ABILITIES[2] + suits], n, easiness=easiness)[0]
        correct[2, group == 0] = favoured[group == 0]
    return correct, group


def topics(random, n, planted):
    """The smallest of three topics is harder by 1.5 log-odds."""
    correct, topic = _in_groups(random, n, [0.15, 0.25, 0.6], 1.5 * planted, 0)
    result = analysed("subgroups", exam_of(correct, 1, questions={"topic": topic}))
    tests = result["subgroup_tests"]
    harder = tests["effect"] == "difficulty"
    yield rows("Topics differ", tests[harder], ["effect"], effect=planted)
    yield rows("Model by topic", tests[~harder], ["effect"])
    yield rows("Accuracy in a topic", result["subgroups"], ["level", "model"], "accuracy")


def years(random, n, planted):
    """One year of five is always harder. Planted, it suits one model by 2.5 log-odds."""
    correct, year = _in_groups(random, n, [0.2] * 5, 1.5, 2.5 * planted)
    correct[4, year == 3] = np.nan
    tests = analysed("year_test", exam_of(correct, 1, years=year))["year_test"]
    yield rows("Model by year", tests[tests["effect"] == "interaction"], ["effect"], effect=planted)


def contamination(random, n, planted):
    """The older papers are easier for all. Planted, one model knows 80% of their keys."""
    correct, year = _in_groups(random, n, [0.6, 0.4], -1.0, 0)
    # A quarter of the misses become lucky guesses, so that no model's curve is logistic.
    correct[random.random((6, n)) < 0.25] = 1
    correct[1, planted & (year == 0) & (random.random(n) < 0.8)] = 1
    models = {f"m{model}": {"knowledge_cutoff": "2021-12"} for model in range(6)}
    sittings = exam_of(correct, 1, years=2021 + year, models=models)
    table = analysed("contamination", sittings)["contamination"]
    effect = planted & (table["model"] == "m1")
    yield rows("Contamination", table, ["model"], "excess", effect=effect)


def humans(random, n, planted):
    """Candidates score 90%, and find somewhat different questions hard; models 10 points less."""
    easiness, own = random.normal(0, QUESTION_SD, (2, n))
    human = special.expit(3.0 + 0.6 * easiness + 0.8 * own)
    correct = simulate(random, [3.0 - 1.05 * planted] * 3, n, easiness=easiness)
    table = analysed("humans", exam_of(correct, 1, questions={"human_accuracy": human}))["humans"]
    yield rows("Against humans", table, ["model"], "difference", effect=planted)


def ensemble(random, n, planted):
    """Two equal models in one run, whose vote gains nothing; planted, seven, whose vote does."""
    looks, truth = appeal(random, [2.0] * (7 if planted else 2), n, runs=1)
    table = analysed("ensemble", exam_of(looks.argmax(axis=-1), truth))
    votes = table["ensemble"].query("kind == 'held out'")
    effect = planted & (votes["k"] == 7)
    yield rows("Ensemble gain", votes, ["k"], "gain", "gain_", effect)[1:]


def confidence(random, n, planted):
    """Runs split on a fifth of questions and score 44% there; elsewhere the same, or 75%."""
    choice = np.where(random.random((3, n, 1)) < (0.75 if planted else 4 / 9), 0, np.ones(3, int))
    splits = np.array([[0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 2], [1, 0, 0], [1, 2, 1], [1, 0, 0]])
    splits = np.concatenate([splits, [[2, 0, 1], [2, 1, 0]]])
    split = random.random((3, n)) < 0.2
    choice[split] = random.choice(splits, split.sum())
    result = analysed("stability", exam_of(choice, 0))
    table = result["stability_confidence"]
    yield rows("Agreement predicts being right", table, ["model"], "difference", effect=planted)


def descriptions(random, n, planted):
    """Intervals that have no test."""
    looks, truth = appeal(random, SKILLS[::2], n)
    choice = np.where(random.random(looks.shape[:-1]) < 0.03, NO_CHOICE, looks.argmax(axis=-1))
    sittings = exam_of(choice, truth, analysis={"marking": {"right": 4, "wrong": -1}})
    stability = analysed("stability", sittings)["stability"]
    for name in ("kappa", "always_right", "ever_right", "majority_lift", "vote_lift"):
        yield rows(f"Stability: {name}", stability, ["model"], name, f"{name}_")
    yield rows("Marks", analysed("marks", sittings)["marks"], ["model"], "share")
    levels = analysed("difficulty", sittings)["difficulty"]
    yield rows("Accuracy by difficulty", levels, ["level", "model"], "accuracy")
    votes = analysed("ensemble", sittings)["ensemble"]
    votes = votes[votes["kind"] != "in sample"].drop(columns=["p", "significant"])
    yield rows("Ensemble accuracy", votes, ["ensemble"], "accuracy")
    yield rows("Ensemble gain, unequal models", votes, ["ensemble"], "gain", "gain_")


WITH_EFFECT = (
    position,
    route,
    open_weights,
    topics,
    years,
    contamination,
    humans,
    ensemble,
    confidence,
)


def trials(scenario, n, planted, count, seed=1):
    random = np.random.default_rng([seed, n, planted])
    parts = (
        part.assign(trial=trial) for trial in range(count) for part in scenario(random, n, planted)
    )
    return pd.concat(parts, ignore_index=True)


def summary(results):
    """By check. An interval should cover its estimate's mean over all the trials."""
    truth = results.groupby(["check", "cell"])["value"].transform("mean")
    inside = results["ci_low"].le(truth + 1e-9) & results["ci_high"].ge(truth - 1e-9)
    tested = results["p"].notna()
    figures = results.assign(
        rejected=(results["p"] < 0.05).astype(float).where(tested),
        found=results["significant"].where(results["effect"]),
        estimate=results["value"].where(results["effect"]),
        covered=inside.astype(float).where(results["ci_low"].notna()),
        width=results["ci_high"] - results["ci_low"],
    )
    checks = figures.groupby("check", sort=False)
    table = checks[["rejected", "found", "estimate", "covered", "width"]].mean()
    any_significant = figures.groupby(["check", "trial"])["significant"].max()
    return table.assign(family_wise=any_significant.groupby("check").mean())

"""Whatever the design, each analysis gives sound tables or a plain reason."""

import hashlib
import os
import subprocess
import sys
import warnings
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examinee.keys import LETTERS
from examinee.statistics.analysis import Unsupported
from examinee.statistics.catalog.patterns import ANALYSES
from support.candidates import analysed, sheet, sittings_from, without_choices

KEY = "ABCD" * 3
WRONG = "BCDA" * 3
MIXED = "ABCDABCABBBB"
# Marks with penalties may fall below zero.
UNBOUNDED = {"marks", "marks_by_year"}


def with_every_setting(table, **questions):
    models = {
        name: {
            "open_weights": bool(place % 2),
            "input": ["image", "ocr"][place % 2],
            "arm_of": f"arm{place // 2}",
            "knowledge_cutoff": "2001-12",
        }
        for place, name in enumerate(sorted(table["model"].unique()))
    }
    places = np.arange(len(table.drop_duplicates(["year", "question"])))
    questions |= {
        "topic": places % 2,
        "human_accuracy": np.resize([0.3, 1, np.nan, 0], len(places)),
    }
    analysis = {"marking": {"right": 4, "wrong": -1}, "pass_mark": 0.5}
    table = table.assign(cost_usd=0.0, host="here")
    return sittings_from(table, questions, models=models, analysis=analysis)


def checked_tables(sittings):
    tables = {}
    for analysis in ANALYSES:
        with warnings.catch_warnings(action="error"):
            try:
                result = analysed(analysis.name, sittings)
            except Unsupported as reason:
                result = {table.name: reason for table in analysis.tables}
        for table in analysis.tables:
            rows = result[table.name]
            if isinstance(rows, Unsupported):
                assert str(rows).endswith("."), table.name
            else:
                tables[table.name] = rows[list(table.columns)].astype(table.dtypes)
                check(table, tables[table.name])
    return tables


def check(table, rows):
    assert len(rows), table.name
    bounds = {"p": (0, 1), "share": (-1 if table.name in UNBOUNDED else 0, 1), "points": (-1, 1)}
    for name, column in table.columns.items():
        values, where = rows[name].dropna(), f"{table.name}.{name}"
        if column.kind in bounds:
            low, high = bounds[column.kind]
            assert values.between(low - 1e-9, high + 1e-9).all(), where
        elif column.kind != "text":
            assert np.isfinite(values.astype(float)).all(), where
        if name.endswith("ci_low"):
            prefix = name.removesuffix("ci_low")
            centres = [prefix[:-1], "difference", "bias", "excess", "accuracy", "share"]
            centre = rows[next(name for name in centres if name in rows)]
            assert not (rows[name] > centre + 1e-9).any(), where
            assert not (rows[f"{prefix}ci_high"] < centre - 1e-9).any(), where
    if "p" in rows:
        assert not (rows["p_adjusted"] < rows["p"]).any(), table.name
        assert not (rows["significant"] & rows["p"].isna()).any(), table.name
        for prefix in {"", "gain_"} & {name.removesuffix("ci_low") for name in rows}:
            if prefix or "gain" not in rows:
                holds_zero = (rows[f"{prefix}ci_low"] < 0) & (rows[f"{prefix}ci_high"] > 0)
                assert not (rows["significant"] & holds_zero).any(), table.name


TWO_YEARS = [2001] * 6 + [2002] * 6
DESIGNS = {
    "one model": (sheet(KEY, TWO_YEARS, a=f"{KEY} {MIXED}"), "stability year_test marks"),
    "one run and year": (sheet(KEY, a=KEY, b=MIXED), "similarity ensemble key_audit arms"),
    "one question": (sheet("A", a="A B", b="B B", c="A A"), "similarity items key_audit"),
    "unequal runs": (sheet(KEY, a=KEY, b=f"{MIXED} {KEY} {WRONG}"), "stability arms ensemble"),
    "perfect": (sheet(KEY, TWO_YEARS, a=f"{KEY} {KEY}", b=KEY, c=KEY), "key_audit reliability"),
    "zero": (sheet(KEY, TWO_YEARS, a=f"{WRONG} {WRONG}", b=WRONG), "key_audit humans cost"),
    "perfect and zero": (sheet(KEY, TWO_YEARS, a=KEY, b=WRONG), "contamination year_test"),
    "identical": (sheet(KEY, TWO_YEARS, **dict.fromkeys("abcd", MIXED)), "similarity_groups"),
    "nothing readable": (sheet(KEY, a="?" * 12, b="?" * 12), "statuses marks items"),
    "one model failed": (sheet(KEY, a=MIXED, b="!" * 12), "statuses option_bias"),
    "no overlap": (sheet(KEY, TWO_YEARS, a="ABCDAA......", b="......CDABCA"), "ensemble routes"),
    "a year each": (sheet(KEY, range(2001, 2013), a=KEY, b=MIXED), "year_leaders key_audit"),
    "57 years": (
        sheet(KEY * 10, 1970 + np.arange(120) % 57, a=KEY * 10, b=MIXED * 10),
        "year_test",
    ),
}


@pytest.mark.parametrize("design", DESIGNS)
def test_an_odd_design_gives_what_it_can(design):
    table, expected = DESIGNS[design]
    assert {"study", *expected.split()} <= checked_tables(with_every_setting(table)).keys()


def random_design(seed, n_models, n_questions, n_years, missing):
    random = np.random.default_rng(seed)
    skills = random.choice([0, 0.3, 0.7, 0.9, 1], n_models)
    runs, rows = random.integers(1, 4, n_models), []
    n_options, shuffled = random.integers(2, 11, n_questions), seed % 2
    for question, n in enumerate(n_options):
        pick = 2 if n > 2 and random.random() < 0.2 else 1
        answers = ["".join(letters) for letters in combinations(LETTERS[:n], pick)]
        right = random.choice(answers, 1 + (random.random() < 0.2), replace=False)
        for model, run in ((m, r) for m in range(n_models) for r in range(runs[m])):
            selected = random.choice(right if random.random() < skills[model] else [*answers, ""])
            fate = random.random() if rows else 1
            status = "failed" if fate < missing else "answered" if selected else "unreadable"
            row = {
                "model": f"{'xy'[model % 2]}{model}",
                "year": 2001 + question % n_years,
                "question": question,
                "run": run + 1,
                "selected": str(selected) * (status == "answered"),
                "key": " or ".join(sorted(right)),
                "status": status,
                "order": "".join(random.permutation(list(LETTERS[:n]))) * shuffled,
            }
            rows += [row] * (fate >= missing / 2)
    table = pd.DataFrame(rows)
    return with_every_setting(table, n_options=n_options[table["question"].unique()])


@settings(max_examples=int(os.environ.get("EXAMINEE_DESIGNS", 20)))
@given(
    seed=st.integers(0, 10**6),
    n_models=st.integers(1, 6),
    n_questions=st.integers(1, 25),
    n_years=st.integers(1, 4),
    missing=st.sampled_from([0, 0.1, 0.7]),
    n_untold=st.sampled_from([0, 0, 0, 1, 6]),
)
def test_any_design(n_untold, **design):
    sittings = random_design(**design)
    tables = checked_tables(without_choices(sittings, sittings.models[:n_untold]))
    assert tables["statuses"]["n_responses"].sum() == len(sittings.responses)
    assert len(tables["items"]) == len(sittings.questions)


def digest():
    tables = checked_tables(random_design(1, n_models=5, n_questions=40, n_years=3, missing=0.1))
    assert len(tables) == sum(len(analysis.tables) for analysis in ANALYSES)
    return hashlib.sha256("".join(rows.to_csv() for rows in tables.values()).encode()).hexdigest()


def test_another_process_writes_the_same_bytes():
    script = f"import runpy; print(runpy.run_path({__file__!r})['digest']())"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=env).decode() == digest() + "\n"
    )

"""The published study's responses give its published figures, and ours."""

import subprocess
import sys
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest

from examinee.config.load import load_study
from examinee.imports import job as import_job
from examinee.layout import Layout
from examinee.score import job as score_job
from examinee.statistics import job
from examinee.statistics.catalog import TABLES
from examinee.statistics.multiplicity import holm
from examinee.statistics.signflip import sign_flip_p
from support.outside import ROOT, outside_file

BEST = "GPT 5.2"


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    local = {"imports": [{"path": str(outside_file("paper/responses.csv"))}]}
    with chdir(folder):
        study = load_study([ROOT / "config/paper.yaml"], local)
        for stage in (import_job, score_job, job):
            stage.run(study)
    return Layout(folder / study.layout.root)


def table(layout, name):
    return TABLES[name].read(layout)


def test_every_published_figure(layout):
    check = [sys.executable, outside_file("paper/check.py"), layout.tables]
    assert subprocess.run(check, capture_output=True, text=True).stdout.startswith("264 of 264")


@pytest.mark.parametrize(
    ("model", "se_wald", "se", "difference", "p", "p_holm"),
    [
        ("Gemini 3 Flash", 0.269, 0.312, 0.0193, "0.4958", "0.496"),
        ("GPT-3.5", 0.272, 0.391, 0.0787, "0.05397", "0.108"),
        ("Claude Opus 4.5", 0.250, 0.386, 0.0964, "0.01077", "0.032"),
        # lme4 gives 0.2389 at its default inner tolerance, and 0.2403 once that is tightened.
        ("Claude 3.5 Sonnet", 0.240, 0.393, 0.4793, "1.6e-18", "2.3e-17"),
    ],
)
def test_comparisons_with_the_reference(layout, model, se_wald, se, difference, p, p_holm):
    contrast = table(layout, "glmm_reference").set_index("model_a").loc[model]
    assert (contrast["se_wald"], contrast["se"]) == pytest.approx((se_wald, se), abs=0.0006)
    pair = table(layout, "comparisons").set_index(["model_a", "model_b"]).loc[BEST, model]
    assert pair["difference"] == pytest.approx(difference, abs=0.00005)
    for value, printed in ((pair["p"], p), (pair["p_adjusted_reference"], p_holm)):
        digits = len(printed.split("e")[0].replace(".", "").lstrip("0"))
        assert f"{value:.{digits}g}" == printed


def test_the_method_and_the_family_change_verdicts(layout):
    changed = table(layout, "verdicts").query("changed and published_family == 'reference'")
    assert changed[["model_a", "model_b"]].to_numpy().tolist() == [[BEST, "GPT-3.5"]]
    clustered = table(layout, "glmm_reference").set_index("model_a")["p_adjusted"]
    assert clustered["GPT-3.5"] == pytest.approx(0.044, abs=0.0005)
    pairs = table(layout, "comparisons").set_index(["model_a", "model_b"])
    over_all = pd.Series(holm(pairs["p"]), pairs.index)
    assert over_all[BEST, "Claude Opus 4.5"] == pytest.approx(0.44, abs=0.005)


def test_the_two_fits(layout):
    assert table(layout, "glmm_test")["question_sd"].item() == pytest.approx(1.537, abs=0.001)
    assert table(layout, "glmm_means")["probability"][0] == pytest.approx(0.954, abs=0.0005)
    theta = table(layout, "rasch_abilities").set_index("model")["theta"]
    expected = {BEST: 1.820, "GPT-3.5": 0.950, "GPT-4o": -0.836, "Claude 3.5 Sonnet": -1.563}
    assert theta[list(expected)].to_dict() == pytest.approx(expected, abs=0.001)
    assert table(layout, "rasch_fit")["n_excluded"].item() == 6


def test_real_models_made_equal_by_swapping_runs_are_seldom_told_apart(layout):
    responses = pd.read_parquet(layout.responses)
    score = responses.pivot_table("correct", "model", ["year", "question"]).to_numpy(float)
    random = np.random.default_rng(0)
    pairs = (random.choice(score, 2, replace=False) for _ in range(2000))
    p = np.array([sign_flip_p((a - b) * random.choice([-1, 1], len(a))) for a, b in pairs])
    assert 0.03 < (p < 0.05).mean() < 0.06

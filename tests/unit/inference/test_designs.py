"""Any design gives what it can support, and a plain reason for the rest."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examinee.statistics import job
from examinee.statistics.catalog import TABLES, inference
from support.candidates import long_table, sittings_from
from support.simulate import simulate

OURS = {analysis.name for analysis in inference.ANALYSES}
FITS = {"glmm", "rasch", "concordance", "verdicts"}
# These are empty by definition with one run, no reference or a question that never varies.
MAY_BE_EMPTY = {
    *("p_all_same", "p_adjusted_reference", "detectable_double_runs", "run_noise_share", "run_sd"),
    *("difficulty", "infit", "outfit"),
}


def exam(n_models=4, n_questions=40, runs=3, **options):
    abilities = np.linspace(0, 2, n_models)
    return simulate(np.random.default_rng(3), abilities, n_questions, runs, **options)


def with_cells(correct, *changes):
    for cells, value in changes:
        correct[cells] = value
    return correct


def analysed(correct, years=2, **config):
    """Every table, once it has passed the checks that hold for any design."""
    model, question, _ = np.indices(correct.shape)
    key = np.arange(correct.shape[1]) % 4
    choice = (key[question] + np.where(correct == 1, 0, 1 + (model + question) % 3)) % 4
    rows = long_table(choice, key, years)[~np.isnan(correct).ravel()]
    tables = job.analyse_all(sittings_from(rows, **config))
    status = tables["analyses"]
    for row in status.itertuples():
        assert job.FAULT not in row.reason, row.analysis
        assert not re.search(r"\b(nan|inf|None|NA)\b", row.reason + row.note)
        assert row.reason.endswith(".") == bool(row.empty_tables)
    explained = set(" ".join(status["empty_tables"]).split())
    assert {name for name, rows in tables.items() if rows is None} == explained
    for name in {table.name for each in inference.ANALYSES for table in each.tables} - explained:
        assert_sound(name, tables[name])
    return tables


def assert_sound(name, rows):
    declared = TABLES[name]
    rows = rows[list(declared.columns)].astype(declared.dtypes)
    assert len(rows), name
    for column, (kind, _) in declared.columns.items():
        values, where = rows[column].dropna(), (name, column)
        assert column in MAY_BE_EMPTY or len(values) == len(rows), where
        if kind not in ("text", "flag"):
            low, high = {"share": (0, 1), "points": (-1, 1), "p": (0, 1)}.get(kind, (-1e99, 1e99))
            assert values.between(low, high).all(), where
    for centre in {"accuracy", "difference", "probability", "odds_ratio", "theta"} & set(rows):
        if "ci_low" in rows:
            assert rows[centre].between(rows["ci_low"] - 1e-9, rows["ci_high"] + 1e-9).all(), name
            assert (rows["ci_low"] < rows["ci_high"]).all(), name


def refused(tables):
    status = tables["analyses"]
    return set(status.loc[~status["done"], "analysis"]) & OURS


def said(tables, analysis):
    row = tables["analyses"].set_index("analysis").loc[analysis]
    return row["reason"] + row["note"]


def test_one_model_has_an_accuracy_and_no_comparison():
    tables = analysed(exam(n_models=1))
    assert refused(tables) == OURS - {"accuracy"}
    assert "only one model" in said(tables, "ranks")


def test_one_year_and_one_run():
    tables = analysed(exam(runs=1), years=1)
    assert not refused(tables)
    assert tables["glmm_test"]["formula"].item() == "correct ~ model + (1 | question)"
    assert tables["accuracy"]["p_all_same"].isna().all()
    assert list(tables["planning"]["runs"].unique()) == [1]


def test_unequal_runs_and_missing_cells():
    correct = with_cells(exam(runs=4), (np.s_[0, :, 1:], np.nan), (np.s_[1, :, 2:], np.nan))
    correct[np.random.default_rng(0).random(correct.shape) < 0.15] = np.nan
    tables = analysed(correct)
    assert not refused(tables)
    assert tables["design"]["n_responses"].item() == (~np.isnan(correct)).sum()
    assert tables["rasch_abilities"].set_index("model")["n_runs"].sort_index().tolist() == [
        1,
        2,
        4,
        4,
    ]


def test_perfect_and_zero_scores_are_ranked_but_have_no_log_odds():
    tables = analysed(with_cells(exam(n_models=6), (0, 1), (1, 0)), analysis={"reference": "m0"})
    assert tables["ranks"]["model"].iloc[[0, -1]].tolist() == ["m0", "m1"]
    assert set(tables["glmm_means"]["model"]) == {"m2", "m3", "m4", "m5"}
    assert "no finite log-odds: m0, m1." in said(tables, "glmm")
    assert tables["glmm_reference"] is None
    assert tables["rasch_abilities"]["model"].iloc[[0, -1]].tolist() == ["m0", "m1"]


@pytest.mark.parametrize("mark", [0, 1])
def test_every_response_alike(mark):
    tables = analysed(np.full((3, 20, 2), float(mark)))
    assert refused(tables) == FITS | {"planning"}
    assert (tables["comparisons"]["p"] == 1).all()
    assert (tables["ranks"]["rank"] == 1).all()


def test_two_identical_models_among_others():
    correct = exam(n_models=5)
    tables = analysed(with_cells(correct, (0, correct[1])))
    assert not refused(tables)
    for name in ("comparisons", "glmm_pairs"):
        twins = tables[name].query("model_a == 'm0' and model_b == 'm1'")
        assert twins["p_adjusted"].item() == pytest.approx(1)
    assert tables["ranks"].query("model in ['m0', 'm1']")["rank"].nunique() == 1


def test_only_identical_models_have_no_fit_to_show():
    tables = analysed(exam(n_models=1, runs=1).repeat(3, axis=0))
    assert refused(tables) == FITS | {"planning"}
    assert "no stable estimate" in said(tables, "glmm")


def test_models_with_no_question_in_common():
    tables = analysed(with_cells(exam(2), (np.s_[0, :20], np.nan), (np.s_[1, 20:], np.nan)))
    assert refused(tables) == OURS - {"accuracy"}
    assert "No two models sat the same question" in said(tables, "comparisons")


def test_a_model_that_shares_no_question_is_left_out_by_name():
    tables = analysed(with_cells(exam(5, 60), (np.s_[0, 10:], np.nan), (np.s_[1:, :10], np.nan)))
    assert not refused(tables)
    for analysis, table in (("ranks",) * 2, ("glmm", "glmm_means"), ("rasch", "rasch_abilities")):
        assert "m0" not in set(tables[table]["model"])
        assert "sharing no question with the other models: m0." in said(tables, analysis)


def test_57_years_of_which_one_is_all_right():
    correct = with_cells(exam(n_questions=57 * 4), (np.s_[:, :4], 1))
    tables = analysed(correct, years=57)
    assert not refused(tables)
    assert len(tables["accuracy_by_year"]) == 4 * 57
    assert "year" in tables["glmm_test"]["formula"].item()
    assert "year 2001" in said(tables, "glmm")


def test_a_year_for_each_question_gets_no_term():
    tables = analysed(exam(), years=40)
    assert "no year term" in said(tables, "glmm")


def test_a_fit_that_runs_to_extremes_says_so():
    correct = exam(easiness=np.random.default_rng(0).normal(0, 5, 40))
    assert "to extremes" in said(analysed(correct), "glmm")


def test_a_singular_fit_is_shown_as_one():
    right = (np.arange(4)[:, None] + np.arange(40)) % 4 > 0
    tables = analysed(right[..., None].astype(float))
    assert tables["glmm_test"][["singular", "question_sd"]].iloc[0].tolist() == [True, 0]
    assert tables["glmm_means"]["probability"].tolist() == pytest.approx([0.75] * 4, abs=1e-4)


@pytest.mark.parametrize("n_questions", [1, 2, 3])
def test_a_handful_of_questions(n_questions):
    tables = analysed(exam(n_questions=n_questions), years=1)
    assert refused(tables) == FITS | {"planning"}
    assert not tables["comparisons"]["significant"].any()


@st.composite
def designs(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    abilities = draw(st.lists(st.sampled_from([0, 1, 2, 4, -30, 30]), min_size=1, max_size=6))
    n_questions, runs = draw(st.sampled_from([12, 25, 5, 2])), draw(st.integers(1, 4))
    correct = simulate(random, abilities, n_questions, runs, draw(st.sampled_from([0.9, 0, 1])))
    if draw(st.booleans()):
        correct[-1] = correct[0]
    first = correct[0, 0, 0]
    for shape in (correct.shape, (len(abilities), n_questions, 1), (len(abilities), 1, runs)):
        gone = random.random(shape) < draw(st.sampled_from([0, 0, 0.2, 0.6]))
        correct[np.broadcast_to(gone, correct.shape)] = np.nan
    correct[0, 0, 0] = first
    return correct, draw(st.integers(1, 5)), draw(st.sampled_from([None, "m0"]))


@settings(max_examples=25)
@given(designs())
def test_any_design(design):
    correct, years, reference = design
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "ANALYSES", inference.ANALYSES)
        tables = analysed(correct, years, analysis={"reference": reference})
    assert tables["design"]["accuracy"].item() == pytest.approx(np.nanmean(correct))
    if isinstance(ranks := tables["ranks"], pd.DataFrame):
        assert ranks["rank"].between(ranks["rank_low"], ranks["rank_high"]).all()

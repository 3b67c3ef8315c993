"""The paper's mixed model, with standard errors clustered by question beside its own."""

import numpy as np
import pandas as pd
from scipy import special

from examinee.statistics import r
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.comparisons import models_differ_p, overlapping_pairs
from examinee.statistics.linking import largest_linked, left_out, sentences, unlinked
from examinee.statistics.signflip import SMALLEST_P
from examinee.statistics.sittings import Sittings

FEWEST_QUESTIONS = 10
MOST_YEARS = 100
# Past these a fit is running off to infinity, and its numbers mean nothing.
LARGEST_SD, LARGEST_SE = 10, 10
LARGEST_GRADIENT = 0.05
WIDE_SD = 4
WIDE = (
    "Most questions were right for all models or wrong for all, which drives the adjusted "
    "probabilities and odds ratios to extremes. Quote accuracies and paired differences instead."
)
CONSTANT = "having every response right, or every one wrong, which has no finite log-odds"


def analyse(sittings: Sittings) -> Results:
    overlapping_pairs(sittings)
    year, years = pd.factorize(sittings.questions["year"])
    by_year = len(years) <= min(MOST_YEARS, len(year) / 2)
    year = year * by_year
    models, questions, note = _estimable(sittings, year, list(years))
    if models.sum() < 2:
        raise Unsupported(sentences("The mixed model needs two models that it can fit.", note))
    if questions.sum() < FEWEST_QUESTIONS:
        raise Unsupported(sentences(f"The mixed model needs {FEWEST_QUESTIONS} questions.", note))

    names = [name for name, kept in zip(sittings.models, models, strict=True) if kept]
    cells = np.ix_(models, questions)
    counts = _counts(sittings.n_right[cells], sittings.n_runs[cells], year[questions])
    has_reference = sittings.reference in names
    fit = _fit(counts, names.index(sittings.reference) if has_reference else 0)
    test = _test(fit, counts).assign(p=models_differ_p(sittings))
    means = fit["means"].assign(model=names, probability=special.expit(fit["means"]["log_odds"]))
    no_reference = Unsupported(f"The reference, {sittings.reference}, is not in the mixed model.")
    if len(years) > 1 and not by_year:
        note = sentences(note, "Years are too many for the questions, so the fit has no year term.")
    if test["singular"].item():
        note = sentences(note, "Questions vary no more than chance, so the fit is singular.")
    if test["question_sd"].item() > WIDE_SD:
        note = sentences(note, WIDE)
    return {
        "glmm_test": test,
        "glmm_means": means.sort_values("probability", ascending=False, kind="stable"),
        "glmm_reference": _contrasts(fit["reference"], names) if has_reference else no_reference,
        "glmm_pairs": _contrasts(fit["pairs"], names),
        NOTE: note,
    }


def _estimable(
    sittings: Sittings, year: np.ndarray, years: list[str]
) -> tuple[np.ndarray, np.ndarray, str]:
    """Which models and questions to fit, and why not the rest.

    An infinite effect explains its own responses fully, so the others' estimates lose nothing.
    """
    right, runs = sittings.n_right, sittings.n_runs
    varied, linked = np.ones((2, len(runs)), bool)
    year_varies = np.ones(year.max() + 1, bool)
    fitted = runs > 0
    while True:
        hits, trials = right * fitted, runs * fitted
        varied &= ~_constant(hits.sum(axis=1), trials.sum(axis=1))
        if len(year_varies) > 1:
            year_varies &= ~_constant(*(np.bincount(year, x.sum(axis=0)) for x in (hits, trials)))
        left = fitted & varied[:, None] & year_varies[year]
        linked &= largest_linked(left) | ~varied
        left &= linked[:, None]
        if (left == fitted).all():
            break
        fitted = left
    note = sentences(
        left_out(sittings.models, varied, CONSTANT),
        left_out([f"year {name}" for name in years[: len(year_varies)]], year_varies, CONSTANT),
        unlinked(sittings.models, linked),
    )
    return fitted.any(axis=1), fitted.any(axis=0), note


def _constant(right: np.ndarray, runs: np.ndarray) -> np.ndarray:
    return (runs > 0) & ((right == 0) | (right == runs))


def _counts(right: np.ndarray, runs: np.ndarray, year: np.ndarray) -> pd.DataFrame:
    model, question = np.nonzero(runs)
    codes = {"model": model, "year": pd.factorize(year)[0][question], "question": question}
    return (pd.DataFrame(codes) + 1).assign(right=right[runs > 0], runs=runs[runs > 0])


def _fit(counts: pd.DataFrame, reference: int) -> dict[str, pd.DataFrame]:
    unsound = Unsupported(
        "The mixed model has no stable estimate on these responses. That happens when models agree "
        "on nearly every question, or when few responses are wrong."
    )
    try:
        settings = pd.DataFrame({"reference": [reference + 1]})
        fit = r.script("glmm").analyse(counts=counts, settings=settings)
    except r.FitError:
        raise unsound from None
    means = fit["means"]
    sound = (
        fit["fit"]["question_sd"].item() < LARGEST_SD
        and fit["fit"]["max_gradient"].item() < LARGEST_GRADIENT
        and (fit["pairs"]["se_wald"] < LARGEST_SE).all()
        and (means["ci_low_wald"] > 0).all()
        and np.isfinite(means.to_numpy()).all()
    )
    if not sound:
        raise unsound
    return fit


def _test(fit: dict[str, pd.DataFrame], counts: pd.DataFrame) -> pd.DataFrame:
    df, pairs = counts["model"].max() - 1, fit["pairs"]
    year = "year + " if counts["year"].max() > 1 else ""
    return fit["fit"].assign(
        df=df,
        p_lrt=np.maximum(special.chdtrc(df, fit["fit"]["chi2"]), SMALLEST_P),
        formula=f"correct ~ model + {year}(1 | question)",
        singular=fit["fit"]["question_sd"] == 0,
        n_models=df + 1,
        n_questions=counts["question"].max(),
        n_responses=counts["runs"].sum(),
        design_effect=((pairs["se"] / pairs["se_wald"]) ** 2).median(),
    )


def _contrasts(table: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    models = np.array(names, dtype=object)
    return table.assign(
        model_a=models[table["a"].astype(int) - 1],
        model_b=models[table["b"].astype(int) - 1],
        odds_ratio=np.exp(table["estimate"]),
        **table.filter(like="p_adjusted").clip(lower=SMALLEST_P),
    )

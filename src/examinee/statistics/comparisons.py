"""Every pair of models, on the questions that both sat."""

import numpy as np
import pandas as pd

from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.intervals import ALPHA
from examinee.statistics.multiplicity import RESAMPLES, holm, independent_runs_p, max_t, omnibus_p
from examinee.statistics.signflip import paired_test, unseen_variance
from examinee.statistics.sittings import Sittings

REFERENCE, ALL_PAIRS = "reference", "all pairs"
CORRECTIONS = {REFERENCE: "Holm", ALL_PAIRS: "step-down max-T"}


def analyse(sittings: Sittings) -> Results:
    first, second = overlapping_pairs(sittings)
    models = np.array(sittings.models, dtype=object)
    differences = sittings.score[first] - sittings.score[second]
    unseen = [_unseen(sittings, [a, b]) for a, b in zip(first, second, strict=True)]
    table = pd.DataFrame(map(paired_test, differences, unseen)).assign(
        model_a=models[first],
        model_b=models[second],
        n_a_better=(differences > 0).sum(axis=1),
        n_b_better=(differences < 0).sum(axis=1),
    )
    p = table["p"].to_numpy()
    with_reference = (models[first] == sittings.reference) | (models[second] == sittings.reference)
    # A reference that was picked for scoring best makes no planned comparison.
    named = sittings.reference == sittings.study.analysis.reference
    planned = with_reference & named
    table["p_adjusted"] = max_t(differences, p, sittings.random("max-T"), unseen)
    table["p_adjusted_reference"] = holm(np.where(with_reference, p, np.nan))
    table["family"] = np.where(planned, REFERENCE, ALL_PAIRS)
    table["p_primary"] = np.where(planned, table["p_adjusted_reference"], table["p_adjusted"])
    table["significant"] = table["p_primary"] < ALPHA
    table["significant_all_pairs"] = table["p_adjusted"] < ALPHA
    return {
        "comparisons": table,
        "comparison_summary": _summary(sittings, table, named),
        NOTE: _note(sittings, len(table)),
    }


def overlapping_pairs(sittings: Sittings) -> tuple[np.ndarray, np.ndarray]:
    """Indices of the two models in each pair that shares a question, the more accurate first."""
    if len(sittings.models) < 2:
        raise Unsupported("There is only one model, so there is nothing to compare.")
    sat = (sittings.n_runs > 0).astype(float)
    first, second = np.nonzero(np.triu(sat @ sat.T, 1))
    if not len(first):
        raise Unsupported("No two models sat the same question, so they cannot be compared.")
    return first, second


def models_differ_p(sittings: Sittings) -> float:
    if len(sittings.models) == 2:
        return paired_test(sittings.score[0] - sittings.score[1], _unseen(sittings, [0, 1])).p
    # Runs are never less alike than independent ones, so that p is a floor. It guards against the
    # lopsided differences of unequal runs, as `unseen_variance` does for a pair.
    floor = independent_runs_p(sittings.n_right, sittings.n_runs)
    return max(omnibus_p(sittings.score, sittings.random("omnibus")), floor)


def _unseen(sittings: Sittings, pair: list[int]) -> float:
    return unseen_variance(sittings.n_right[pair], sittings.n_runs[pair])


def _summary(sittings: Sittings, table: pd.DataFrame, named: bool) -> pd.DataFrame:
    family = REFERENCE if (table["family"] == REFERENCE).any() else ALL_PAIRS
    primary = table[table["family"] == family]
    p_omnibus = models_differ_p(sittings)
    row = {
        "reference": sittings.reference,
        "reference_named": named,
        "family": family,
        "correction": CORRECTIONS[family],
        "n_comparisons": len(primary),
        "n_significant": primary["significant"].sum(),
        "n_pairs": len(table),
        "n_significant_pairs": table["significant_all_pairs"].sum(),
        "p_omnibus": p_omnibus,
        "models_differ": p_omnibus < ALPHA,
        "n_resamples": RESAMPLES,
        "alpha": ALPHA,
    }
    return pd.DataFrame([row])


def _note(sittings: Sittings, n_pairs: int) -> str:
    notes = []
    n_models, named = len(sittings.models), sittings.study.analysis.reference
    if n_pairs < n_models * (n_models - 1) // 2:
        notes.append("Models that share no question are not compared.")
    if named and named != sittings.reference:
        notes.append(f"The reference, {named}, has no scored response, so no pair is planned.")
    return " ".join(notes)

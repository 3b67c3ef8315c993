"""Where the published method and the primary test disagree."""

import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.comparisons import ALL_PAIRS, REFERENCE
from examinee.statistics.intervals import ALPHA
from examinee.statistics.sittings import Sittings


def analyse(
    sittings: Sittings,
    comparisons: pd.DataFrame,
    glmm_pairs: pd.DataFrame,
    glmm_reference: pd.DataFrame | Unsupported,
) -> Results:
    families = [_beside(comparisons.assign(family=ALL_PAIRS), glmm_pairs, ALL_PAIRS)]
    if isinstance(glmm_reference, pd.DataFrame):
        primary = comparisons.assign(p_adjusted=comparisons["p_primary"])
        families.insert(0, _beside(primary, glmm_reference, REFERENCE))
    table = pd.concat(families, ignore_index=True)
    ours, published = table["p_adjusted"] < ALPHA, table["p_adjusted_wald"] < ALPHA
    table = table.assign(significant=ours, significant_wald=published, changed=ours != published)
    summary = (
        table.assign(lost=published & ~ours, gained=ours & ~published)
        .groupby(["published_family", "family"], sort=False, as_index=False)
        .agg(
            n_comparisons=("changed", "size"),
            n_significant=("significant", "sum"),
            n_significant_wald=("significant_wald", "sum"),
            n_changed=("changed", "sum"),
            n_lost=("lost", "sum"),
            n_gained=("gained", "sum"),
        )
    )
    return {"verdicts": table, "verdict_summary": summary}


def _beside(comparisons: pd.DataFrame, contrasts: pd.DataFrame, family: str) -> pd.DataFrame:
    published = contrasts[["model_a", "model_b", "p_adjusted_wald"]]
    mirrored = published.rename(columns={"model_a": "model_b", "model_b": "model_a"})
    return comparisons.merge(pd.concat([published, mirrored])).assign(published_family=family)

"""Tables from the two models that R fits. A `_wald` column follows the published method."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.estimates import MODEL, PAIR, YEAR, interval

_COVARIANCES = {"": "clustered by question", "_wald": "taking runs as independent"}
_TESTED_WITH = {"": "the larger of its two standard errors", "_wald": "`se_wald`"}

GLMM_TEST = Table(
    "glmm_test",
    "Mixed model: do the models differ?",
    {
        "chi2": Column("number", "Likelihood-ratio statistic for `model`"),
        "df": Column("count", "Its degrees of freedom"),
        "p_lrt": Column("p", "The published test, which takes runs as independent"),
        "p": Column("p", "The calibrated test: sign flips of whole questions, over all models"),
        "formula": Column("text", "The model that was fitted"),
        "question_sd": Column("number", "Standard deviation of the questions, in log-odds"),
        "singular": Column("flag", "Whether that is zero, which leaves a plain logistic model"),
        "n_models": Column("count", "Models in the fit"),
        "n_questions": Column("count", "Questions in the fit"),
        "n_responses": Column("count", "Responses in the fit"),
        "max_gradient": Column("number", "Distance left to the optimum, in standard errors"),
        "design_effect": Column(
            "number", "Median ratio of a contrast's clustered variance to its published one"
        ),
    },
)


def _mean_columns(suffix: str, how: str) -> dict[str, Column]:
    return {
        f"se{suffix}": Column("share", f"Standard error of the probability, {how}"),
        **interval("share", f"95% interval, {how}", suffix),
    }


GLMM_MEANS = Table(
    "glmm_means",
    "Mixed model: adjusted probabilities",
    {
        **MODEL,
        "probability": Column(
            "share", "Chance of being right on a question of median difficulty; not an accuracy"
        ),
        "log_odds": Column("number", "The same, in log-odds"),
        **{k: v for item in _COVARIANCES.items() for k, v in _mean_columns(*item).items()},
    },
)


def _contrasts(name: str, title: str, p_correction: str, ci_correction: str) -> Table:
    columns = {
        **PAIR,
        "estimate": Column("number", "Difference in log-odds, a - b"),
        "odds_ratio": Column("number", "Odds ratio, a over b"),
    }
    for suffix, how in _COVARIANCES.items():
        columns |= {
            f"se{suffix}": Column("number", f"Standard error of the estimate, {how}"),
            f"z{suffix}": Column("number", f"The estimate over {_TESTED_WITH[suffix]}"),
            **interval("number", f"odds ratio's 95% {ci_correction} interval, {how}", suffix),
            f"p_adjusted{suffix}": Column("p", f"{p_correction}-corrected p, {how}"),
        }
    return Table(name, title, columns)


GLMM_REFERENCE = _contrasts(
    "glmm_reference", "Mixed model: each model against the reference", "Holm", "Bonferroni"
)
GLMM_PAIRS = _contrasts("glmm_pairs", "Mixed model: all pairs", "Tukey", "Tukey")

RASCH_ABILITIES = Table(
    "rasch_abilities",
    "Rasch abilities",
    {
        **MODEL,
        "theta": Column("number", "Ability in log-odds, mean over runs; the average run is at 0"),
        "se": Column("number", "Its standard error, with the question as the unit"),
        **interval("number", "95% interval"),
        "n_runs": Column("count", "Runs, each of which is a person in the fit"),
        "run_sd": Column("number", "Spread of the runs' abilities, which is no standard error"),
    },
)

RASCH_ITEMS = Table(
    "rasch_items",
    "Rasch difficulties and item fit",
    {
        **YEAR,
        "question": Column("text", "The question"),
        "difficulty": Column(
            "number", "The ability that is right half the time; empty if excluded"
        ),
        "infit": Column("number", "Information-weighted mean square; 1 is expected"),
        "outfit": Column("number", "Unweighted mean square; 1 is expected"),
        "misfit": Column(
            "flag", "Whether infit is above 1.5: ability predicts this question badly"
        ),
        "excluded": Column("text", "Why it has no difficulty: `always right` or `always wrong`"),
    },
)

RASCH_FIT = Table(
    "rasch_fit",
    "Rasch fit",
    {
        "method": Column(
            "text", "`standard` (runs are the persons) or `transposed` (questions are)"
        ),
        "n_persons": Column("count", "Runs of all models"),
        "n_items": Column("count", "Questions with a difficulty"),
        "n_excluded": Column("count", "Questions that every run got right, or every run wrong"),
        "n_misfit": Column("count", "Questions that misfit"),
        "log_likelihood": Column("number", "Marginal log-likelihood"),
        "iterations": Column("count", "EM cycles to convergence"),
        "ability_sd": Column("number", "Standard deviation of the models' abilities"),
        "difficulty_sd": Column("number", "Standard deviation of the difficulties"),
    },
)

CONCORDANCE = Table(
    "concordance",
    "Rasch against the mixed model",
    {
        "n_models": Column("count", "Models in both fits"),
        "pearson": Column("number", "Correlation of ability with adjusted probability"),
        **interval("number", "95% Fisher interval"),
        "p_pearson": Column("p", "Test of no correlation"),
        "spearman": Column("number", "Rank correlation"),
        "p_spearman": Column("p", "Test of no rank correlation"),
    },
)

ANALYSES = (
    Analysis(
        "glmm", "Mixed model", (GLMM_TEST, GLMM_MEANS, GLMM_REFERENCE, GLMM_PAIRS), script="glmm"
    ),
    Analysis("rasch", "Rasch model", (RASCH_ABILITIES, RASCH_ITEMS, RASCH_FIT), script="rasch"),
    Analysis(
        "concordance",
        "Rasch against the mixed model",
        (CONCORDANCE,),
        needs=("glmm_means", "rasch_abilities"),
    ),
)

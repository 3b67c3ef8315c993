"""Tables on how models answer: steadily, alike, by letter and together."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.columns import (
    ACCURACY,
    FAMILY,
    N_QUESTIONS,
    POINTS_INTERVAL,
    SHARE_INTERVAL,
    TEST,
    estimate,
)
from examinee.statistics.catalog.estimates import MODEL, PAIR

STABILITY = Table(
    "stability",
    "Stability across runs",
    {
        **MODEL,
        "n_questions": Column("count", "Questions with at least two runs"),
        **ACCURACY,
        "agreement": Column("share", "Chance that two runs choose the same option"),
        **estimate("kappa", Column("number", "Agreement corrected for chance (Fleiss)")),
        **estimate("always_right", Column("share", "Questions right in every run")),
        **estimate("ever_right", Column("share", "Questions right in at least one run")),
        **estimate(
            "majority_lift", Column("points", "Right in more than half the runs, minus accuracy")
        ),
        **estimate(
            "vote_lift", Column("points", "Gain from the commonest answer, ties drawn by lot")
        ),
    },
)
CONFIDENCE = Table(
    "stability_confidence",
    "Whether agreement between runs predicts being right",
    {
        **MODEL,
        "n_same": Column("count", "Questions on which every run chose the same option"),
        "n_split": Column("count", "Questions on which runs differed"),
        "accuracy_same": Column("share", "Accuracy where runs agreed"),
        "accuracy_split": Column("share", "Accuracy where they differed"),
        "difference": Column("points", "The first minus the second"),
        **POINTS_INTERVAL,
        **TEST,
    },
)

_AGREEMENT = {
    "agreement": Column("share", "Questions with the same majority answer"),
    "agreement_run1": Column("share", "Questions with the same answer in the first run"),
    "agreement_expected": Column("share", "Agreement if errors were independent and at random"),
    "error_correlation": Column("number", "Correlation of the two models' scores over questions"),
}
SIMILARITY = Table(
    "similarity",
    "Agreement between models",
    {
        **PAIR,
        "n_questions": Column("count", "Questions on which both have a majority answer"),
        **_AGREEMENT,
        "same_family": Column("flag", "Whether both are of one family"),
        "n_both_wrong": Column("count", "Questions on which both majority answers are wrong"),
        "same_wrong_answer": Column("share", "Those on which it is the same wrong answer"),
    },
)
SIMILARITY_MODELS = Table(
    "similarity_models",
    "Each model's agreement with the others",
    {
        **MODEL,
        **FAMILY,
        **ACCURACY,
        "mean_agreement": Column("share", "Mean agreement with the other models"),
        "nearest": Column("text", "The model that it agrees with most"),
        "half": Column("text", "stronger or weaker, by accuracy"),
        "cluster_order": Column("count", "Place in an order that puts like models side by side"),
    },
)
SIMILARITY_GROUPS = Table(
    "similarity_groups",
    "Mean agreement within and between groups of models",
    {
        "group": Column(
            "text",
            "all, within families, between families, stronger half, weaker half or between halves",
        ),
        "n_pairs": Column("count", "Pairs of models"),
        **_AGREEMENT,
        "agreement_held_out": Column("share", "Agreement with halves chosen on other questions"),
    },
)
SIMILARITY_SUMMARY = Table(
    "similarity_summary",
    "Agreement between models in one row",
    {
        "n_pairs": Column("count", "Pairs of models"),
        "lowest": Column("share", "Lowest agreement"),
        "lower_quartile": Column("share", "Lower quartile"),
        "median": Column("share", "Median agreement"),
        "upper_quartile": Column("share", "Upper quartile"),
        "highest": Column("share", "Highest agreement"),
        "closest_a": Column("text", "One of the two models that agree most"),
        "closest_b": Column("text", "The other"),
        "accuracy_correlation": Column("number", "Correlation of accuracy with mean agreement"),
        "accuracy_correlation_expected": Column(
            "number", "That correlation if errors were independent and at random"
        ),
    },
)

_LETTERS = {
    **N_QUESTIONS,
    "share": Column("share", "Share of answers on this letter, as shown"),
    "key_share": Column("share", "Share of keys on this letter, as shown"),
    "bias": Column("points", "The first minus the second"),
}
OPTION_BIAS = Table(
    "option_bias",
    "Letters chosen against letters keyed",
    {
        **MODEL,
        "option": Column("text", "Letter"),
        **_LETTERS,
        "confounded": Column("flag", "Plain error can give this gap: options were not shuffled"),
    },
)
POSITION_BIAS = Table(
    "position_bias",
    "Preference for a position, with options shuffled",
    {
        **MODEL,
        "option": Column("text", "Letter of the position"),
        **_LETTERS,
        **POINTS_INTERVAL,
        **TEST,
    },
)

ENSEMBLE = Table(
    "ensemble",
    "Votes among models",
    {
        "ensemble": Column("text", "Name: top5 is the published method's"),
        "kind": Column(
            "text", "in sample (members chosen on the scoring questions), held out or ceiling"
        ),
        "k": Column("count", "Members"),
        "members": Column("text", "The members; if held out, those chosen most often"),
        **N_QUESTIONS,
        **ACCURACY,
        **SHARE_INTERVAL,
        **estimate("gain", Column("points", "Gain over the held-out best single model")),
        **TEST,
    },
)

ANALYSES = (
    Analysis("stability", "Stability across runs", (STABILITY, CONFIDENCE)),
    Analysis(
        "similarity",
        "Similarity between models",
        (SIMILARITY, SIMILARITY_MODELS, SIMILARITY_GROUPS, SIMILARITY_SUMMARY),
    ),
    Analysis("option_bias", "Letters chosen", (OPTION_BIAS,)),
    Analysis("position_bias", "Position bias", (POSITION_BIAS,)),
    Analysis("ensemble", "Ensembles", (ENSEMBLE,)),
)

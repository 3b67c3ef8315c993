"""Tables on groups of models and groups of questions."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.columns import (
    ACCURACY,
    FAMILY,
    N_MODELS,
    N_QUESTIONS,
    POINTS_INTERVAL,
    SHARE_INTERVAL,
    TEST,
)
from examinee.statistics.catalog.estimates import MODEL, PAIR, YEAR

_MEMBERS = {
    **N_MODELS,
    "accuracy": Column("share", "Mean of the models' accuracies"),
    "lowest": Column("share", "Accuracy of the weakest"),
    "highest": Column("share", "Accuracy of the strongest"),
    "best_model": Column("text", "The strongest"),
}
_PAIRED = {
    "n_questions": Column("count", "Questions in the comparison"),
    "accuracy_a": Column("share", "Accuracy of the first on them"),
    "accuracy_b": Column("share", "Accuracy of the second on them"),
    "difference": Column("points", "The first minus the second"),
    **POINTS_INTERVAL,
    **TEST,
}
_LEVEL = {
    "column": Column("text", "What the questions are grouped by"),
    "level": Column("text", "The group"),
}
_GROUP_TESTS = {
    "n_levels": Column("count", "Groups"),
    **N_QUESTIONS,
    "effect": Column(
        "text", "difficulty (some groups are harder) or interaction (they suit different models)"
    ),
    **TEST,
}

YEAR_LEADERS = Table(
    "year_leaders",
    "The highest score in each year",
    {
        **YEAR,
        "model": Column("text", "The leader; models that tie have a row each"),
        **N_QUESTIONS,
        **ACCURACY,
        "tied": Column("flag", "Whether the lead is shared"),
        "lead": Column("points", "Margin over the next model, which is not tested"),
        "mean_accuracy": Column("share", "Mean of all models' accuracies in the year"),
    },
)
FAMILIES = Table("families", "Accuracy by family", {**FAMILY, **_MEMBERS})
FAMILY_BY_YEAR = Table(
    "family_by_year",
    "Accuracy by family and year",
    {**FAMILY, **YEAR, **_MEMBERS, "complete": Column("flag", "Whether every member sat the year")},
)
YEAR_TEST = Table(
    "year_test", "Whether years differ, and whether they do so by model", _GROUP_TESTS
)

WEIGHTS_GROUPS = Table(
    "open_weights_groups",
    "Open-weight and proprietary models",
    {"group": Column("text", "open or proprietary"), **_MEMBERS},
)
WEIGHTS = Table(
    "open_weights",
    "The mean of these open-weight models (a) against that of these proprietary ones (b)",
    _PAIRED,
)

ARMS = Table(
    "arms",
    "Arms of one model, pair by pair",
    {
        "arm_of": Column("text", "The model that both are arms of"),
        **PAIR,
        "input_a": Column("text", "What the first was shown"),
        "input_b": Column("text", "What the second was shown"),
        "differs_in": Column("text", "Settings that differ between the two"),
        **_PAIRED,
    },
)
ROUTES = Table(
    "routes",
    "Accuracy by input route",
    {
        "input": Column("text", "What the models were shown"),
        **_MEMBERS,
        "n_paired": Column("count", "Its models that also sat another route"),
        "confounded": Column("flag", "No model sat both this route and another"),
    },
)

SUBGROUPS = Table(
    "subgroups",
    "Accuracy by group of questions",
    {**_LEVEL, **MODEL, **N_QUESTIONS, **ACCURACY, **SHARE_INTERVAL},
)
SUBGROUP_LEVELS = Table(
    "subgroup_levels", "Groups of questions, over all models", {**_LEVEL, **N_QUESTIONS, **_MEMBERS}
)
SUBGROUP_TESTS = Table(
    "subgroup_tests",
    "Whether groups of questions differ, and whether they do so by model",
    {"column": _LEVEL["column"], **_GROUP_TESTS},
)
DIFFICULTY = Table(
    "difficulty",
    "Accuracy by how hard the other models found the question",
    {
        "level": Column(
            "text", "hard (the others scored under 50%), medium, or easy (80% or more)"
        ),
        **MODEL,
        **N_QUESTIONS,
        **ACCURACY,
        **SHARE_INTERVAL,
    },
)

CONTAMINATION = Table(
    "contamination",
    "Before and after each model's knowledge cut-off",
    {
        **MODEL,
        "knowledge_cutoff": Column("text", "End of its training data"),
        "n_before": Column("count", "Questions from before the cut-off"),
        "n_after": Column("count", "Questions from after it"),
        "accuracy_before": Column("share", "Its accuracy before"),
        "accuracy_after": Column("share", "Its accuracy after"),
        "n_others": Column("count", "Other models that it is held against"),
        "n_same_split": Column("count", "Those whose cut-off divides the years in the same way"),
        "others_before": Column("share", "Their accuracy before"),
        "others_after": Column("share", "Their accuracy after"),
        "excess": Column("points", "Its fall from before to after, beyond what theirs predicts"),
        **POINTS_INTERVAL,
        **TEST,
        "note": Column("text", "Why there is no test"),
    },
)

ANALYSES = (
    Analysis("trends", "Leaders and families", (YEAR_LEADERS, FAMILIES, FAMILY_BY_YEAR)),
    Analysis("year_test", "Model by year", (YEAR_TEST,)),
    Analysis("open_weights", "Open-weight against proprietary", (WEIGHTS_GROUPS, WEIGHTS)),
    Analysis("arms", "Arms", (ARMS,)),
    Analysis("routes", "Input routes", (ROUTES,)),
    Analysis("subgroups", "Subgroups", (SUBGROUPS, SUBGROUP_LEVELS, SUBGROUP_TESTS)),
    Analysis("difficulty", "Accuracy by difficulty", (DIFFICULTY,)),
    Analysis("contamination", "Contamination", (CONTAMINATION,)),
)

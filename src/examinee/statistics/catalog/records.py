"""Tables on who sat the exam, what came back and what it cost."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.columns import ACCURACY, FAMILY
from examinee.statistics.catalog.estimates import MODEL, YEAR

_DATES = {
    "first_query": Column("text", "Date of the first reply (UTC)"),
    "last_query": Column("text", "Date of the last reply (UTC)"),
}
_STATUSES = {
    "n_responses": Column("count", "Responses, scored or not"),
    "n_scored": Column("count", "Responses that were scored"),
    "n_answered": Column("count", "Replies that chose an option"),
    "n_unreadable": Column("count", "Replies with no readable choice, scored as wrong"),
    "n_refused": Column("count", "Refusals, scored as wrong"),
    "n_truncated": Column("count", "Replies cut off before a choice"),
    "n_failed": Column("count", "Calls that failed, never scored"),
    "n_not_scored": Column("count", "Failed calls, and replies cut off while still reasoning"),
    "n_reviewed": Column("count", "Replies that a person decided"),
    "no_answer_share": Column("share", "Scored responses that chose no option"),
}
_MISSING = {
    "n_missing_planned": Column("count", "Responses left out by skip_years"),
    "n_missing_unplanned": Column("count", "Other responses that are absent or not scored"),
}

STUDY = Table(
    "study",
    "The study in one row",
    {
        "title": Column("text", "Title"),
        "n_models": Column("count", "Models with a scored response"),
        "n_families": Column("count", "Families of those models"),
        "n_questions": Column("count", "Questions with a scored response"),
        "n_years": Column("count", "Years"),
        "fewest_questions": Column("count", "Questions in the smallest year"),
        "most_questions": Column("count", "Questions in the largest year"),
        "n_runs": Column("count", "Runs of the model with most"),
        "fewest_runs": Column("count", "Runs of the model with fewest"),
        "chance_accuracy": Column("share", "Accuracy of guessing at random"),
        "shuffled": Column("flag", "Whether options were shuffled"),
        **_STATUSES,
        **_MISSING,
        **_DATES,
        "cost_usd": Column("usd", "Cost of the replies whose cost is known"),
    },
)
MODELS = Table(
    "models",
    "The models",
    {
        **MODEL,
        **FAMILY,
        "input": Column("text", "What it was shown: text, image or ocr"),
        "open_weights": Column("flag", "Whether its weights are public"),
        "provider": Column("text", "Provider"),
        "id": Column("text", "The provider's name for it"),
        "arm_of": Column("text", "The model that it is one of several arms of"),
        "knowledge_cutoff": Column("text", "End of its training data"),
        "origin": Column("text", "Whether it was asked or imported"),
        **_DATES,
        "settings": Column("text", "Settings sent with its requests"),
        "n_runs": Column("count", "Runs"),
        "n_scored": _STATUSES["n_scored"],
    },
)
COMPLETENESS = Table(
    "completeness",
    "Responses by model and year",
    {
        **MODEL,
        **YEAR,
        "n_questions": Column("count", "Questions in the year"),
        "n_expected": Column("count", "Questions times the model's runs"),
        "n_responses": Column("count", "Scored responses"),
        **_MISSING,
        "share_scored": Column("share", "Scored responses over those expected"),
        "state": Column("text", "complete, partial, skipped (as planned) or missing"),
    },
)
STATUSES = Table(
    "statuses",
    "What became of each model's calls",
    {
        **MODEL,
        **_STATUSES,
        "accuracy_when_answered": Column("share", "Accuracy of the replies that chose an option"),
    },
)
SERVING = Table(
    "serving",
    "Versions and hosts that served each model",
    {
        **MODEL,
        "served_model": Column("text", "The version that the server named"),
        "host": Column("text", "The host that served it"),
        "n_responses": Column("count", "Replies"),
        "share": Column("share", "Share of the model's replies"),
        **_DATES,
        "ignored_settings": Column("text", "Settings that the model does not take"),
        "mixed": Column("flag", "Whether the model had several versions or hosts"),
    },
)
COST = Table(
    "cost",
    "Cost and speed against accuracy",
    {
        **MODEL,
        **ACCURACY,
        "n_costed": Column("count", "Responses whose cost is known"),
        "cost_usd": Column("usd", "Their total cost"),
        "cost_per_1000": Column("usd", "Cost of 1,000 responses"),
        "cost_per_1000_right": Column("usd", "Cost of 1,000 right answers"),
        "prompt_tokens": Column("number", "Mean tokens in a prompt"),
        "completion_tokens": Column("number", "Mean tokens in a reply"),
        "reasoning_tokens": Column("number", "Mean reasoning tokens in a reply"),
        "latency_s": Column("number", "Median seconds to a reply"),
        "latency_p90_s": Column("number", "Seconds within which 90% of replies came"),
        "cost_frontier": Column("flag", "No other model beats it on both cost and accuracy"),
        "latency_frontier": Column("flag", "No other model beats it on both speed and accuracy"),
    },
)

ANALYSES = (
    Analysis("records", "Models and completeness", (STUDY, MODELS, COMPLETENESS, STATUSES)),
    Analysis("serving", "Versions and hosts", (SERVING,)),
    Analysis("cost", "Cost and speed", (COST,)),
)

"""Tables on the questions and their key."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog.columns import ACCURACY, N_MODELS, N_QUESTIONS, QUESTION
from examinee.statistics.catalog.estimates import MODEL, YEAR

_KEY = {"key": Column("text", "The key")}
_FLAGGED = {
    **N_QUESTIONS,
    "n_flagged": Column("count", "Questions flagged for review"),
    "expected_wrong": Column("number", "Wrong keys that the audit's model expects"),
}

KEY_AUDIT = Table(
    "key_audit",
    "Keys to review, the most suspect first",
    {
        "rank": Column("count", "Place in the review list"),
        **QUESTION,
        **_KEY,
        "suggested": Column("text", "The likeliest other answer; empty if no model chose one"),
        "score": Column("share", "Chance, under the audit's model, that the key is wrong"),
        "flagged": Column("flag", "Whether it is worth a person's review"),
        **N_MODELS,
        "key_share": Column("share", "Answers on the key"),
        "suggested_share": Column("share", "Answers on the suggestion"),
        "strong_key_share": Column("share", "The stronger half's answers on the key"),
        "strong_suggested_share": Column("share", "The stronger half's answers on the suggestion"),
        "n_families": Column("count", "Families that mostly chose the suggestion"),
        "year_rate": Column(
            "share", "Rate of wrong keys estimated from the year's other questions"
        ),
    },
)
KEY_AUDIT_RANKING = Table(
    "key_audit_ranking",
    "How the models would fare if the flagged keys were changed",
    {
        **MODEL,
        **ACCURACY,
        "rank": Column("count", "Rank by accuracy"),
        "accuracy_if_changed": Column("share", "Accuracy with the suggestions as keys"),
        "change": Column("points", "The gain in accuracy"),
        "rank_if_changed": Column("count", "Rank with the suggestions as keys"),
        "accuracy_if_dropped": Column("share", "Accuracy without the flagged questions"),
        "rank_if_dropped": Column("count", "Rank without the flagged questions"),
    },
)
KEY_AUDIT_YEARS = Table("key_audit_years", "Suspect keys by year", {**YEAR, **_FLAGGED})
KEY_AUDIT_SUMMARY = Table(
    "key_audit_summary",
    "The key audit in one row",
    {
        **_FLAGGED,
        "n_ranks_changed": Column("count", "Models whose rank would change"),
        "largest_change": Column("points", "The largest change in a model's accuracy"),
        "leader_changes": Column("flag", "Whether the first place would change"),
    },
)

ITEMS = Table(
    "items",
    "Classical item analysis",
    {
        **QUESTION,
        **_KEY,
        **N_MODELS,
        "accuracy": Column("share", "Mean of the models' scores: the difficulty index"),
        "discrimination": Column("number", "Correlation with the score on the other questions"),
        "top_distractor": Column("text", "The wrong option chosen most"),
        "top_distractor_share": Column("share", "Answers that include it"),
        "n_weak_distractors": Column("count", "Wrong options in under 5% of answers"),
    },
)
DISTRACTORS = Table(
    "distractors",
    "How each option of each question drew answers",
    {
        **QUESTION,
        "option": Column("text", "Letter, in the exam's own order"),
        "is_key": Column("flag", "Whether the key includes it"),
        "share": Column("share", "Answers that include it"),
        "discrimination": Column("number", "Correlation of choosing it with the other questions"),
    },
)
RELIABILITY = Table(
    "reliability",
    "How reliably the exam separates these models",
    {
        "year": Column("text", "Year; empty for the whole exam"),
        **N_MODELS,
        "n_questions": Column("count", "Questions that all those models sat"),
        "alpha": Column("number", "Cronbach's alpha"),
        "sem": Column("points", "Standard error of measurement"),
        "n_all_right": Column("count", "Questions that every answer got right"),
        "n_all_wrong": Column("count", "Questions that every answer got wrong"),
        "n_negative": Column("count", "Questions on which weaker models did better"),
    },
)

ANALYSES = (
    Analysis(
        "key_audit",
        "Key audit",
        (KEY_AUDIT, KEY_AUDIT_RANKING, KEY_AUDIT_YEARS, KEY_AUDIT_SUMMARY),
    ),
    Analysis("items", "Item analysis", (ITEMS, DISTRACTORS, RELIABILITY)),
)

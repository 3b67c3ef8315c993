"""Tables on how well models score and whether they differ."""

from examinee.files.published import Column, Table
from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog import fits
from examinee.statistics.catalog.estimates import MODEL, PAIR, YEAR, interval

_SCORE = {
    "n_questions": Column("count", "Questions with a scored response"),
    "n_responses": Column("count", "Scored responses"),
    "n_correct": Column("count", "Right responses"),
    "accuracy": Column("share", "Share of responses that are right"),
    **interval("share", "95% interval, with the question as the unit"),
}

DESIGN = Table(
    "design",
    "The study in numbers",
    {
        "n_models": Column("count", "Models with a scored response"),
        "n_questions": Column("count", "Questions with a scored response"),
        "n_years": Column("count", "Years"),
        "n_responses": Column("count", "Scored responses"),
        "min_runs": Column("count", "Fewest scored runs of a model on a question that it sat"),
        "max_runs": Column("count", "Most scored runs of a model on a question"),
        "complete": Column("flag", "Whether every model sat every question"),
        "accuracy": Column("share", "Share of all responses that are right"),
        "chance": Column("share", "Expected accuracy of random guessing"),
        "n_above_chance": Column("count", "Models shown to beat random guessing"),
        "seed": Column("count", "Seed of the resampling methods"),
    },
)

ACCURACY = Table(
    "accuracy",
    "Accuracy",
    {
        **MODEL,
        **_SCORE,
        **interval("share", "Wilson interval that takes each response as independent", "_wald"),
        "n_effective": Column("number", "Independent responses that would be as informative"),
        "majority_accuracy": Column("share", "Share of questions with over half the runs right"),
        **interval("share", "95% interval of majority accuracy", prefix="majority_"),
        "p_all_same": Column(
            "share",
            "Share of repeated questions on which every run chose the same option; "
            "empty with one run",
        ),
        "chance": Column("share", "Expected accuracy of random guessing on these questions"),
        "p_chance": Column("p", "One-sided test against guessing, Holm-corrected over models"),
        "above_chance": Column("flag", "Whether the model is shown to beat guessing"),
    },
)

ACCURACY_BY_YEAR = Table("accuracy_by_year", "Accuracy by year", {**MODEL, **YEAR, **_SCORE})

COMPARISONS = Table(
    "comparisons",
    "Paired comparisons",
    {
        **PAIR,
        "n_questions": Column("count", "Questions that both models sat"),
        "n_a_better": Column("count", "Questions on which the first model did better"),
        "n_b_better": Column("count", "Questions on which the second model did better"),
        "difference": Column("points", "Mean difference in accuracy on those questions, a - b"),
        **interval("points", "95% interval, uncorrected; it excludes 0 when p is below 0.05"),
        "p": Column("p", "Exact two-sided sign-flip test, uncorrected"),
        "p_adjusted": Column("p", "Corrected over all pairs by step-down max-T"),
        "p_adjusted_reference": Column(
            "p", "Corrected by Holm over the pairs with the reference; empty for other pairs"
        ),
        "family": Column(
            "text",
            "The family behind the verdict: `reference` for a pair with a reference that the "
            "study named, otherwise `all pairs`",
        ),
        "p_primary": Column("p", "The corrected p in that family"),
        "significant": Column("flag", "The verdict: whether p_primary is below 0.05"),
        "significant_all_pairs": Column("flag", "Whether p_adjusted is below 0.05"),
    },
)

COMPARISON_SUMMARY = Table(
    "comparison_summary",
    "The primary family of comparisons",
    {
        "reference": Column("text", "The reference model"),
        "reference_named": Column("flag", "Whether the study named it, or it just scored best"),
        "family": Column("text", "The primary family: `reference` or `all pairs`"),
        "correction": Column("text", "Its correction: `Holm` or `step-down max-T`"),
        "n_comparisons": Column("count", "Comparisons in the primary family"),
        "n_significant": Column("count", "Those that are significant"),
        "n_pairs": Column("count", "Pairs of models that share a question"),
        "n_significant_pairs": Column("count", "Those significant when corrected over all pairs"),
        "p_omnibus": Column("p", "Sign-flip test that all models are equally accurate"),
        "models_differ": Column("flag", "Whether p_omnibus is below 0.05"),
        "n_resamples": Column("count", "Random sign flips behind max-T and the omnibus test"),
        "alpha": Column("number", "The significance level"),
    },
)

RANKS = Table(
    "ranks",
    "Ranks and tiers",
    {
        **MODEL,
        "rank": Column("count", "Rank by adjusted accuracy; equal models share one"),
        "rank_low": Column("count", "Best rank that the data allow, at 95% for all models at once"),
        "rank_high": Column("count", "Worst rank that the data allow"),
        "tier": Column("count", "No two models in a tier differ when corrected over all pairs"),
        "tier_size": Column("count", "Models in that tier"),
        "adjusted_accuracy": Column(
            "share", "Mean score a question, allowing for the difficulty of those it did not sit"
        ),
        "sat_all": Column("flag", "Whether it sat every question, so that nothing is adjusted"),
        "n_better": Column("count", "Models shown to be better"),
        "n_worse": Column("count", "Models shown to be worse"),
        "could_be_best": Column("flag", "Whether no model is shown to be better"),
    },
)

_DETECTABLE = {
    "detectable": Column(
        "points", "Difference that one planned comparison of a typical pair finds 80% of the time"
    ),
    "detectable_corrected": Column("points", "The same, corrected over the primary family"),
}

PLANNING = Table(
    "planning",
    "What a larger study could detect",
    {
        "scenario": Column("text", "`this study`, or what is changed"),
        "n_questions": Column("count", "Questions that a typical pair shares"),
        "runs": Column("count", "Runs of each question"),
        "relative_calls": Column("number", "Calls needed, as a multiple of this study's"),
        **_DETECTABLE,
    },
)

PLANNING_SUMMARY = Table(
    "planning_summary",
    "What this study could detect",
    {
        "power": Column("share", "The chance of detection that is planned for"),
        **_DETECTABLE,
        "detectable_double_questions": Column("points", "`detectable` with twice the questions"),
        "detectable_double_runs": Column("points", "With twice the runs; empty with one run"),
        "run_noise_share": Column(
            "share", "Share of a difference's variance that runs could remove; empty with one run"
        ),
        "advice": Column("text", "A sentence on whether more questions or more runs would help"),
    },
)

PLANNING_TARGETS = Table(
    "planning_targets",
    "Questions needed to detect a difference",
    {
        "difference": Column("points", "A true difference in accuracy"),
        "n_questions": Column("count", "Questions for 80% power in one planned comparison"),
        "n_questions_corrected": Column("count", "The same, corrected over the primary family"),
    },
)

_PUBLISHED_FAMILY = {
    "published_family": Column(
        "text", "The published method's family: `reference` (Holm) or `all pairs` (Tukey)"
    ),
    "family": Column("text", "The family of the primary test that it is held against"),
}

VERDICTS = Table(
    "verdicts",
    "The published method's verdicts beside the primary test's",
    {
        **_PUBLISHED_FAMILY,
        **PAIR,
        "difference": Column("points", "Paired difference in accuracy, a - b"),
        "p_adjusted": Column("p", "Corrected p of the sign-flip test"),
        "significant": Column("flag", "The primary test's verdict"),
        "p_adjusted_wald": Column("p", "Corrected p of the published Wald contrast"),
        "significant_wald": Column("flag", "The published method's verdict"),
        "changed": Column("flag", "Whether the two verdicts differ"),
    },
)

VERDICT_SUMMARY = Table(
    "verdict_summary",
    "How many verdicts change",
    {
        **_PUBLISHED_FAMILY,
        "n_comparisons": Column("count", "Pairs that both methods tested"),
        "n_significant": Column("count", "Significant by the primary test"),
        "n_significant_wald": Column("count", "Significant by the published method"),
        "n_changed": Column("count", "Verdicts that differ"),
        "n_lost": Column("count", "Significant by the published method alone"),
        "n_gained": Column("count", "Significant by the primary test alone"),
    },
)

ANALYSES: tuple[Analysis, ...] = (
    Analysis("accuracy", "Accuracy", (DESIGN, ACCURACY, ACCURACY_BY_YEAR)),
    Analysis("comparisons", "Paired comparisons", (COMPARISONS, COMPARISON_SUMMARY)),
    Analysis("ranks", "Ranks and tiers", (RANKS,), needs=("comparisons",)),
    Analysis(
        "planning",
        "Planning",
        (PLANNING, PLANNING_SUMMARY, PLANNING_TARGETS),
        needs=("comparison_summary",),
    ),
    *fits.ANALYSES,
    Analysis(
        "verdicts",
        "Verdicts of the published method",
        (VERDICTS, VERDICT_SUMMARY),
        needs=("comparisons", "glmm_pairs"),
        uses=("glmm_reference",),
    ),
)

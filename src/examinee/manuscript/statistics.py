"""Methods: the statistics. A method is described only if its table has rows."""

from collections.abc import Iterator

from examinee.manuscript.blocks import Paragraph, ask
from examinee.manuscript.facts import Facts
from examinee.manuscript.references import References
from examinee.report.numbers import count
from examinee.report.words import counted, listed, year_noun

# By table.
_FURTHER = {
    "year_test": "Resampling tests over questions asked whether the {year}s differed in "
    "difficulty{suited}.",
    "similarity": "The similarity of two models was the share of questions on which they gave the "
    "same {answer}.",
    "option_bias": "Option bias was the share of a model's answers on a letter, minus the share of "
    "keys on that letter.",
    "position_bias": "With options shuffled, a preference for a position was tested by the same "
    "contrast, paired by question.",
    "ensemble": "Ensembles took a plurality vote among the most accurate models. Because choosing "
    "members on the questions that score them is optimistic, they were also chosen on other "
    "questions.",
    "key_audit": "A latent-answer model, fitted to the responses alone, ranked the keys by their "
    "chance of being wrong. It changed no key.",
    "items": "Each question's difficulty was its share of right answers.",
    "reliability": "The exam's reliability was summarised by Cronbach's α, with the models as "
    "candidates.",
    "subgroups": "Accuracy was broken down by groups of questions.",
    "subgroup_tests": "Resampling tests over questions asked whether those groups differed.",
    "difficulty": "For each model, questions were graded as hard, medium or easy by how the other "
    "models scored.",
    "arms": "Configurations of one model were compared by the paired test.",
    "open_weights": "The mean scores of the open-weight and proprietary models were compared "
    "question by question, which speaks for these models alone.",
    "contamination": "As a check on contamination, a model's accuracy before and after its "
    "knowledge cut-off was held against that of any other models on the same questions.",
    "humans": "A score test, paired by question, compared accuracy with that of human candidates.",
}
_TESTED = ("year_test", "position_bias", "subgroup_tests", "arms", "contamination", "humans")


def paragraphs(facts: Facts, references: References) -> Iterator[Paragraph]:
    for part in (_accuracy, _comparisons, _mixed_model, _rasch, _further):
        yield Paragraph(part(facts, references))


def _accuracy(facts: Facts, references: References) -> Iterator[str]:
    cite, repeated = references.cite, facts.totals.n_runs > 1
    yield "Accuracy was the share of scored responses that were right."
    if repeated:
        yield (
            "Runs on one question are not independent, so the question was the unit of analysis: "
            f"95% confidence intervals (CIs) are Wilson intervals {cite('wilson')} on the "
            "effective sample size that the variance between questions implies."
        )
        yield "Majority accuracy counted a question as right if more than half of its runs were."
    else:
        yield f"Its 95% confidence intervals (CIs) are Wilson intervals {cite('wilson')}."
    several = facts.totals.n_models > 1
    corrected = f", with Holm's correction {cite('holm')} over the models" if several else ""
    yield f"A one-sided test compared accuracy with random guessing{corrected}."
    if facts.has("stability"):
        yield (
            "Stability was measured by the share of questions on which every run chose the same "
            f"option, the chance that two runs agreed, and Fleiss's κ {cite('fleiss')}."
        )


def _comparisons(facts: Facts, references: References) -> Iterator[str]:
    if not (facts.has("comparisons") and (summary := facts.tables.one("comparison_summary"))):
        return
    cite = references.cite
    yield (
        "The primary comparison of two models was an exact, two-sided sign-flip test of their "
        "differences in score on the questions that both sat, at a significance level of "
        f"{summary.alpha:g}. The difference has an uncorrected score interval {cite('tango')} on "
        "the effective number of questions."
    )
    (design,) = facts.tables.rows("design")
    if design.min_runs < design.max_runs:
        yield (
            "Where two models had unequal numbers of runs the test is not exact, and its variance "
            "was raised to keep it cautious."
        )
    if summary.n_pairs == 1:
        return
    if summary.family == "reference":
        yield (
            f"{summary.reference} was named as the reference, and Holm's method {cite('holm')} "
            f"corrected the {counted(summary.n_comparisons, 'comparison')} with it."
        )
        yield ask("confirm that the reference was chosen before the results were seen.")
    else:
        named = facts.study.analysis.reference
        why = f"{named} could not be the reference" if named else "No reference model was planned"
        yield f"{why}; {summary.reference}, the most accurate, serves as one for display."
    yield (
        f"Comparisons among all {count(summary.n_pairs)} pairs, and the tiers drawn from them, "
        f"were corrected by the step-down max-T method {cite('westfall')} with "
        f"{count(summary.n_resamples)} random sign flips (seed {design.seed}). Sign flips of whole "
        "questions also tested whether all the models were equally accurate."
    )


def _mixed_model(facts: Facts, references: References) -> Iterator[str]:
    if not (fit := facts.tables.one("glmm_test")):
        return
    cite = references.cite
    terms = f"model and {year_noun(facts.tables)}" if "year" in fit.formula else "model"
    yield (
        f"Following Singh et al. {cite('singh')}, we also fitted a mixed-effects logistic "
        f"regression with fixed effects of {terms} and a random intercept for each question, by "
        f"the Laplace approximation {cite('lme4')}."
    )
    if fit.singular:
        yield "The variance between questions was estimated as zero."
    yield (
        f"It gave each model's adjusted probability of a right answer {cite('emmeans')}, and odds "
        "ratios against the reference (Holm-corrected p, Bonferroni intervals) and between all "
        "pairs (Tukey). The published method uses Wald standard errors and a likelihood-ratio "
        "test, which take responses as independent given the question. Beside it we report "
        f"calibrated figures, from a sandwich covariance clustered by question {cite('liang')}; "
        "a contrast takes the larger of its two standard errors. "
        "Verdicts on differences come from the primary test alone."
    )


def _rasch(facts: Facts, references: References) -> Iterator[str]:
    if not (fit := facts.tables.one("rasch_fit")):
        return
    cite = references.cite
    person = "each run of each model" if facts.totals.n_runs > 1 else "each model"
    yield (
        f"A Rasch model {cite('rasch')} was fitted by marginal maximum likelihood {cite('mirt')}, "
        f"with {person} as a person and each question as an item."
    )
    if fit.n_excluded:
        yield f"It excluded {counted(fit.n_excluded, 'question')} whose responses were all alike."
    if fit.method == "transposed":
        yield "The model is symmetric, and was fitted to the transposed matrix for stability."
    else:
        mean = ", averaged over each model's runs" * (facts.totals.n_runs > 1)
        yield f"Abilities are expected a posteriori scores{mean}."
    if facts.has("concordance"):
        yield "Abilities were correlated with the adjusted probabilities (Pearson and Spearman)."


def _further(facts: Facts, references: References) -> Iterator[str]:
    answer = "majority answer" if facts.totals.n_runs > 1 else "answer"
    by_model = facts.tables.rows("year_test", effect="interaction")
    suited = ", or in the gaps between models" if by_model else ""
    for table, sentence in _FURTHER.items():
        if facts.has(table):
            yield sentence.format(year=year_noun(facts.tables), answer=answer, suited=suited)
    if facts.has("marks") and (scheme := facts.study.analysis.marking):
        yield (
            f"The exam's own scheme gave {scheme.right:g} for a right answer, {scheme.wrong:g} "
            f"for a wrong one and {scheme.unanswered:g} for none."
        ).replace(" -", " −")
    if any(row.pass_chance is not None for row in facts.tables.rows("marks")):
        yield "The chance of passing was estimated by simulating papers of like questions."
    if any(map(facts.has, _TESTED)):
        yield (
            "Tests in these further analyses are exploratory, and are Holm-corrected "
            f"{references.cite('holm')} within each analysis."
        )
    if facts.has("planning_summary"):
        yield "The smallest detectable difference was calculated for 80% power."


def software(facts: Facts, references: References) -> Iterator[str]:
    cite, versions = references.cite, facts.versions
    yield (
        f"The analysis was run with Examinee {versions['examinee']}, a workflow for Snakemake "
        f"{versions['snakemake']} {cite('snakemake')}, in Python {versions['Python']} (NumPy "
        f"{versions['numpy']}, pandas {versions['pandas']}, SciPy {versions['scipy']})."
    )
    packages = ["lme4", "emmeans"] * facts.has("glmm_test") + ["mirt"] * facts.has("rasch_fit")
    if packages:
        language = f"R {versions['R']} {cite('R')}"
        named = listed(f"{name} {versions[name]} {cite(name)}" for name in packages)
        yield f"Statistical models were fitted in {language} with {named}."
    yield f"The MI-CLEAR-LLM checklist {cite('mi-clear')} is given as a supplement."

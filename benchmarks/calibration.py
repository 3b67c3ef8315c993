"""Size, coverage, power and width of each default test and interval, beside the published ones.

Prints the tables of docs/calibration.md in about ten minutes of CPU, and fails if a default method
misses its bound by more than two Monte Carlo standard errors. An argument multiplies the exams.
"""

import sys
from functools import cache

from examinee.workflow.tools import use_tool
from support.calibration import (
    CLOSE,
    EQUAL,
    GUESSING,
    SPREAD,
    UNEVEN,
    accuracy_trial,
    glmm_trial,
    paired_trial,
    rasch_trial,
    repeat,
)

QUESTIONS = (30, 121, 1000)
MOST_FALSE, LEAST_COVERAGE = 0.06, 0.93
# Each is a trial, a design, and the number of exams at each length.
RUNS = {
    "equal": (paired_trial, EQUAL, (500, 500, 200)),
    "uneven": (paired_trial, UNEVEN, (200, 200, 100)),
    "spread": (paired_trial, SPREAD, (100, 100, 40)),
    "close": (paired_trial, CLOSE, (50, 50, 10)),
    "guessing": (accuracy_trial, GUESSING, (300, 300, 300)),
    "accuracy": (accuracy_trial, SPREAD, (100, 100, 100)),
    "glmm equal": (glmm_trial, EQUAL, (150, 120, 60)),
    "glmm spread": (glmm_trial, SPREAD, (80, 80, 40)),
    "rasch": (rasch_trial, SPREAD, (25, 25, 60)),
}
# Each row is a label, a run and an outcome. A label that starts with * is no default method.
FALSE_POSITIVES = (
    ("Sign-flip, one pair", "equal", "pair_false"),
    ("Sign-flip, one pair, uneven", "uneven", "pair_false"),
    ("*Published: Wald, one pair*", "glmm equal", "pair_wald_false"),
    ("Holm against the reference", "equal", "reference_any_false"),
    ("Holm against the reference, uneven", "uneven", "reference_any_false"),
    ("Clustered GLMM, Holm", "glmm equal", "reference_any_false"),
    ("*Published: Wald, Holm*", "glmm equal", "reference_wald_any_false"),
    ("Max-T over all pairs", "equal", "all_pairs_any_false"),
    ("Max-T over all pairs, uneven", "uneven", "all_pairs_any_false"),
    ("Max-T over all pairs, ties among unequal models", "spread", "all_pairs_any_false"),
    ("Clustered GLMM, Tukey", "glmm equal", "pairs_any_false"),
    ("*Published: Wald, Tukey*", "glmm equal", "pairs_wald_any_false"),
    ("Omnibus", "equal", "omnibus"),
    ("Omnibus, uneven", "uneven", "omnibus"),
    ("*Published: likelihood ratio*", "glmm equal", "lrt"),
    ("Better than guessing, Holm", "guessing", "any_above_chance"),
)
POWER = (
    ("Sign-flip, one pair", "spread", "pair_power"),
    ("*Published: Wald, one pair*", "glmm spread", "pair_wald_power"),
    ("Holm against the reference", "spread", "reference_power"),
    ("Clustered GLMM, Holm", "glmm spread", "reference_power"),
    ("*Published: Wald, Holm*", "glmm spread", "reference_wald_power"),
    ("Max-T over all pairs", "spread", "all_pairs_power"),
    ("Clustered GLMM, Tukey", "glmm spread", "pairs_power"),
    ("*Published: Wald, Tukey*", "glmm spread", "pairs_wald_power"),
    ("Omnibus", "close", "omnibus"),
)
COVERAGE = (
    ("Accuracy", "accuracy", "accuracy_covers"),
    ("*Wilson on all responses*", "accuracy", "accuracy_wald_covers"),
    ("Accuracy in one year", "accuracy", "year_covers"),
    ("Majority accuracy", "accuracy", "majority_covers"),
    ("Paired difference", "spread", "difference_covers"),
    ("Paired difference, uneven", "uneven", "difference_covers"),
    ("All ranks at once", "spread", "ranks_all_cover"),
    ("All ranks at once, equal models", "equal", "ranks_all_cover"),
    ("Adjusted probability", "glmm spread", "mean_covers"),
    ("*Published: adjusted probability*", "glmm spread", "mean_wald_covers"),
    ("All log-odds against the reference", "glmm spread", "reference_all_cover"),
    ("*Published: against the reference*", "glmm spread", "reference_wald_all_cover"),
    ("All pairs' log-odds", "glmm spread", "pairs_all_cover"),
    ("*Published: all pairs*", "glmm spread", "pairs_wald_all_cover"),
    ("Rasch ability", "rasch", "theta_covers"),
    ("Rasch ability, against the planted one", "rasch", "planted_covers"),
)


@cache
def outcomes(run: str, n_questions: int):
    trial, design, exams = RUNS[run]
    times = exams[QUESTIONS.index(n_questions)] * float(sys.argv[1] if sys.argv[1:] else 1)
    table = repeat(trial, design, n_questions, max(round(times), 2))
    unfitted = table.isna().all(axis=1).sum()
    print(f"{run}, {n_questions}: {len(table)} exams, {unfitted} with no fit", file=sys.stderr)
    return table


def show(title: str, rows, low: float = 0, high: float = 1) -> list[str]:
    """Print a table, and return the default methods that fall outside the bounds."""
    print(f"\n| {title} |", " | ".join(f"{n:,} questions" for n in QUESTIONS), "|")
    print("| --- " * (1 + len(QUESTIONS)) + "|")
    missed = []
    for label, run, outcome in rows:
        cells = []
        for n_questions in QUESTIONS:
            table = outcomes(run, n_questions)
            share, error = table[outcome].mean(), table[outcome].sem()
            cells.append(f"{100 * share:.1f} ± {100 * error:.1f}")
            if rows is COVERAGE:
                width = outcome.removesuffix("_covers").removesuffix("_all_cover") + "_width"
                cells[-1] += f" ({table[width].mean():.3g})"
            if not label.startswith("*") and not low - 2 * error <= share <= high + 2 * error:
                missed.append(f"{label} at {n_questions} questions")
        print(f"| {label} |", " | ".join(cells), "|", flush=True)
    return missed


def main() -> None:
    use_tool("r")
    missed = show("False positives, %", FALSE_POSITIVES, high=MOST_FALSE)
    missed += show("Power, %", POWER)
    missed += show("Coverage, % (width)", COVERAGE, low=LEAST_COVERAGE)
    design_effect = outcomes("glmm spread", 121)["design_effect"].mean()
    print(f"\nDesign effect of the simulated runs: {design_effect:.2f}")
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()

"""False positives, coverage, power and width of the analyses beyond the comparison of models.

`python benchmarks/planted_effects.py [SCENARIO...]` prints the rows of docs/planted-effects.md.
"""

import sys

import pandas as pd

from support import planted

# Studies without the effect, and with it, by number of questions.
TRIALS = {30: (400, 60), 121: (400, 60), 1000: (200, 20)}
# These are quick and have few tests to a study, so they get more studies without the effect.
MORE_TRIALS = dict.fromkeys(("open_weights", "humans", "ensemble"), 1000)
SCENARIOS = {each.__name__: each for each in (*planted.WITH_EFFECT, planted.descriptions)}
HEADINGS = ("Check", "Questions", "False positives", "Family-wise", "Coverage", "Width", "Power")


def percent(share: float) -> str:
    return "" if pd.isna(share) else f"{100 * share:.1f}"


def measure(name: str) -> None:
    scenario = SCENARIOS[name]
    for size, (n_without, n_with) in TRIALS.items():
        quiet = planted.summary(
            planted.trials(scenario, size, False, MORE_TRIALS.get(name, n_without))
        )
        power = pd.Series(dtype=float)
        if scenario in planted.WITH_EFFECT:
            power = planted.summary(planted.trials(scenario, size, True, n_with))["found"]
        for check, row in quiet.iterrows():
            figures = [*row[["rejected", "family_wise", "covered", "width"]], power.get(check)]
            print(
                "|", " | ".join([str(check), f"{size:,}", *map(percent, figures)]), "|", flush=True
            )


if __name__ == "__main__":
    print("|", " | ".join(HEADINGS), "|\n|", " --- |" * len(HEADINGS))
    for name in sys.argv[1:] or SCENARIOS:
        measure(name)

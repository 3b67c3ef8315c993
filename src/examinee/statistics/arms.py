"""One model under different routes, prompts or settings."""

from itertools import combinations

import pandas as pd

from examinee.config.study import Study
from examinee.statistics import roster
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.contrasts import corrected, paired
from examinee.statistics.signflip import unseen_variance
from examinee.statistics.sittings import Sittings

SETTINGS = (
    "provider",
    "id",
    "temperature",
    "reasoning_effort",
    "max_tokens",
    "hosts",
    "extra_body",
)


def analyse(sittings: Sittings) -> Results:
    route = roster.routes(sittings)
    # The config's order fixes the sign of a difference before any result is seen.
    named = dict.fromkeys([*sittings.study.models, *sorted(sittings.models)])
    listed = [name for name in named if name in sittings.models]
    rows = [
        {
            "arm_of": label,
            "model_a": a,
            "model_b": b,
            "input_a": route[a],
            "input_b": route[b],
            "differs_in": _differences(sittings.study, route, a, b),
            **_compare(sittings, [sittings.models.index(a), sittings.models.index(b)]),
        }
        for label, arms in roster.arm_groups(sittings).items()
        for a, b in combinations([name for name in listed if name in arms], 2)
    ]
    if not (rows := [row for row in rows if row["n_questions"]]):
        raise Unsupported(
            "No model sat the same questions in two arms. Arms are entries with the same provider "
            "and id, or the same arm_of."
        )
    return {"arms": corrected(pd.DataFrame(rows), "pair of arms")}


def _compare(sittings: Sittings, pair: list[int]) -> dict[str, float]:
    first, second = sittings.score[pair]
    return paired(first, second, unseen_variance(sittings.n_right[pair], sittings.n_runs[pair]))


def _differences(study: Study, route: dict[str, str], a: str, b: str) -> str:
    def settings(name: str) -> dict[str, object]:
        model = roster.entry(study, name)
        chosen = {setting: getattr(model, setting) for setting in SETTINGS}
        return {"input": route[name], "prompt": model.prompt or study.prompt, **chosen}

    first, second = settings(a), settings(b)
    return ", ".join(setting for setting in first if first[setting] != second[setting])

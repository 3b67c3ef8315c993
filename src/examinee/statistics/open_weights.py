"""The study's open-weight models against its proprietary ones."""

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.contrasts import corrected, paired
from examinee.statistics.sittings import Sittings

GROUPS = {True: "open", False: "proprietary", None: ""}


def analyse(sittings: Sittings) -> Results:
    entries = [roster.entry(sittings.study, name) for name in sittings.models]
    group = np.array([GROUPS[model.open_weights] for model in entries])
    if not {"open", "proprietary"} <= set(group):
        raise Unsupported(
            "This needs a model with open_weights: true and one with open_weights: false."
        )
    # A mean is NaN where a member is missing, so no group's make-up changes between questions.
    row = paired(*(sittings.score[group == name].mean(axis=0) for name in ("open", "proprietary")))
    unmarked = ", ".join(np.array(sittings.models)[group == ""])
    return {
        "open_weights_groups": roster.summarise(
            sittings.models, roster.accuracies(sittings), group, "group"
        ),
        "open_weights": corrected(pd.DataFrame([row]), "comparison")
        if row["n_questions"]
        else Unsupported("No question was sat by all the open-weight and proprietary models."),
        NOTE: f"Left out, since open_weights is not set: {unmarked}." if unmarked else "",
    }

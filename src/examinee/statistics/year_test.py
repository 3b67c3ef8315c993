"""Whether some years are harder, and whether some suit particular models."""

import pandas as pd

from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.contrasts import corrected
from examinee.statistics.interaction import GroupTests
from examinee.statistics.sittings import Sittings


def analyse(sittings: Sittings) -> Results:
    if not 1 < len(sittings.years) < len(sittings.questions):
        raise Unsupported("This needs at least two years, and a year with several questions.")
    table = pd.DataFrame(GroupTests(sittings).rows("year", sittings.questions["year"]))
    if table["p"].isna().any():
        raise Unsupported("No model sat more than one year.")
    return {"year_test": corrected(table, "effect of year")}

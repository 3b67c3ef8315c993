from examinee.statistics.analysis import Unsupported
from examinee.statistics.sittings import Sittings


def analyse(sittings: Sittings) -> dict:
    raise Unsupported("This analysis is not written yet.")

"""Tables on what was collected, how models answer and how questions behave."""

from examinee.statistics.analysis import Analysis
from examinee.statistics.catalog import answers, groups, items, records, standards

ANALYSES: tuple[Analysis, ...] = (
    *records.ANALYSES,
    *answers.ANALYSES,
    *items.ANALYSES,
    *groups.ANALYSES,
    *standards.ANALYSES,
)

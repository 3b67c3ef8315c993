"""Tables on how models answer and how questions behave."""

from examinee.statistics.analysis import Analysis

ANALYSES: tuple[Analysis, ...] = ()

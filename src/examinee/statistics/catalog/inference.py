"""Tables on how well models score and whether they differ."""

from examinee.statistics.analysis import Analysis

ANALYSES: tuple[Analysis, ...] = ()

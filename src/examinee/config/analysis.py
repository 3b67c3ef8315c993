"""Choices that shape the statistics."""

from examinee.config.base import Label, Settings


class Analysis(Settings):
    """Choices that shape the statistics."""

    reference: Label | None = None
    """The model that the others were planned to be compared with. Default: the most accurate."""
    seed: int = 1
    """Seeds every resampling method, so that the tables are the same on each run."""

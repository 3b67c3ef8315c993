"""Facts for the manuscript that only the author knows."""

from examinee.config.base import Settings


class Manuscript(Settings):
    """Facts that only the author knows. Any left out stays visibly open in the draft."""

    question_source: str | None = None
    """Where the questions came from."""
    key_verified_by: str | None = None
    """Who verified the answer key, and how."""

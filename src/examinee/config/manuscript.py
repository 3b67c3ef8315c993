"""Facts for the manuscript that only the author knows."""

from pydantic import Field

from examinee.config.base import Settings


class Manuscript(Settings):
    """Facts that only the author knows. Any left out stays visibly open in the draft."""

    question_source: str | None = None
    """Where the questions came from, as a phrase or as sentences."""
    key_verified_by: str | None = None
    """Who verified the answer key. It ends the sentence "The key was verified by"."""
    imported_responses: str | None = None
    """Sentences on who collected the imported responses, when, and through what interface."""
    prompt_testing: str | None = None
    """Sentences on how the prompt was chosen and tested, and on which questions."""
    test_data_independence: str | None = None
    """Sentences on whether the questions were public, or could have been in training data."""
    figure_width_mm: float = Field(default=180, ge=80, le=300)
    """The width of each figure. Journals take about 85 for one column and 180 for two."""

"""Where the questions and any earlier results come from."""

from pathlib import Path

from examinee.config.base import ExistingPath, Label, Settings
from examinee.config.papers import PaperPatterns


class QuestionSource(Settings):
    """One table of questions or keys, or one PDF paper."""

    table: ExistingPath | None = None
    """A table with year, question and key; optionally text, A to J, image and any others."""
    images: ExistingPath | None = None
    """A folder of images named `<year>/<question>.png`."""
    pdf: ExistingPath | None = None
    """A paper to cut into questions."""
    year: Label | None = None
    """The year, or any label, for a source that does not give one."""
    patterns: PaperPatterns = PaperPatterns()
    """Patterns for a PDF whose layout is not recognised."""

    def paths(self) -> list[Path]:
        """The files and folders that this source names."""
        return [path for path in (self.table, self.images, self.pdf) if path]


class ImportSource(Settings):
    """One file of earlier results."""

    path: ExistingPath
    """A table with model, year, question, run, selected (or reply) and key."""

    def paths(self) -> list[Path]:
        return [self.path]

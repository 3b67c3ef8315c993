"""What the report shows."""

from examinee.config.base import Settings


class Report(Settings):
    """What the report shows."""

    include_content: bool = False
    """Put question text, images and raw replies in `report.html` itself."""

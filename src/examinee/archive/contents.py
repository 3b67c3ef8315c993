"""Where things are in an archive. People keep archives, so these names must never change."""

from pathlib import Path

from examinee.layout import Layout

FORMAT = 1
README = Path("README.md")
CHECKSUMS = Path("SHA256SUMS")
# Laid out as a results folder is.
ARCHIVED = Layout(Path("archived"))
VERSIONS = ARCHIVED.root / "versions.json"
JOURNAL_CONFIG = Path("config/from-journal.yaml")
JOURNAL_RESULTS = Layout(Path("results/from-journal"))

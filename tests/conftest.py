import os

import pytest
from hypothesis import settings

from examinee.workflow.tools import tool_bin
from support.provider import Provider

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def tesseract(monkeypatch):
    """Puts the real Tesseract on PATH, as its rule does."""
    monkeypatch.setenv("PATH", f"{tool_bin('ocr')}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def provider():
    with Provider() as server:
        yield server

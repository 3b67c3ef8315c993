import pytest

from examinee.config.papers import PaperPatterns
from examinee.questions.pdf import cut_paper, document


@pytest.fixture(autouse=True)
def _in_a_study_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "paper.pdf"


@pytest.fixture
def cut(tmp_path, monkeypatch):
    """Without the process that tries a PDF first, which test_limits.py covers."""
    monkeypatch.setattr(document, "_check", lambda path: None)
    return lambda path, **patterns: cut_paper(path, PaperPatterns(**patterns), tmp_path / "crops")

import pytest

from support.exam import exam_csv, lab_study
from support.study import StudyFolder


@pytest.fixture
def study(tmp_path, provider):
    """One model, six questions over two years, and two runs, at the loopback provider."""
    folder = StudyFolder(tmp_path / "my study", **lab_study(provider.url))
    folder.write("exam.csv", exam_csv())
    return folder

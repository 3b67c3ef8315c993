import os

import pytest

from examinee.workflow.tools import use_tool


@pytest.fixture(scope="module", autouse=True)
def real_r():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.environ["PATH"])
        use_tool("r")
        yield

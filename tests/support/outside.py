"""Other people's data, which is never committed."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def outside_file(relative):
    path = Path(os.environ.get("EXAMINEE_TEST_DATA", ROOT.parent / "shared")).resolve() / relative
    if not path.exists():
        pytest.skip(f"{relative} is outside data; set EXAMINEE_TEST_DATA to its folder")
    return path

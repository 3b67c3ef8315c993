"""Telling the next run that a model's shards have failed calls, so that it tries them again."""

import os
from pathlib import Path

from examinee.files.atomic import write_text
from examinee.layout import STATE, folder_name


def ask_for_retry(model: str) -> None:
    write_text(_marker(model), os.urandom(8).hex())


def retry_token(model: str) -> str:
    """For the rule's `params`: it changes only after a job that left failed calls."""
    return _marker(model).read_text() if _marker(model).exists() else ""


def _marker(model: str) -> Path:
    return STATE / "retry" / folder_name(model)

"""One log file of an evaluation tool, in terms that all tools share."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_SAMPLING = ("temperature", "top_p", "max_tokens", "max_gen_toks", "reasoning_effort")


@dataclass(frozen=True)
class Log:
    path: Path
    model: str
    task: str
    attempt: str
    """Shared by a log and those that resumed it."""
    started: str
    settings: str
    method: str
    """Logs of one model and task are runs of one another only if this is the same."""
    responses: list[dict[str, str]]
    """Text under our column names. A name that starts with `@` describes the question."""


def sampling_settings(config: Mapping[str, Any]) -> str:
    return json.dumps({name: config[name] for name in _SAMPLING if config.get(name) is not None})

"""A study's settings as the config file of another folder."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from examinee.config.study import Study

_PATH_KEYS = ("table", "images", "pdf", "human_accuracy", "path")


def as_settings(study: Study) -> dict[str, Any]:
    """What the author set, and the defaults that a later release might change."""
    settings = study.model_dump(mode="json", exclude_defaults=True)
    settings["analysis"] = settings.get("analysis", {}) | {"seed": study.analysis.seed}
    return {"title": study.title, "runs": study.runs, "prompt": study.prompt} | settings


def relocated(settings: dict[str, Any], move: Callable[[Path], Path]) -> dict[str, Any]:
    def moved(source: dict[str, Any]) -> dict[str, Any]:
        paths = (key for key in _PATH_KEYS if key in source)
        return source | {key: move(Path(source[key])).as_posix() for key in paths}

    kinds = (kind for kind in ("questions", "imports") if kind in settings)
    return settings | {kind: list(map(moved, settings[kind])) for kind in kinds}


def config_text(settings: dict[str, Any], comment: str) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = False, 4096
    # The order of the models is the order of the tables.
    yaml.representer.sort_base_mapping_type_on_output = False
    text = io.StringIO()
    yaml.dump(settings, text)
    return f"# {comment}\n{text.getvalue()}"

"""A study's settings as the config file of another folder."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from examinee.config.study import Study


def as_settings(study: Study, move: Callable[[Path], Path]) -> dict[str, Any]:
    """What the author set, and the defaults that a later release might change.

    `move` gives the new place of each file that a source names. No source is downloaded.
    """
    settings = study.model_dump(mode="json", exclude_defaults=True, exclude={"results_dir"})
    settings["analysis"] = settings.get("analysis", {}) | {"seed": study.analysis.seed}
    for kind in ("questions", "imports"):
        for given, source in zip(settings.get(kind, ()), getattr(study, kind), strict=True):
            paths = {key: value for key, value in source if isinstance(value, Path)}
            if given.pop("url", None):
                paths["path"] = source.file
            given |= {key: move(path).as_posix() for key, path in paths.items()}
    return {"title": study.title, "runs": study.runs, "prompt": study.prompt} | settings


def config_text(settings: dict[str, Any], comment: str) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = False, 4096
    # The order of the models is the order of the tables.
    yaml.representer.sort_base_mapping_type_on_output = False
    text = io.StringIO()
    yaml.dump(settings, text)
    return f"# {comment}\n{text.getvalue()}"

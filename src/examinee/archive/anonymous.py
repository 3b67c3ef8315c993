"""A study without the folders, servers and secrets of the machine that ran it."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.archive.configs import as_settings
from examinee.archive.withhold import WITHHELD
from examinee.config.study import BUILT_IN_PROVIDERS, Study
from examinee.report.privacy import hide_host, hide_locations

_ABOUT_THE_SERVER = {
    "served_model": hide_locations,
    "host": hide_host,
    "settings": hide_locations,
}
_NO_SERVER = "http://withheld.invalid"


class Veil:
    """Hides places as the report does, but different values stay different, as statistics need."""

    def __init__(self) -> None:
        self._hidden: dict[str, str] = {}

    @property
    def hid_anything(self) -> bool:
        return bool(self._hidden)

    def responses(self, responses: pd.DataFrame) -> pd.DataFrame:
        columns = {}
        for name, hide in _ABOUT_THE_SERVER.items():
            shown = {text: self._distinct(text, hide(text)) for text in responses[name].unique()}
            columns[name] = responses[name].map(shown).astype("str")
        return responses.assign(**columns)

    def settings(self, study: Study) -> dict[str, Any]:
        """The config of a study that starts from the archived responses."""
        settings = as_settings(study, lambda path: Path("withheld"))
        for source in (*settings.get("questions", ()), *settings.get("imports", ())):
            source.pop("patterns", None)
        for model in settings.get("models", {}).values():
            for name in model.keys() & {"id", "arm_of"}:
                if model[name] not in study.models:
                    model[name] = self._text(model[name])
            body = json.dumps(model.get("extra_body", {}))
            if (shown := self._text(body)) != body:
                model["extra_body"] = {"withheld": shown}
        providers = {
            name: {"command": WITHHELD} if provider.command else {"base_url": _NO_SERVER}
            for name, provider in study.providers.items()
            if provider.command or name not in BUILT_IN_PROVIDERS
        }
        return {"from_archive": True} | settings | {"providers": providers}

    def _text(self, text: str) -> str:
        return self._distinct(text, hide_locations(text))

    def _distinct(self, text: str, hidden: str) -> str:
        if hidden == text:
            return text
        if text not in self._hidden:
            is_taken = hidden in self._hidden.values()
            self._hidden[text] = f"{hidden} ({len(self._hidden) + 1})" if is_taken else hidden
        return self._hidden[text]

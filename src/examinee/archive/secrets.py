"""The last check before anything is packed: no API key is in it."""

import json
import os
from pathlib import Path

from examinee.ask.endpoint import key_in_file, key_variables
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.report.privacy import secrets_in

# Shorter values are placeholders such as "EMPTY", which a file may hold by chance.
_SHORTEST = 12


class KeyGuard:
    def __init__(self, study: Study) -> None:
        keys = [
            (name, key.strip())
            for name in sorted(key_variables(study))
            for key in (os.environ.get(name, ""), key_in_file(name))
        ]
        keys += [
            (f"models.{name}.extra_body", secret)
            for name, model in study.models.items()
            for secret in secrets_in(json.dumps(model.extra_body))
        ]
        self._keys = {key.encode(): name for name, key in keys if len(key) >= _SHORTEST}

    def check(self, name: Path, content: bytes) -> None:
        for key, source in self._keys.items():
            if key in content:
                raise StudyError(
                    f"No archive was written, because its {name} would hold the key from "
                    f"{source}. Keep keys in .env alone, and name them with 'api_key_env'."
                )

"""The last check before anything is packed: no API key is in it."""

import os
from pathlib import Path

from examinee.ask.endpoint import key_in_file, key_variables
from examinee.config.study import Study
from examinee.errors import StudyError

# Shorter values are placeholders such as "EMPTY", which a file may hold by chance.
_SHORTEST = 12


class KeyGuard:
    def __init__(self, study: Study) -> None:
        keys = [
            (name, key.strip())
            for name in sorted(key_variables(study))
            for key in (os.environ.get(name, ""), key_in_file(name))
        ]
        self._keys = {key.encode(): name for name, key in keys if len(key) >= _SHORTEST}

    def check(self, name: Path, content: bytes) -> None:
        for key, source in self._keys.items():
            if key in content:
                raise StudyError(
                    f"No archive was written, because its {name} would hold the key from "
                    f"{source}. Keep keys in .env alone, and name them with 'api_key_env'."
                )

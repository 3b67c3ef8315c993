"""Calls the R scripts, each in a process of its own under the R environment's Python."""

import atexit
import json
import logging
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from examinee.errors import StudyError
from examinee.workflow.tools import WORKFLOW

if TYPE_CHECKING:
    import pandas as pd

SCRIPTS = WORKFLOW / "scripts"
# Threads would change the order of sums, and so a table's last digits, with the number of cores.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Room for the packages, so that loading them needs few collections of garbage.
_FIRST_HEAP = {"R_NSIZE": "4M", "R_VSIZE": "128M"}

log = logging.getLogger(__name__)


class FitError(Exception):
    """R could not fit the model to these data."""


class Script:
    """R starts loading its packages at once, so that the caller can do other work meanwhile."""

    def __init__(self, file: Path) -> None:
        rscript = shutil.which("Rscript")
        if not rscript or not (python := Path(rscript).with_name("python")).exists():
            raise StudyError(
                "The R environment is not active. Run the study with './run snakemake' or "
                "'examinee run', whose profile turns conda environments on."
            )
        # A user's own R libraries must not stand in for the pinned ones.
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("R_LIBS", "R_HOME"))
        }
        self._printed = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [python, "-I", SCRIPTS / "bridge.py", file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            text=True,
            env=environment | ONE_THREAD | _FIRST_HEAP | {"R_LIBS_USER": "NULL"},
        )
        self._versions: dict[str, str] | None = None
        atexit.register(self.close)

    def versions(self) -> dict[str, str]:
        if self._versions is None:
            self._versions = self._read()
        return self._versions

    def analyse(self, **frames: "pd.DataFrame") -> dict[str, "pd.DataFrame"]:
        import pandas as pd

        request = {
            name: {column: frame[column].tolist() for column in frame}
            for name, frame in frames.items()
        }
        self.versions()
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = self._read()
        if "error" in reply:
            # The caller tries another method, or tells the user why there is no estimate.
            log.debug("R: %s", reply["error"].strip())
            raise FitError(reply["error"])
        return {name: pd.DataFrame(columns) for name, columns in reply["frames"].items()}

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._printed.close()
        atexit.unregister(self.close)

    def _read(self) -> dict[str, Any]:
        assert self._process.stdout
        if line := self._process.stdout.readline():
            return json.loads(line)
        # No property of the data, so the job must fail, and the next run will try again.
        status = self._process.wait()
        self._printed.seek(0)
        log.error(self._printed.read())
        raise StudyError(
            f"R stopped with status {status}, perhaps for lack of memory. Its output is in "
            "logs/analyse.log. Run the same command to try again."
        )


_running: dict[str, Script] = {}


def script(name: str) -> Script:
    """The process for `scripts/<name>.R`, started on first use."""
    if name not in _running:
        _running[name] = Script(SCRIPTS / f"{name}.R")
    return _running[name]

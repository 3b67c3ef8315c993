"""What each rule runs or forks: `python -m examinee.job MODULE LOG [ARGUMENT...]`.

It calls `examinee.MODULE.run(study, *arguments)`. A `StudyError` becomes a message, which the
workflow prints again at its end, where Snakemake's own output cannot bury it.
"""

import gc
import logging
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from examinee.config.study import Study
from examinee.errors import StudyError, in_plain_words

STUDY_VARIABLE = "EXAMINEE_STUDY_FILE"
NOTE_MARK, PROBLEM_MARK = "Note: ", "Problem: "

log = logging.getLogger("examinee")


def main(module: str, log_file: str, *arguments: str) -> None:
    study = Study.model_validate_json(Path(os.environ[STUDY_VARIABLE]).read_bytes())
    log.setLevel(logging.DEBUG)
    screen = logging.StreamHandler()
    screen.setLevel(logging.INFO)
    log.addHandler(screen)
    log.addHandler(logging.FileHandler(log_file, mode="w", encoding="utf-8"))
    logging.raiseExceptions = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with in_plain_words():
            import_module(f"examinee.{module}").run(study, *arguments)
    except StudyError as error:
        problem = str(error)
    except Exception:
        log.exception("The details of a fault:")
        problem = f"This is a fault in Examinee. Please report it with the file {log_file}."
    else:
        gc.freeze()  # Exit without collecting the libraries' own objects.
        return
    for line in problem.splitlines():
        log.error("%s%s", PROBLEM_MARK, line)
    sys.exit(1)


def note(message: str) -> None:
    """Something that does not stop the study. The workflow repeats it as the run ends."""
    log.warning("%s%s", NOTE_MARK, message)


if __name__ == "__main__":
    main(*sys.argv[1:])

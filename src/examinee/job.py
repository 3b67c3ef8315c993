"""What each rule runs: `python -m examinee.job MODULE LOG [ARGUMENT...]`.

It calls `examinee.MODULE.run(study, *arguments)`. A `StudyError` becomes a message, which the
workflow prints again at its end, where Snakemake's own output cannot bury it.
"""

import errno
import logging
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from examinee.config.study import Study
from examinee.errors import StudyError

STUDY_VARIABLE = "EXAMINEE_STUDY_FILE"
PROBLEM_MARK = "PROBLEM: "

log = logging.getLogger("examinee")


def main(module: str, log_file: str, *arguments: str) -> int:
    study = Study.model_validate_json(Path(os.environ[STUDY_VARIABLE]).read_bytes())
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    log.addHandler(logging.FileHandler(log_file, mode="w", encoding="utf-8"))
    logging.raiseExceptions = False
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        import_module(f"examinee.{module}").run(study, *arguments)
    except StudyError as error:
        problem = str(error)
    except KeyboardInterrupt:
        problem = "Interrupted. Run the same command to go on from where it stopped."
    except OSError as error:
        problem = _explain(error)
    except Exception:
        log.exception("This is a fault in Examinee. Please report it with the lines below.")
        return 1
    else:
        return 0
    tell_user(problem)
    return 1


def tell_user(message: str) -> None:
    """Log a message now, and have it repeated as the run ends."""
    for line in message.splitlines():
        log.error("%s%s", PROBLEM_MARK, line)


def _explain(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space and run the same command to go on."
    return f"A file could not be read or written: {error}"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

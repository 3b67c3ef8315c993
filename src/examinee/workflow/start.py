"""Opening a study when the Snakefile is read."""

import gc
import hashlib
import logging
import os
import re
from pathlib import Path
from typing import Any

from examinee.config.load import load_study
from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.job import STUDY_VARIABLE
from examinee.layout import CONFIG, STATE
from examinee.workflow.conda import provide_conda
from examinee.workflow.patches import use_conda

# Snakemake's record of params lives beside this file. Where both were deleted, its new date
# rebuilds the results, which could otherwise be stale unseen.
RECORDS_BEGAN = STATE / "records-began"
# A job that ends with status 1 has said why, in plainer words.
_CHATTER = re.compile(r"Select jobs|Execute |Activating conda|RuleException:.*status 1\.", re.S)


def open_study(workflow: Any) -> Study:
    """Validate the config that the command line selects, and hand it on to the jobs."""
    gc.freeze()  # Collecting the libraries' own objects would add half a second to the exit.
    study = _load(workflow)
    use_conda(provide_conda())
    logging.getLogger("snakemake.logging").addFilter(lambda line: not _CHATTER.match(str(line.msg)))
    resolved = study.model_dump_json(indent=2)
    # Named by content, so that a config edited during a run cannot reach that run's jobs.
    file = STATE / f"study-{hashlib.sha256(resolved.encode()).hexdigest()[:16]}.json"
    if not file.exists():
        write_text(file, resolved)
    if not RECORDS_BEGAN.exists():
        RECORDS_BEGAN.touch()
    os.environ[STUDY_VARIABLE] = str(file.resolve())
    return study


def _load(workflow: Any) -> Study:
    if workflow.remote_exec and (handed_on := os.environ.get(STUDY_VARIABLE)):
        return Study.model_validate_json(Path(handed_on).read_bytes())
    files = [Path(os.path.relpath(file)) for file in workflow.overwrite_configfiles or [CONFIG]]
    return load_study(files, workflow.config_settings.config)

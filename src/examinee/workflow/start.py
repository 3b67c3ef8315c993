"""Opening a study when the Snakefile is read."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any

from snakemake.deployment.conda import Conda, Env

from examinee.config.load import load_study
from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.job import STUDY_VARIABLE
from examinee.layout import CONFIG, STATE
from examinee.workflow.conda import provide_conda, turn_to_install

# Snakemake's record of params lives beside this file. Where both were deleted, its new date
# rebuilds the results, which could otherwise be stale unseen.
RECORDS_BEGAN = STATE / "records-began"
_CHATTER = ("Select jobs", "Execute ", "Activating conda")
_create = Env.create


def open_study(workflow: Any) -> Study:
    """Validate the config that the command line selects, and hand it on to the jobs."""
    study = _load(workflow)
    provide_conda()
    # Snakemake would take a second to check the version and channel priority that this ensured.
    Conda._check = lambda _: None
    Env.create = _create_in_turn
    logging.getLogger("snakemake.logging").addFilter(
        lambda line: not str(line.msg).startswith(_CHATTER)
    )
    resolved = study.model_dump_json(indent=2)
    # Named by content, so that a config edited during a run cannot reach that run's jobs.
    file = STATE / f"study-{hashlib.sha256(resolved.encode()).hexdigest()[:16]}.json"
    if not file.exists():
        write_text(file, resolved)
    if not RECORDS_BEGAN.exists():
        RECORDS_BEGAN.touch()
    os.environ[STUDY_VARIABLE] = str(file.resolve())
    return study


def _create_in_turn(environment: Env, dryrun: bool = False) -> object:
    """Snakemake takes no lock to install an environment."""
    if dryrun or Path(f"{environment.address}.env_setup_done").exists():
        return _create(environment, dryrun)
    with turn_to_install(Path(environment.address).parent):
        return _create(environment)


def _load(workflow: Any) -> Study:
    if workflow.remote_exec and (handed_on := os.environ.get(STUDY_VARIABLE)):
        return Study.model_validate_json(Path(handed_on).read_bytes())
    files = [Path(os.path.relpath(file)) for file in workflow.overwrite_configfiles or [CONFIG]]
    return load_study(files, workflow.config_settings.config)

"""Every change to Snakemake's internals. They are why it is pinned to one minor version."""

import shlex
import threading
from pathlib import Path
from typing import Any

from snakemake.deployment.conda import Conda, Env

from examinee.workflow.conda import Installation, turn_to_install
from examinee.workflow.tools import is_made_from

# Their programs need only to be on PATH. PyTorch relies on its activation scripts.
_WITHOUT_ACTIVATION = ("r", "ocr")
_create = Env.create


def use_conda(installation: Installation) -> None:
    """Snakemake would start conda three times, at every run, to learn what is known already."""
    conda = Conda.__new__(Conda)
    conda.prefix_path, conda.platform = str(installation.prefix), installation.platform
    conda.container_img = None
    conda.shellcmd = _in_environment
    Env.create = _create_in_turn


def let_all_models_run_at_once(workflow: Any, models: int) -> None:
    """Snakemake has no setting for its cap of five waiting jobs, so models would queue in waves."""
    scheduler = workflow.scheduler
    for executor in (scheduler._executor, scheduler._local_executor):
        if hasattr(executor, "pool"):
            executor.pool._max_workers += min(models, 64)


def cancel_timers() -> None:
    """The scheduler's last wake-up call would keep a finished run alive for a second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _in_environment(prefix: str, command: str) -> str:
    """Activating R takes two seconds, and rewrites its Java settings under other running jobs."""
    if any(is_made_from(Path(prefix), name) for name in _WITHOUT_ACTIVATION):
        return f'export PATH={shlex.quote(f"{prefix}/bin")}:"$PATH"; {command}'
    return Conda.shellcmd(Conda(), prefix, command)


def _create_in_turn(environment: Env, dryrun: bool = False) -> object:
    """Snakemake takes no lock to install an environment."""
    if dryrun or Path(f"{environment.address}.env_setup_done").exists():
        return _create(environment, dryrun)
    with turn_to_install(Path(environment.address).parent):
        return _create(environment)

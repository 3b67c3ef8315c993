"""The `examinee` command. Each command imports its own work, so that `run` starts at once."""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

from examinee.errors import plain_errors
from examinee.layout import CONFIG

app = typer.Typer(
    help="Sit language models for a multiple-choice exam and get publication-grade statistics.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}


@app.callback()
def _show_messages() -> None:
    log = logging.getLogger("examinee")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="The study folder to make.")] = Path(),
    images: Annotated[Path | None, typer.Option(help="A folder of question images.")] = None,
    pdf: Annotated[Path | None, typer.Option(help="An exam paper to cut into questions.")] = None,
    year: Annotated[str | None, typer.Option(help="The exam's year, or any label.")] = None,
) -> None:
    """Make a study folder with a commented config and an answer key to fill in."""
    from examinee.commands.init import make_study

    with plain_errors():
        print(make_study(folder, images, pdf, year))


@app.command()
def check(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The study.")
    ] = Path(),
    configfile: Annotated[Path, typer.Option(help="The config, within the study.")] = CONFIG,
) -> None:
    """Validate every file, and draw each question as the models will see it. Costs nothing."""
    from examinee.commands.check import check_study

    os.chdir(folder)
    with plain_errors():
        print(check_study(configfile))


@app.command(context_settings=_PASS_THROUGH)
def plan(context: typer.Context) -> None:
    """Check keys and model ids, and show the calls to make and their cost. Costs nothing."""
    _become_snakemake(["plan", *context.args])


@app.command(context_settings=_PASS_THROUGH)
def run(
    context: typer.Context,
    profile: Annotated[
        str | None, typer.Option(help="'slurm' submits the heavy jobs to a cluster.")
    ] = None,
) -> None:
    """Carry the study in this folder to its report. Targets and options go on to Snakemake."""
    from examinee.workflow.tools import WORKFLOW

    if profile in ("slurm", "profiles/slurm") and not Path(profile).exists():
        profile = str(WORKFLOW / "profiles/slurm")
    _become_snakemake([*context.args, *(["--profile", profile] if profile else [])])


def _become_snakemake(arguments: list[str]) -> None:
    """In this same process, so that Ctrl-C and the exit status are Snakemake's."""
    from examinee.workflow.tools import SNAKEMAKE, WORKFLOW

    command = [*SNAKEMAKE, *arguments, "--snakefile", str(WORKFLOW / "Snakefile")]
    os.execv(command[0], command)

"""The `archive` and `archive_full` targets."""

import hashlib
import json
import logging
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from examinee.archive import contents
from examinee.archive.anonymous import Veil
from examinee.archive.configs import config_text
from examinee.archive.originals import originals
from examinee.archive.readme import readme
from examinee.archive.secrets import KeyGuard
from examinee.archive.withhold import without_content
from examinee.config.study import Study
from examinee.files.atomic import replacing
from examinee.files.write import write_csv, write_parquet
from examinee.job import note
from examinee.layout import CONFIG, Layout
from examinee.ocr.tables import OCR
from examinee.questions.columns import LEFT_OUT
from examinee.report.privacy import hide_locations
from examinee.report.tables import DECLARED, Tables
from examinee.statistics.analysis import Unsupported
from examinee.statistics.sittings import Sittings
from examinee.workflow.fingerprint import fingerprint
from examinee.workflow.tools import WORKFLOW

# The analyses that print a model's id, settings or server.
_NAMING_SERVERS = ("records", "serving", "arms")
_ANY_DATE = (1980, 1, 1, 0, 0, 0)

log = logging.getLogger(__name__)


def run(study: Study, extent: str = "") -> None:
    full, tables = extent == "full", Tables(study.layout)
    members = originals(study, tables.has_images) if full else {}
    with tempfile.TemporaryDirectory(dir=study.layout.root, prefix=".archive") as folder:
        staged = Layout(Path(folder))
        settings = _stage(study, tables, staged)
        for file in (file for file in staged.root.rglob("*") if file.is_file()):
            members[contents.ARCHIVED.root / file.relative_to(staged.root)] = file
        members |= {
            CONFIG: config_text(settings, "Rebuilds the results from the archived responses."),
            contents.VERSIONS: json.dumps(_versions(tables), indent=2) + "\n",
            contents.README: readme(study.title, full),
        }
        _pack(members, study.layout.archive(full), KeyGuard(study))
    if revealing := [name for name in tables.models if hide_locations(name) != name]:
        note(f"The archive names the model '{revealing[0]}', which looks like a path. Rename it.")
    log.info("The archive is at %s", study.layout.archive(full).resolve())


def _stage(study: Study, tables: Tables, staged: Layout) -> dict[str, object]:
    """Write the responses, questions and tables as they may be shared; return their config."""
    layout, veil = study.layout, Veil()
    settings = veil.settings(study)
    responses = veil.responses(pd.read_parquet(layout.responses))
    questions = without_content(
        pd.read_parquet(layout.questions),
        tables["subgroup_levels"],
        shuffled=bool((responses["order"] != "").any()),
    )
    write_parquet(responses, staged.responses)
    write_csv(responses, staged.responses.with_suffix(".csv"))
    write_parquet(questions, staged.questions)
    staged.tables.mkdir()
    for name in DECLARED:
        if name != OCR.name or tables.has_images:
            shutil.copyfile(layout.table(name), staged.table(name))
    LEFT_OUT.write(tables[LEFT_OUT.name], staged)
    if veil.hid_anything:
        _rewrite_tables(
            Sittings.build(Study.model_validate(settings), responses, questions), staged
        )
        note("Folders, server addresses and secrets are hidden in the archive's tables of models.")
    return settings


def _rewrite_tables(sittings: Sittings, staged: Layout) -> None:
    for analysis in _NAMING_SERVERS:
        try:
            results = import_module(f"examinee.statistics.{analysis}").analyse(sittings)
        except Unsupported:
            continue
        for name, rows in results.items():
            if isinstance(rows, pd.DataFrame):
                DECLARED[name].write(rows, staged)


def _versions(tables: Tables) -> dict[str, object]:
    software = {row.name: row.version for row in tables.rows("software")}
    return {
        "archive_format": contents.FORMAT,
        "software": software | {name: version(name) for name in ("pyarrow", "snakemake")},
        "statistics_source": fingerprint("statistics", str(WORKFLOW / "scripts")),
        "environments": {
            file.stem: file.read_text(encoding="utf-8").splitlines()
            for file in sorted((WORKFLOW / "envs").glob("*.yaml"))
        },
    }


def _pack(members: Mapping[Path, Path | str], path: Path, guard: KeyGuard) -> None:
    """With no dates or owners, so that the same study always gives the same bytes."""
    sums = []
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:

        def add(name: Path, content: bytes) -> None:
            entry = zipfile.ZipInfo(name.as_posix(), _ANY_DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)

        for name, source in sorted(members.items()):
            content = source.encode() if isinstance(source, str) else source.read_bytes()
            guard.check(name, content)
            add(name, content)
            sums.append(f"{hashlib.sha256(content).hexdigest()}  {name.as_posix()}\n")
        add(contents.CHECKSUMS, "".join(sums).encode())

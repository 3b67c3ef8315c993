"""From one person's study, through an archive, to another person's report and manuscript."""

import subprocess
import sys
import zipfile

from support import packs
from support.study import ROOT


def test_an_unpacked_archive_gives_the_same_tables_with_no_calls(study, provider, tmp_path):
    provider.respond = packs.confiding
    study.write("exam.csv", packs.confidential_exam(6))
    study.run("archive", "archive_full")
    assert (study.path / "results/archive-full.zip").exists()
    assert not (study.path / "results/manuscript").exists()
    n_calls = provider.n_calls

    reader = tmp_path / "another folder"
    zipfile.ZipFile(study.path / "results/archive.zip").extractall(reader)
    # The draft of an earlier run, which its author has typed in.
    (reader / "results/manuscript").mkdir(parents=True)
    (reader / "results/manuscript/draft.docx").write_text("my edits")
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "2"]
    run = subprocess.run(command, cwd=reader, env=study.env, capture_output=True, text=True)

    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
    assert "tables are identical to the archived ones" in run.stderr
    tables = [packs.tables_in(folder / "results/tables") for folder in (study.path, reader)]
    assert tables[0] == tables[1]
    assert provider.n_calls == n_calls
    assert (reader / "results/report.html").exists()
    draft = packs.word_text(reader / "results/manuscript/draft.docx")
    assert "m1 was queried through an OpenAI-compatible API" in draft
    assert [f.read_text() for f in reader.glob("results/manuscript/edited/*")] == ["my edits"]

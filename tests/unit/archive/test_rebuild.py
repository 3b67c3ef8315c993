"""Someone else unpacks an archive, with no key and no server, and gets the same tables."""

import shutil
import subprocess
import zipfile
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest

from examinee.archive.contents import ARCHIVED, JOURNAL_CONFIG
from examinee.config.load import load_study
from examinee.errors import StudyError
from examinee.layout import CONFIG
from support import packs
from support.exam import lab_study
from support.packs import analyse, collect, configured, readable_members, run_job, tables_in
from support.provider import Provider
from support.reports import simulated_rows
from support.study import ROOT

KEY = "sk-lab-0123456789abcdef"


def rebuilt(archive, folder):
    zipfile.ZipFile(archive).extractall(folder)
    with chdir(folder):
        study = load_study([CONFIG])
        run_job("archive.restore", study)
        run_job("archive.compare", analyse(study))
    return tables_in(folder / "results/tables")


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    """A shuffled study with asked and imported models and a review decision. Its server is gone."""
    home = tmp_path_factory.mktemp("alice")
    (folder := home / "study").mkdir()
    (home / "exam.csv").write_text(packs.confidential_exam())
    (folder / ".env").write_text(f"LAB_KEY={KEY}\n")
    earlier = [("Old", 2021 + n % 2, n, f"{packs.REPLY}. Answer: B") for n in range(1, 17)]
    pd.DataFrame(earlier, columns=["model", "year", "question", "reply"]).to_csv(
        folder / "earlier.csv", index=False
    )
    with chdir(folder), Provider(packs.confiding) as provider:
        config = lab_study(provider.url, ["m2", "m1"], shuffle_options=True)
        config |= {"questions": {"table": home / "exam.csv"}, "imports": {"path": "earlier.csv"}}
        config["providers"]["lab"]["api_key_env"] = "LAB_KEY"
        study = collect(configured(config))
        Path("review").mkdir()
        sheet = pd.read_csv("results/to_review/unreadable.csv")
        sheet.assign(decision="C").to_csv("review/decided.csv", index=False)
        analyse(collect(study))
        run_job("archive.job", study)
        run_job("archive.job", study, "full")
    return folder


def test_the_tables_are_the_same_byte_for_byte(author, tmp_path):
    original = tables_in(author / "results/tables")
    assert rebuilt(author / "results/archive.zip", tmp_path) == original
    assert "tables are identical to" in (tmp_path / "results/rebuild.txt").read_text()
    # Each of these rests on something that the archive withholds.
    assert b"m1,A," in original["position_bias.csv"]
    assert b"topic,Kidney" in original["subgroups.csv"]
    assert pd.read_csv(author / "results/tables/study.csv")["n_reviewed"].item() == 4


def test_it_holds_no_content_key_folder_or_server(author):
    everything = "".join(readable_members(author / "results/archive.zip").values())
    for private in (*packs.CONTENT, KEY, "alice", "127.0.0.1"):
        assert private not in everything


def test_the_usual_tool_verifies_every_file(author, tmp_path):
    members = zipfile.ZipFile(author / "results/archive-full.zip")
    members.extractall(tmp_path)
    tool = ["sha256sum"] if shutil.which("sha256sum") else ["shasum", "-a", "256"]
    said = subprocess.check_output([*tool, "-c", "SHA256SUMS"], cwd=tmp_path, text=True)
    assert said.count(": OK") == len(members.namelist()) - 1


def test_packing_again_gives_the_same_bytes(author):
    before = (author / "results/archive.zip").read_bytes()
    with chdir(author):
        run_job("archive.job", load_study([CONFIG]))
    assert (author / "results/archive.zip").read_bytes() == before


def test_a_full_archive_is_scored_again_from_its_journal(author, tmp_path):
    archive = author / "results/archive-full.zip"
    everything = "".join(readable_members(archive).values())
    assert all(content in everything for content in packs.CONTENT)
    assert KEY not in everything and "alice" not in everything

    zipfile.ZipFile(archive).extractall(tmp_path)
    with chdir(tmp_path):
        study = collect(load_study([JOURNAL_CONFIG]))
        again = study.layout.responses.with_suffix(".csv").read_bytes()
    assert again == (author / "results/responses.csv").read_bytes()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda: ARCHIVED.responses.write_bytes(b"x"), "responses.parquet does not match"),
        (lambda: ARCHIVED.table("accuracy").unlink(), "accuracy.csv is missing"),
        (lambda: Path("SHA256SUMS").unlink(), "no SHA256SUMS"),
        (lambda: Path("SHA256SUMS").write_text(""), "does not match its checksum"),
    ],
)
def test_a_damaged_archive_is_refused(author, tmp_path, monkeypatch, damage, message):
    zipfile.ZipFile(author / "results/archive.zip").extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    damage()
    with pytest.raises(StudyError, match=message):
        run_job("archive.restore", load_study([CONFIG]))


def test_a_rebuild_that_differs_says_where(author, tmp_path, monkeypatch):
    zipfile.ZipFile(author / "results/archive.zip").extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    study = load_study([CONFIG])
    shutil.copytree(ARCHIVED.tables, study.layout.tables)
    for name, change in (("accuracy", 1e-13), ("accuracy_by_year", 1e-3)):
        table = pd.read_csv(study.layout.table(name))
        table["accuracy"] += change
        table.to_csv(study.layout.table(name), index=False)
    run_job("archive.compare", study)
    said = study.layout.rebuild_check.read_text()
    assert "equal but for rounding: accuracy. These are different: accuracy_by_year." in said


def test_an_ocr_study_is_rebuilt_without_its_images(tmp_path, monkeypatch, provider, tesseract):
    shutil.copytree(ROOT / "example/images/2023", tmp_path / "author/images/2023")
    monkeypatch.chdir(tmp_path / "author")
    Path("exam.csv").write_text("question,key\n" + "".join(f"{n},B\n" for n in range(1, 9)))
    Path("review/ocr/2023").mkdir(parents=True)
    Path("review/ocr/2023/1.txt").write_text(f"{packs.STEM}?\nA. a\nB. b\nC. c\nD. d\n")
    config = lab_study(provider.url, ["reader", "viewer"], runs=1)
    config["questions"] = [{"table": "exam.csv", "images": "images", "year": 2023}]
    config["models"]["reader"]["input"], config["models"]["viewer"]["input"] = "ocr", "image"
    study = analyse(collect(configured(config)))
    run_job("archive.job", study)

    members = readable_members(study.layout.archive())
    scanned = pd.read_parquet(study.layout.transcripts)["text"].str.slice(stop=25)
    assert not any(text in "".join(members.values()) for text in scanned)
    assert not any(name.endswith((".png", ".txt")) for name in members)
    again = rebuilt(study.layout.archive(), tmp_path / "reader")
    assert again == tables_in(study.layout.tables) and "ocr.csv" in again

    run_job("archive.job", study, "full")
    zipfile.ZipFile(study.layout.archive(full=True)).extractall(tmp_path / "auditor")
    responses, n_calls = pd.read_parquet(study.layout.responses), provider.n_calls
    monkeypatch.chdir(tmp_path / "auditor")
    shutil.copytree("archived/ocr", "review/ocr", dirs_exist_ok=True)
    audited = collect(load_study([JOURNAL_CONFIG]))
    assert pd.read_parquet(audited.layout.responses).equals(responses)
    assert provider.n_calls == n_calls


def test_folders_in_a_model_are_hidden(tmp_path, monkeypatch, provider):
    (tmp_path / "author").mkdir()
    monkeypatch.chdir(tmp_path / "author")
    provider.respond = packs.confiding
    Path("exam.csv").write_text(packs.confidential_exam(4))
    config = lab_study(provider.url, ["a", "b"], runs=1)
    config["models"]["a"]["id"] = "/home/alice/one/model"
    config["models"]["b"]["id"] = "/home/alice/two/model"
    study = analyse(collect(configured(config)))
    run_job("archive.job", study)

    everything = "".join(readable_members(study.layout.archive()).values())
    assert "alice" not in everything
    again = rebuilt(study.layout.archive(), tmp_path / "reader")
    assert again == tables_in(tmp_path / "reader" / ARCHIVED.tables)
    changed = {
        name for name, table in tables_in(study.layout.tables).items() if again[name] != table
    }
    assert changed == {"models.csv", "serving.csv"}


def test_a_key_pasted_into_the_config_stops_the_archive(author, tmp_path, monkeypatch):
    shutil.copytree(author, tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    study = load_study([CONFIG]).model_copy(update={"title": f"Run with {KEY}"})
    with pytest.raises(StudyError, match="the key from LAB_KEY") as refusal:
        run_job("archive.job", study)
    assert KEY not in str(refusal.value)


def test_odd_labels_survive_the_config(tmp_path, monkeypatch):
    (tmp_path / "author").mkdir()
    monkeypatch.chdir(tmp_path / "author")
    rows = simulated_rows(["007", "=1+1", "yes: #1"], 12, runs=1, n_years=2)
    rows.assign(year=rows["year"].map({2021: "2024.10", 2022: "true"})).to_csv("r.csv", index=False)
    models = {"yes: #1": {"knowledge_cutoff": "2024-06"}, "007": {"skip_years": ["2024.10"]}}
    analysis = {"reference": "007", "seed": 9, "exam_dates": {"true": "2023-01-05"}}
    config = {"imports": {"path": "r.csv"}, "models": models, "analysis": analysis}
    study = analyse(collect(configured(config | {"results_dir": "out/mine"})))
    run_job("archive.job", study)
    assert rebuilt(study.layout.archive(), tmp_path / "reader") == tables_in(study.layout.tables)

import os
import subprocess
import sys

import numpy as np
import pytest

from examinee.errors import StudyError
from examinee.job import NOTE_MARK, PROBLEM_MARK
from examinee.statistics import job, planning, r
from examinee.statistics.catalog import TABLES, inference
from support.candidates import appeal, long_table
from support.simulate import simulate, sittings_of

STAGES = """
from examinee.config.study import Study
from importlib import import_module
study = Study.model_validate({"imports": [{"path": "responses.csv"}]})
for stage in ("imports", "score"):
    import_module(f"examinee.{stage}.job").run(study)
open("study.json", "w").write(study.model_dump_json())
"""


def tables_written(folder, rows, threads):
    folder.mkdir()
    rows.to_csv(folder / "responses.csv", index=False)
    env = os.environ | dict.fromkeys(r.ONE_THREAD, threads)
    env |= {"PYTHONHASHSEED": threads, "EXAMINEE_STUDY_FILE": "study.json"}
    for arguments in (["-c", STAGES], ["-m", "examinee.job", "statistics.job", "analyse.log"]):
        subprocess.run([sys.executable, *arguments], cwd=folder, env=env, check=True)
    assert NOTE_MARK not in (folder / "analyse.log").read_text()
    return {name: (folder / f"results/tables/{name}.csv").read_bytes() for name in TABLES}


def test_neither_threads_nor_the_order_of_rows_changes_a_byte(tmp_path):
    looks, key = appeal(np.random.default_rng(0), np.linspace(2, 3, 8), 600)
    rows = long_table(looks.argmax(axis=-1), key, years=3).sample(frac=0.95, random_state=0)
    ordered = tables_written(tmp_path / "ordered", rows.sort_index(), threads="1")
    shuffled = tables_written(tmp_path / "shuffled", rows, threads="4")
    assert [name for name in TABLES if ordered[name] != shuffled[name]] == []
    assert ordered["rasch_abilities"].count(b"\n") == ordered["glmm_means"].count(b"\n") == 9


def test_a_fit_that_r_refuses_goes_to_the_log_and_not_to_the_screen(tmp_path, capfd):
    # Two equal models, each with identical runs.
    chosen = np.array([[0, 0, 1, 1] * 6, [0, 1, 0, 1] * 6])[:, :, None].repeat(3, axis=2)
    tables_written(tmp_path / "study", long_table(chosen, np.zeros(24, int), years=1), threads="1")
    assert "R: Error" in (tmp_path / "study/analyse.log").read_text()
    assert "Error" not in capfd.readouterr().err


def analysed_with(monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(planning, "analyse", fail)
    monkeypatch.setattr(job, "ANALYSES", inference.ANALYSES[:4])
    return job.analyse_all(sittings_of(simulate(np.random.default_rng(0), [0, 1], 20)))


def test_a_fault_in_one_analysis_is_noted_and_spares_the_others(monkeypatch, caplog):
    tables = analysed_with(monkeypatch, ZeroDivisionError)
    assert tables["analyses"]["reason"].tolist() == ["", "", "", job.FAULT]
    assert len(tables["ranks"]) == 2
    assert f"{NOTE_MARK}Planning: {job.FAULT}" in caplog.messages
    assert PROBLEM_MARK not in caplog.text


def test_lack_of_memory_fails_the_job_so_that_it_runs_again(monkeypatch):
    with pytest.raises(StudyError, match="out of memory"):
        analysed_with(monkeypatch, MemoryError)


def test_r_that_dies_is_no_property_of_the_data(tmp_path):
    file = tmp_path / "dies.R"
    file.write_text("analyse <- function() quit(status = 3)")
    script = r.Script(file)
    with pytest.raises(StudyError, match="R stopped with status"):
        script.analyse()
    script.close()


def test_no_r_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StudyError, match="R environment is not active"):
        r.Script(r.SCRIPTS / "glmm.R")

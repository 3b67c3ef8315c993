"""How jobs are started: forked where that is safe, and without waiting for conda."""

import json
import os
import signal
import threading
import time
from contextlib import suppress

import psutil

from examinee.workflow.tools import tool_bin
from support.exam import lab_study
from support.provider import answer
from support.study import wait_until


def test_a_study_whose_tools_are_installed_never_starts_conda(study, provider, tmp_path):
    tool_bin("r")
    prefix, called = tmp_path / "conda", tmp_path / "called"
    (prefix / "conda-meta").mkdir(parents=True)
    record = {"version": "25.1.0", "subdir": "linux-64"}
    (prefix / "conda-meta/conda-25.1.0-0.json").write_text(json.dumps(record))
    (prefix / "bin").mkdir()
    for name in ("conda", "activate"):
        (prefix / "bin" / name).write_text(f"#!/bin/sh\ntouch '{called}'\n")
        (prefix / "bin" / name).chmod(0o755)
    study.env["PATH"] = f"{prefix / 'bin'}{os.pathsep}{study.env['PATH']}"
    study.run("tables")
    assert "lme4" in study.table("software")["name"].tolist()
    assert not called.exists()


def test_a_temporary_folder_too_deep_for_a_socket_changes_nothing(study, provider, tmp_path):
    (deep := tmp_path / ("deep" * 30)).mkdir()
    study.env["TMPDIR"] = str(deep)
    study.run("responses")
    assert len(study.responses()) == len(provider.calls) == 12


def test_a_killed_job_is_reported_and_the_other_models_finish(study, provider):
    study.config |= lab_study(provider.url, ["m1", "m2"])
    asked = threading.Event()

    def keep_m1_waiting(request):
        if request.model == "m1":
            asked.set()
        return answer(request, delay_s=100 * (request.model == "m1"))

    provider.respond = keep_m1_waiting
    process = study.start("shards")
    assert asked.wait(120)
    wait_until(lambda: len(list(study.path.glob("results/shards/m2/*/run*.parquet"))) == 4, process)
    for job in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if any("/journal/m1-" in file.path for file in job.open_files()):
                job.send_signal(signal.SIGKILL)
    output, _ = process.communicate()
    assert process.returncode and "m1" in output and "ended with status -9" in output
    assert len(list(study.path.glob("results/shards/m2/*/run*.parquet"))) == 4

    provider.respond = answer
    provider.take_calls()
    study.run("shards")
    assert [call.model for call in provider.calls] == ["m1"] * 12


def test_ctrl_c_reaches_the_jobs_that_are_still_starting(study, provider):
    study.config |= lab_study(provider.url, ["m1", "m2", "m3"], concurrency=1)
    provider.respond = lambda request: answer(request, delay_s=2)
    study.run("results/work/exam.parquet")
    process = study.start("shards")
    assert any(line.startswith("total") for line in process.stdout)
    time.sleep(0.3)
    os.killpg(process.pid, signal.SIGINT)
    output, _ = process.communicate()
    assert process.returncode and "Traceback" not in output
    assert len(provider.calls) <= 3

"""Faults, kills and caps lose no reply and waste no money."""

import os
import random
import resource
import signal
import subprocess
import sys
import threading
import time

import pytest

from examinee.job import STUDY_VARIABLE
from support.exam import exam_csv, lab_study
from support.faults import PASSING_FAULTS
from support.provider import answer, error
from support.study import StudyFolder, wait_until

MARKS = ["model", "year", "question", "run", "selected", "key", "correct", "status"]
FIFTEEN = [f"m{n}" for n in range(15)]


def journalled(study):
    return sum(path.read_bytes().count(b"\n") for path in study.path.glob("journal/*.jsonl"))


def test_a_study_with_30_percent_faults_equals_a_clean_one(tmp_path, provider):
    config = lab_study(provider.url, models=["m1", "m2"], runs=3, concurrency=32)
    chance, faults = random.Random(1), list(PASSING_FAULTS.values())
    results = []
    for share in (0, 0.3):
        provider.respond = lambda r, share=share: (
            chance.choice(faults) if chance.random() < share else answer(r)
        )
        study = StudyFolder(tmp_path / str(share), **config)
        study.write("exam.csv", exam_csv(per_year=15))
        study.run("responses")
        results.append(study.responses()[MARKS])
    assert results[0].equals(results[1])
    assert len(results[0]) == 180 and len(provider.calls) > 180 + 180 * 1.25


def test_ten_kills_repeat_no_more_than_the_calls_in_flight(study, provider):
    study.write("exam.csv", exam_csv(per_year=150))
    provider.respond = lambda request: answer(request, delay_s=0.03)
    chance, lost = random.Random(2), 0
    for _ in range(10):
        moment = provider.n_calls + chance.randint(1, 40)
        process = study.start("shards")
        wait_until(lambda moment=moment: provider.n_calls >= moment, process)
        time.sleep(chance.uniform(0, 0.03))
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        lost_before, lost = lost, provider.n_calls - journalled(study)
        assert lost - lost_before <= 4
    assert "The last run was cut short" in study.run("responses")
    assert len(study.responses()) == 600
    assert len(provider.calls) <= 600 + 10 * 4


def test_ctrl_c_waits_for_the_replies_already_paid_for(study, provider):
    provider.respond = lambda request: answer(request, delay_s=1.5)
    process = study.start("shards")
    wait_until(lambda: provider.in_flight == 4, process)
    os.killpg(process.pid, signal.SIGINT)
    output, _ = process.communicate()
    assert "Run the same command to go on" in output and "Traceback" not in output
    assert journalled(study) == len(provider.calls) == 4
    provider.respond = answer
    study.run("shards")
    assert len(provider.calls) == 12


def job_command(study):
    """The model's job alone, as if it had outlived a killed Snakemake."""
    study.run("results/work/exam.parquet")
    (config,) = study.path.glob(".snakemake/examinee/study-*.json")
    command = [sys.executable, "-m", "examinee.job", "ask.job", "job.log", "m1"]
    return {"args": command, "cwd": study.path, "env": study.env | {STUDY_VARIABLE: str(config)}}


def test_a_full_disk_loses_only_the_calls_in_flight(study, provider):
    stopped = subprocess.run(
        **job_command(study),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500)),
        capture_output=True,
        text=True,
    )
    assert "The disk is full" in stopped.stderr and "Traceback" not in stopped.stderr
    assert 0 < journalled(study) < 12
    study.run("responses")
    assert len(study.responses()) == 12
    assert len(provider.calls) <= 12 + 4


def test_two_runs_at_once_do_not_pay_twice(study, provider):
    job, released = job_command(study), threading.Event()
    provider.respond = lambda r: answer(r) if released.wait(120) else error(400, "Never released")
    first = study.start("shards")
    wait_until(lambda: provider.n_calls, first)
    stray = subprocess.Popen(**job, stderr=subprocess.PIPE, text=True)
    assert "already running" in study.run("shards", fails=True)
    assert "Waiting for another job" in stray.stderr.readline()
    released.set()
    first.communicate(), stray.communicate()
    assert (first.returncode, stray.returncode) == (0, 0)
    assert len(provider.calls) == journalled(study) == 12


def test_fifteen_models_run_at_once_and_share_one_cap(study, provider):
    study.config |= lab_study(provider.url, FIFTEEN, budget_usd=1)
    paid, joined = {"usage": {"cost": 0.01}}, set()

    def respond_once_all_have_called(request):
        joined.add(request.model)
        if len(joined) < 15:
            return error(429, "Wait for the others", {"Retry-After": "0.2"})
        return answer(request, delay_s=0.05, **paid)

    provider.respond = respond_once_all_have_called
    assert "raise budget_usd" in study.run("shards", fails=True)
    spent = journalled(study)
    assert 100 <= spent <= 100 + 15

    study.config["budget_usd"] = 5
    provider.take_calls()
    study.run("responses")
    assert len(provider.calls) == 180 - spent
    assert study.responses().cost_usd.sum() == pytest.approx(1.8)


def test_other_models_finish_when_one_cannot_and_no_file_holds_the_key(study, provider):
    key = "sk-test-0123456789abcdef"
    study.env["LAB_KEY"] = key
    study.config |= lab_study(provider.url, ["m1", "gone"])
    study.config["providers"]["lab"]["api_key_env"] = "LAB_KEY"
    provider.respond = lambda r: (
        error(404, f"No {key}") if r.model == "gone" else answer(r, echo=key)
    )
    output = study.run(fails=True)
    ending = output[output.index("Examinee stopped") :]
    assert "gone: the model is retired" in ending and "remove it from 'models'" in ending
    assert len(list(study.path.glob("results/shards/m1/*/*.parquet"))) == 4

    del study.config["models"]["gone"]
    assert provider.take_calls()[0].headers["authorization"] == f"Bearer {key}"
    output += study.run()
    assert not provider.calls and (study.path / "results/report.html").exists()
    assert key not in output
    assert not [p for p in study.path.rglob("*") if p.is_file() and key.encode() in p.read_bytes()]

"""A study on a real Slurm, which `single-node.sh` starts."""

import os
import shutil
import subprocess

import pytest

from cluster.fetch import SMALL_MODEL
from support.study import ROOT, StudyFolder

KEY = "sk-test-stays-on-the-submitting-host"


def submitted_jobs():
    """By rule: the memory, time and GPUs that each job asked for."""
    fields = ["--states=all", "--noheader", "--Format=Comment:200,tres-alloc:200,TimeLimit:20"]
    lines = subprocess.check_output(["squeue", *fields], text=True).splitlines()
    return {line.split()[0].removeprefix("rule_"): line for line in lines}


def tables(study):
    return {path.name: path.read_bytes() for path in study.path.glob("results/tables/*.csv")}


@pytest.mark.skipif("EXAMINEE_TEST_SLURM" not in os.environ, reason="run single-node.sh")
def test_slurm_gives_the_local_run_s_tables(tmp_path, provider):
    config = {
        "questions": [{"table": ROOT / "example/key.csv", "images": ROOT / "example/images"}],
        "runs": 2,
        "providers": {"lab": {"base_url": provider.url, "api_key_env": "LAB_KEY"}},
        "models": {
            "Hosted": {"provider": "lab", "id": "m1", "input": "image"},
            "Hosted too": {"provider": "lab", "id": "m2", "input": "ocr"},
            "Small": {"provider": "local", "id": SMALL_MODEL, "input": "ocr", "max_tokens": 8},
        },
    }
    cluster = StudyFolder(tmp_path / "on slurm", **config)
    cluster.env["LAB_KEY"] = KEY
    cluster.run("--profile", str(ROOT / "profiles/slurm"), "--slurm-no-account")

    jobs = submitted_jobs()
    print(*(" ".join(line.split()) for line in jobs.values()), sep="\n")
    assert {"read_images", "ask_3_Small", "analyse_responses"} <= jobs.keys()
    assert not {"ask_1_Hosted", "ask_2_Hosted_too"} & jobs.keys()
    assert "mem=3810M" in jobs["ask_3_Small"] and " 38:00" in jobs["ask_3_Small"]
    assert "gpu:1" in subprocess.check_output(["scontrol", "show", "jobs"], text=True)
    assert len(provider.take_calls()) == 2 * 24 * 2
    # Slurm keeps each job's environment for as long as it remembers the job.
    environments = ["grep", "--recursive", "--text", "--quiet"]
    assert subprocess.run([*environments, "EXAMINEE_STUDY", "/var/lib/slurm"]).returncode == 0
    assert subprocess.run([*environments, KEY, "/var/lib/slurm"]).returncode == 1

    # The same replies, since a sampling model would not give them twice.
    local = StudyFolder(tmp_path / "local", **config)
    (local.path / "journal").mkdir()
    for replies in cluster.path.glob("journal/*.jsonl"):
        shutil.copy(replies, local.path / "journal")
    local.run()
    assert not provider.calls
    assert len(tables(local)) > 30 and tables(local) == tables(cluster)
    assert (cluster.path / "results/report.html").exists()

import os
import subprocess

import pytest

from examinee.ask.model_size import server_memory_mb
from examinee.config.study import Study
from examinee.workflow.cluster import keep_keys_from_slurm
from support.exam import lab_study


@pytest.mark.parametrize(
    ("model_id", "megabytes"),
    [
        ("HuggingFaceTB/SmolLM2-135M-Instruct", 3_810),
        ("meta-llama/Llama-3.1-70B-Instruct", 213_000),
        ("Qwen/Qwen3-30B-A3B", 93_000),
        ("Qwen/Qwen2.5-0.5b", 6_000),
        ("mistralai/Mixtral-8x7B-v0.1", 171_000),
        ("ours/model-4bit", 27_000),
    ],
)
def test_memory_follows_the_size_in_a_model_s_name(model_id, megabytes):
    assert server_memory_mb(model_id) == megabytes


def test_sbatch_gets_the_environment_without_the_keys(tmp_path, monkeypatch):
    sbatch = tmp_path / "it's here/sbatch"
    sbatch.parent.mkdir()
    sbatch.write_text('#!/bin/sh\necho "$1|$LAB_KEY|$OPENROUTER_API_KEY|$KEPT"\n')
    sbatch.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{sbatch.parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("LAB_KEY", "OPENROUTER_API_KEY", "KEPT"):
        monkeypatch.setenv(name, "set")
    config = lab_study("http://127.0.0.1:1/v1")
    config["providers"]["lab"]["api_key_env"] = "LAB_KEY"
    keep_keys_from_slurm(Study.model_validate(config))
    assert subprocess.check_output(["sbatch", "a b"], text=True) == "a b|||set\n"
    assert os.environ["LAB_KEY"] == "set"

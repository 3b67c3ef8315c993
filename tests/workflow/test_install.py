"""Examinee as a user gets it: through `./run`, or installed away from the checkout."""

import os
import shutil
import subprocess

import pandas as pd
from filelock import FileLock

from examinee.workflow.conda import CACHE
from support.study import ROOT


def test_run_says_in_two_lines_what_to_install(tmp_path):
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tools := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "cksum", "dirname", "head"):
        (tools / name).symlink_to(shutil.which(name))
    done = subprocess.run(
        [tmp_path / "run", "pytest"], env={"PATH": str(tools)}, capture_output=True, text=True
    )
    assert done.returncode == 1
    first, second = done.stderr.splitlines()
    assert "conda, mamba or micromamba" in first and "Install Miniforge" in second


def test_a_study_waits_while_another_installs_the_tools(study, tmp_path):
    with FileLock(tmp_path / "envs.lock"):
        process = study.start("--conda-prefix", str(tmp_path / "envs"))
        waited = any(line.startswith("Waiting for another study") for line in process.stdout)
        process.kill()
        process.communicate()
    assert waited and not list(tmp_path.glob("envs/*"))


def test_a_wheel_carries_a_study_from_images_to_its_report(tmp_path, provider):
    away = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    study, scripts = tmp_path / "my study", tmp_path / "venv/bin"

    def call(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=away, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    call("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    call("uv", "venv", "--python", ROOT / ".environment/bin/python", scripts.parent)
    call("uv", "pip", "install", "--python", scripts / "python", *tmp_path.glob("*.whl"))
    away["PATH"] = os.pathsep.join(
        folder for folder in away["PATH"].split(os.pathsep) if ".environment" not in folder
    )

    call(scripts / "examinee", "init", study, "--images", ROOT / "example/images")
    key = pd.read_csv(study / "exam/key.csv")
    key.assign(key=list("ABCD" * 6)).to_csv(study / "exam/key.csv", index=False)
    config = (study / "config/config.yaml").read_text()
    for switched_off in ("Mine:", "providers:", "  lab:"):
        config = config.replace(f"# {switched_off}", switched_off)
    second = "  Other: {provider: lab, id: other, input: image}\n  Mine:"
    config = config.replace("http://127.0.0.1:8000/v1", provider.url).replace("  Mine:", second)
    (study / "config/config.yaml").write_text(config)

    assert "No problem found" in call(scripts / "examinee", "check", cwd=study)
    assert "In all: 144 calls to make" in call(scripts / "examinee", "plan", cwd=study)
    assert not provider.calls
    output = call(scripts / "examinee", "run", "--cores", "2", cwd=study)
    assert f"The report is at {study / 'results/report.html'}" in output
    assert len(provider.calls) == 144
    assert len(pd.read_csv(study / "results/tables/glmm_means.csv")) == 2
    assert list((study / "results/manuscript").glob("*.docx"))
    # The tools are those that the checkout's own studies use.
    assert not list(study.glob(".snakemake/conda/*")) and list(CACHE.glob("envs/*/bin/Rscript"))
    assert "Nothing to be done" in call(scripts / "examinee", "run", "--dry-run", cwd=study)

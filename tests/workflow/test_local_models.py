"""Real OCR and real small models, through `transformers serve`."""

import shutil

import pandas as pd
import psutil
from ruamel.yaml import YAML

from support.outside import outside_file
from support.study import ROOT, StudyFolder


def servers_in(folder):
    found = psutil.process_iter(["cmdline", "cwd"])
    return [
        p for p in found if p.info["cwd"] == str(folder) and "serve" in (p.info["cmdline"] or [])
    ]


def test_the_example_reaches_its_report_and_is_asked_only_once(tmp_path):
    shutil.copytree(ROOT / "example", tmp_path / "example")
    study = StudyFolder(tmp_path, **YAML(typ="safe").load(ROOT / "config/config.yaml"))
    study.run()
    responses = study.responses()
    assert len(responses) == 3 * 24 * 3
    assert (responses.status == "answered").mean() > 0.7
    choices = responses.groupby(["model", "year", "question"]).selected.nunique()
    assert (choices > 1).groupby("model").any().all()
    assert (tmp_path / "results/report.html").exists()
    assert not servers_in(tmp_path)

    shutil.rmtree(tmp_path / "results")
    assert "calls to make" not in study.run("responses")
    assert study.responses().equals(responses)


def test_real_question_images_go_through_ocr_to_a_model(tmp_path):
    images = outside_file("data/images")
    model = {"provider": "local", "id": "HuggingFaceTB/SmolLM2-135M-Instruct", "max_tokens": 16}
    study = StudyFolder(
        tmp_path,
        questions=[{"table": images / "key.csv", "images": images}],
        runs=1,
        models={"Small": model | {"input": "ocr"}},
    )
    study.run()
    assert len(study.responses()) == 9 and study.responses().correct.notna().all()
    assert "endoscopic" in (tmp_path / "results/ocr/2024/1.txt").read_text()
    assert (tmp_path / "results/report.html").exists()


def test_a_vision_model_is_shown_the_image(tmp_path):
    model = {"provider": "local", "id": "HuggingFaceTB/SmolVLM-256M-Instruct", "max_tokens": 40}
    reading = {"input": "image", "temperature": 0, "prompt": "Copy the first line of the text."}
    study = StudyFolder(
        tmp_path, questions=[{"table": "key.csv"}], runs=1, models={"Eye": model | reading}
    )
    shutil.copy(ROOT / "example/images/2023/1.png", tmp_path / "q.png")
    study.write("key.csv", "year,question,key,image\n2023,1,B,q.png\n")
    study.run("shards")
    assert "sailor" in pd.read_parquet(tmp_path / "results/shards/Eye/2023/run1.parquet").reply[0]

"""Logs that the real inspect-ai and lm-eval made: see tests/fixtures/logs/make.py."""

import json
import runpy
import shutil
import struct
import zipfile
from pathlib import Path

import pytest
import zstandard

from support.study import ROOT
from support.tables import cells, collected, import_study, refusal, scored

LOGS = ROOT / "tests/fixtures/logs"
MADE = runpy.run_path(str(LOGS / "make.py"))
QUESTIONS, CHOICES = MADE["QUESTIONS"], MADE["CHOICES"]
BANK = json.dumps([{"question": q, "choices": c, "answer": "ABCD"[k]} for q, c, k in QUESTIONS])
COLUMNS = "question run selected correct"


def served(runs):
    """What the server chose in each of its first `runs` turns at a question."""
    return [
        f"{number} {run} {'ABCD'[choice]} {int(choice == key)}"
        for number, ((_, _, key), choices) in enumerate(zip(QUESTIONS, CHOICES, strict=True), 1)
        for run, choice in enumerate(choices[:runs], 1)
    ]


def results(path, columns=COLUMNS, **source):
    return cells(scored(import_study(LOGS / path, **source)), columns)


def copied(folder, pattern):
    return min(shutil.copytree(LOGS / folder, Path("logs").resolve()).glob(pattern))


def test_inspects_epochs_are_runs_and_its_score_of_c_is_not_option_c():
    assert results("inspect/epochs") == served(2)
    about = results("inspect/epochs", "model year prompt_tokens")
    assert set(about) == {"openai-api/lab/steady quiz 40"}


def test_a_resumed_run_counts_once():
    assert results("inspect/resumed") == ["1 1 C 1", "2 1 A 1", "3 1 B 1"]
    assert results(min(LOGS.glob("inspect/resumed/*")), "correct") == ["1", "1", "<NA>"]


def test_options_that_inspect_shuffled_return_to_the_banks_order():
    assert results("inspect/shuffled", key=BANK) == served(1)


def test_lm_evals_repeats_are_runs_and_its_filters_are_not():
    assert results("lm-eval/lab__writer") == served(3)


def test_lm_evals_options_ranked_by_likelihood():
    assert results("lm-eval/lab__ranker") == served(1)


def test_lm_eval_names_the_model_only_in_its_results_file():
    samples = copied("lm-eval/lab__writer", "samples_*")
    assert set(results(samples, "model")) == {"lab/writer"}
    next(samples.parent.glob("results_*")).unlink()
    assert "Add 'model: NAME'" in refusal(results, samples)
    assert set(results(samples, "model", model="Mine")) == {"Mine"}


def test_all_the_logs_join_one_bank():
    responses, questions, _ = collected(import_study(LOGS, key=BANK))
    assert (responses["model"].nunique(), len(questions), len(responses)) == (5, 3, 24)
    assert set(questions["topic"]) == {"basics"}


@pytest.mark.parametrize(("temperature", "are_runs"), [(None, True), (1, False)])
def test_two_logs_of_one_model_are_runs_only_if_their_settings_agree(temperature, are_runs):
    first = copied("inspect/shuffled", "*.json")
    log = json.loads(first.read_text())
    log["eval"]["task_id"], log["plan"]["config"]["temperature"] = "another", temperature
    first.with_name("again.json").write_text(json.dumps(log))
    if are_runs:
        assert results(first.parent, "run") == ["1", "2"] * 3
    else:
        assert "different settings" in refusal(results, first.parent)


@pytest.mark.parametrize("damage", [lambda b: b[:-200], lambda b: b.replace(b"\x28\xb5", b"??")])
def test_a_damaged_log_is_named(damage):
    log = copied("inspect/epochs", "*.eval")
    log.write_bytes(damage(log.read_bytes()))
    assert f"{log} is " in refusal(results, log)


@pytest.mark.parametrize(("stated", "cause"), [(4 * 10**9, "500 MB"), (1000, "damaged")])
def test_a_zstd_bomb_whether_or_not_it_states_its_size(stated, cause):
    log = Path("bomb.eval").resolve()
    with zipfile.ZipFile(log, "w") as archive:
        archive.writestr("header.json", zstandard.compress(b" " * 1_000_000) * 4000)
    content = bytearray(log.read_bytes())
    entry = content.rindex(b"PK\x01\x02")
    struct.pack_into("<H", content, entry + 10, 93)
    struct.pack_into("<I", content, entry + 24, stated)
    log.write_bytes(content)
    assert cause in refusal(results, log)


def test_a_folder_without_logs(tmp_path):
    assert "--log_samples" in refusal(results, tmp_path)


def test_the_years_that_a_logs_samples_give_are_kept():
    inspect = copied("inspect/shuffled", "*.json")
    log = json.loads(inspect.read_text())
    for sample in log["samples"]:
        sample["metadata"]["year"] = 2020 + sample["id"]
    inspect.write_text(json.dumps(log))
    assert results(inspect, "year question") == ["2021 1", "2022 2", "2023 3"]

    lm_eval = inspect.with_name("samples.jsonl")
    lines = next(LOGS.glob("lm-eval/lab__ranker/samples_*")).read_text().splitlines()
    samples = list(map(json.loads, lines))
    for year, sample in enumerate(samples, 2021):
        sample["doc"] |= {"year": year, "number": 7}
    lm_eval.write_text("\n".join(map(json.dumps, samples)))
    assert results(lm_eval, "year question", model="m") == ["2021 7", "2022 7", "2023 7"]

"""A change asks only what it must, and leaves no result stale."""

import os
import shutil

from support.exam import exam_csv
from support.provider import answer, error


def shards(study):
    """Each shard's bytes and date."""
    folder = study.path / "results/shards"
    return {
        str(path.relative_to(folder)): (path.read_bytes(), path.stat().st_mtime_ns)
        for path in folder.rglob("*.parquet")
    }


def contents(found):
    return {name: content for name, (content, _) in found.items()}.items()


def test_additions_ask_only_the_new_cells(study, provider):
    def asked():
        study.run("responses")
        return provider.take_calls()

    assert len(asked()) == 12
    first = shards(study)
    assert sorted(first) == [f"m1/{y}/run{r}.parquet" for y in (2021, 2022) for r in (1, 2)]

    odd_name = "lab/m2 {x} $(touch x) 'é'"
    added = {"provider": "lab", "id": "m2", "skip_years": [2021]}
    study.config["models"] = {odd_name: added} | study.config["models"]
    assert [call.model for call in asked()] == ["m2"] * 6
    assert first.items() < shards(study).items()
    assert set(study.responses().query("model == @odd_name").year) == {"2022"}

    study.config["runs"] = 3
    assert len(asked()) == 6 + 3
    before = shards(study)
    assert contents(first) < contents(before)

    exam = exam_csv(years=(2020, 2021, 2022))
    study.write("exam.csv", exam)
    assert len(asked()) == 3 * 3 * 2
    assert contents(before) < contents(shards(study))

    study.write("exam.csv", exam.replace("2 of 2021", "two of 2021") + "2021,9,A,New?,a,b,c,d\n")
    calls = asked()
    assert len(calls) == 6
    assert all("two of 2021" in call.prompt or "New?" in call.prompt for call in calls)
    assert len(study.responses()) == 3 * (10 + 6)


def test_corrections_and_rebuilds_need_no_call_key_or_server(study, provider):
    study.config["providers"]["lab"]["api_key_env"] = "LAB_KEY"
    study.env["LAB_KEY"] = "a-key-for-the-lab"
    study.run("responses")
    first = study.responses()
    provider.close()
    del study.env["LAB_KEY"]
    assert "Nothing to be done" in study.run("responses")

    chosen = first.selected[0]
    exam = study.write("exam.csv", exam_csv().replace("2021,1,B", f"2021,1,{chosen} or A"))
    os.utime(exam, (1, 1))  # As a copy restored from a backup would be.
    study.run("responses")
    assert (first.correct[0], study.responses().correct[0]) == (int(chosen == "B"), 1)
    assert study.responses().key[0] != "B"

    study.config["models"] = {"Renamed": study.config["models"]["m1"]}
    study.config["providers"]["lab"] |= {"concurrency": 2, "timeout_s": 5}
    study.run("responses")
    renamed = study.responses()
    assert set(renamed.model) == {"Renamed"}
    assert [each.name for each in (study.path / "results/shards").iterdir()] == ["Renamed"]

    study.run("responses", "--forceall")
    study.run("responses", "--delete-all-output")
    shutil.rmtree(study.path / "results")
    study.run("responses")
    assert study.responses().equals(renamed)

    shutil.rmtree(study.path / ".snakemake")
    study.config["runs"] = 1
    study.run("responses")
    assert set(study.responses().run) == {1}


def test_a_failed_call_is_missing_until_the_next_run_gets_it(study, provider):
    provider.respond = lambda r: error(413, "Too big") if "1 of 2021" in r.prompt else answer(r)
    assert "2 of 12 calls failed" in study.run("responses")
    failed = study.responses().query("status == 'failed'")
    assert len(failed) == 2 and failed.correct.isna().all()

    provider.respond = answer
    provider.take_calls()
    study.run("responses")
    assert len(provider.calls) == 2
    assert set(study.responses().status) == {"answered"}
    assert "Nothing to be done" in study.run("responses")


def test_one_shard_as_a_target_pays_for_its_model_alone(study, provider):
    study.config["models"]["m2"] = {"provider": "lab", "id": "m2"}
    assert "12 calls to make" not in study.run("plan")
    assert not provider.calls
    study.run("results/shards/m2/2021/run1.parquet")
    assert {call.model for call in provider.calls} == {"m2"}


def test_a_typo_stops_before_any_job(study, provider):
    study.config["models"]["m1"]["skip_years"] = [2012]
    assert "the exam has no year '2012'. Did you mean" in study.run(fails=True)
    assert not provider.calls and not (study.path / "results").exists()


def test_the_workflow_passes_its_lint(study):
    assert "good condition" in study.run("--lint")

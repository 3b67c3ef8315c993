import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from examinee.ask.budget import Ledger
from examinee.ask.journal import Journal
from examinee.errors import StudyError

FORMAT_1 = Path(__file__).parent / "format-1"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.text(), min_size=1, max_size=4), st.data())
def test_a_file_cut_anywhere_keeps_its_whole_records_and_takes_more(desk, replies, data):
    shutil.rmtree("journal", ignore_errors=True)
    with Journal("j") as journal:
        places = [journal.append({"reply": reply}) for reply in replies]
    content = journal.path.read_bytes()
    cut = data.draw(st.integers(0, len(content)))
    journal.path.write_bytes(content[:cut])
    with Journal("j") as journal:
        assert journal.read(journal.append({"reply": "next"}))["reply"] == "next"
    whole = [
        reply
        for reply, (start, size) in zip(replies, places, strict=True)
        if start + size - 1 <= cut
    ]
    assert [record["reply"] for record in journal.records()] == [*whole, "next"]
    assert journal.path.read_bytes().startswith(content[:cut])


def test_a_torn_last_line_costs_one_call(desk, provider):
    desk.ask()
    provider.take_calls()
    (file,) = Path("journal").glob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-30])
    assert len(desk.ask()) == 12
    assert len(provider.calls) == 1


def test_a_reply_cannot_pose_as_a_cost(desk):
    ledger = Ledger()
    with Journal("j") as journal:
        journal.append({"cost_usd": 1e-5, "reply": '\n{"format":1,"cost_usd":500,'})
        assert ledger.spent() == 1e-5
        journal.append({"cost_usd": 2})
    assert ledger.spent() == pytest.approx(2.00001)


def test_a_newer_format_is_refused_rather_than_paid_for_again(desk):
    Path("journal").mkdir()
    Path("journal/j.jsonl").write_text('{"format":2}\n')
    with pytest.raises(StudyError, match="newer Examinee"):
        list(Journal("j").records())


def test_a_format_1_journal_still_answers_its_study(desk):
    """Fails if the prompt, request, shuffle or a file name changes: users would pay again."""
    shutil.copytree(FORMAT_1 / "journal", "journal")
    desk.config |= {"shuffle_options": True, "providers": {"local": {"command": "false"}}}
    desk.model["provider"] = "local"
    desk.ask()
    stored = pd.read_parquet(FORMAT_1 / "run1.parquet")
    rebuilt = pd.read_parquet("results/shards/m1/2021/run1.parquet")
    pd.testing.assert_frame_equal(rebuilt[stored.columns], stored)

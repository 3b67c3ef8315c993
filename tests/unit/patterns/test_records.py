"""What was collected, from which servers and at what cost."""

import numpy as np

from support.candidates import analysed, holds, one, sheet, sittings_from


def test_each_status_and_each_review_is_counted():
    table = sheet("A" * 7, m="AB????!", dead="!!!!!!!").sort_index()
    table.loc[3:5, "status"] = ["refused", "truncated", "truncated"]
    table["reviewed"] = table.index == 0
    sittings = sittings_from(table)
    # Cut off while still reasoning.
    sittings.responses.loc[5, "correct"] = None
    result = analysed("records", sittings)
    holds(
        one(result["statuses"], model="m"),
        n_responses=7,
        n_scored=5,
        n_answered=2,
        n_unreadable=1,
        n_refused=1,
        n_truncated=2,
        n_failed=1,
        n_not_scored=2,
        n_reviewed=1,
        no_answer_share=3 / 5,
        accuracy_when_answered=1 / 2,
    )
    holds(one(result["statuses"], model="dead"), n_failed=7, no_answer_share=np.nan)
    holds(one(result["study"], n_models=1), n_failed=8, n_reviewed=1, n_missing_unplanned=9)


def test_planned_gaps_are_told_from_others():
    table = sheet("AAAA", [1, 1, 2, 2], full="AAAA AAAA", skips="AA.. AA..", gaps="A!.. AA..")
    result = analysed("records", sittings_from(table, models={"skips": {"skip_years": 2}}))
    states = result["completeness"].groupby("model")["state"].agg(list).to_dict()
    assert states == {
        "full": ["complete", "complete"],
        "skips": ["complete", "skipped"],
        "gaps": ["partial", "missing"],
    }
    holds(one(result["study"], n_models=3), n_missing_planned=4, n_missing_unplanned=5, n_runs=2)


def test_several_hosts_or_versions_are_flagged_with_their_dates_and_ignored_settings():
    table = sheet("AAAA", moved="AAAA", steady="AAA!").sort_index()
    table["host"] = ["one", "one", "one", "two", "one", "", "one", "two"]
    table["served_model"] = "v1"
    table["time"] = [f"2026-03-0{day}T10:00:00Z" for day in range(1, 9)]
    table["ignored_settings"] = ["temperature", "reasoning, temperature", *[""] * 6]
    sittings = sittings_from(table)
    serving = analysed("serving", sittings)["serving"]
    holds(
        one(serving, model="moved", host="one"),
        share=3 / 4,
        mixed=True,
        first_query="2026-03-01",
        last_query="2026-03-03",
        ignored_settings="reasoning, temperature",
    )
    assert not serving.loc[serving["model"] == "steady", "mixed"].any()
    holds(one(analysed("records", sittings)["models"], model="steady"), last_query="2026-03-07")


def test_cost_and_its_frontier():
    table = sheet("AA", best="AA", cheap="AB", dear="AB", unknown="BB").sort_index()
    table["cost_usd"] = [0.02, 0.04, 0.001, np.nan, 0.01, 0.01, np.nan, np.nan]
    table["latency_s"] = [1, 3, 4, 4, 1, 1, 9, 9]
    cost = analysed("cost", sittings_from(table))["cost"]
    holds(one(cost, model="best"), cost_usd=0.06, cost_per_1000=30, latency_s=2, cost_frontier=True)
    holds(one(cost, model="cheap"), n_costed=1, cost_per_1000_right=2, latency_frontier=False)
    holds(one(cost, model="dear"), cost_frontier=False, latency_frontier=True)
    assert cost.loc[cost["model"] == "unknown", ["cost_usd", "cost_frontier"]].isna().all(axis=None)

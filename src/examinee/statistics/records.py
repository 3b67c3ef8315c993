"""Who sat the exam, and what came back."""

import numpy as np
import pandas as pd

from examinee.statistics import roster
from examinee.statistics.accuracy import guessing_chance
from examinee.statistics.analysis import Results
from examinee.statistics.arrays import ratio
from examinee.statistics.sittings import Sittings

STATUSES = ("answered", "unreadable", "refused", "truncated", "failed")


def analyse(sittings: Sittings) -> Results:
    statuses = _statuses(sittings)
    models = _models(sittings).assign(n_scored=statuses["n_scored"])
    completeness = _completeness(sittings, models["n_runs"])
    return {
        "study": _study(sittings, models, statuses, completeness),
        "models": models.reset_index(),
        "completeness": completeness,
        "statuses": statuses.reset_index(),
    }


def query_dates(responses: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The first and last day with a reply, for each group that has one."""
    dated = responses.loc[(responses["time"] != "") & (responses["status"] != "failed"), by]
    days = dated.assign(day=responses["time"].str.slice(0, 10)).drop_duplicates()
    return days.groupby(by, observed=True).agg(
        first_query=("day", "min"), last_query=("day", "max")
    )


def distinct(responses: pd.DataFrame, column: str, by: list[str], between: str) -> pd.Series:
    """Each group's distinct values, in one text."""
    rows = responses.loc[responses[column] != "", [*by, column]].drop_duplicates().astype("str")
    return rows.groupby(by)[column].agg(lambda values: between.join(sorted(values)))


def _statuses(sittings: Sittings) -> pd.DataFrame:
    responses = sittings.responses
    scored = responses["correct"].notna()
    tallies = pd.DataFrame(
        {
            "n_responses": 1,
            "n_scored": scored,
            **{f"n_{status}": responses["status"] == status for status in STATUSES},
            "n_not_scored": ~scored,
            "n_reviewed": responses["reviewed"],
            "n_right": responses["correct"].fillna(0).astype(int),
        }
    )
    table = tallies.groupby(responses["model"], observed=True).sum()
    table = table.reindex(pd.Index(roster.all_models(sittings), name="model"), fill_value=0)
    return _with_shares(table)


def _with_shares(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(
        no_answer_share=ratio(counts["n_scored"] - counts["n_answered"], counts["n_scored"]),
        accuracy_when_answered=ratio(counts["n_right"], counts["n_answered"]),
    )


def _models(sittings: Sittings) -> pd.DataFrame:
    study, responses = sittings.study, sittings.responses
    arm_of = {name: arm for arm, names in roster.arm_groups(sittings).items() for name in names}
    n_runs = responses.groupby("model", observed=True)["run"].nunique()
    origins = distinct(responses, "origin", ["model"], " and ")
    settings = distinct(responses, "settings", ["model"], "; ")
    rows = []
    for name, route in roster.routes(sittings).items():
        model = roster.entry(study, name)
        rows.append(
            {
                "model": name,
                "family": study.family_of(name),
                "input": route,
                "open_weights": model.open_weights,
                "provider": model.provider or "",
                "id": model.id or "",
                "arm_of": arm_of.get(name, ""),
                "knowledge_cutoff": str(model.knowledge_cutoff or ""),
                "origin": origins.get(name, "asked" if model.provider else "imported"),
                "settings": settings.get(name, ""),
                "n_runs": max(n_runs.get(name, 0), study.runs if model.provider else 0),
            }
        )
    table = pd.DataFrame(rows).set_index("model").join(query_dates(responses, ["model"]))
    return table.fillna({"first_query": "", "last_query": ""})


def _completeness(sittings: Sittings, n_runs: pd.Series) -> pd.DataFrame:
    responses = sittings.responses
    sizes = responses.groupby("year", observed=True, sort=False)["question"].nunique()
    years = list(dict.fromkeys([*sittings.years, *sizes.index]))
    cells = pd.MultiIndex.from_product([n_runs.index, years], names=["model", "year"])
    table = cells.to_frame(index=False)
    counts = responses.groupby(["model", "year"], observed=True)["correct"].count()
    scored = counts.reindex(cells, fill_value=0).to_numpy(int)
    n_questions = sizes[table["year"]].to_numpy()
    expected = n_questions * n_runs.clip(lower=1)[table["model"]].to_numpy()
    skip_years = {name: roster.entry(sittings.study, name).skip_years for name in n_runs.index}
    skipped = np.array([year in skip_years[name] for name, year in cells])
    return table.assign(
        n_questions=n_questions,
        n_expected=expected,
        n_responses=scored,
        n_missing_planned=(expected - scored) * skipped,
        n_missing_unplanned=(expected - scored) * ~skipped,
        share_scored=scored / expected,
        state=np.select(
            [scored == expected, skipped, scored > 0], ["complete", "skipped", "partial"], "missing"
        ),
    )


def _study(
    sittings: Sittings, models: pd.DataFrame, statuses: pd.DataFrame, completeness: pd.DataFrame
) -> pd.DataFrame:
    sizes = sittings.questions["year"].value_counts()
    runs = models.loc[sittings.models, "n_runs"]
    dated = models[models["first_query"] != ""]
    row = {
        "title": sittings.study.title,
        "n_models": len(sittings.models),
        "n_families": len(set(roster.families(sittings))),
        "n_questions": len(sittings.questions),
        "n_years": len(sittings.years),
        "fewest_questions": sizes.min(),
        "most_questions": sizes.max(),
        "n_runs": runs.max(),
        "fewest_runs": runs.min(),
        "chance_accuracy": guessing_chance(sittings.questions).mean(),
        "shuffled": (sittings.responses["order"] != "").any(),
        **statuses.filter(regex="^n_").sum().to_dict(),
        **completeness.filter(like="n_missing").sum().to_dict(),
        "first_query": min(dated["first_query"], default=""),
        "last_query": max(dated["last_query"], default=""),
        "cost_usd": sittings.responses["cost_usd"].sum(min_count=1),
    }
    return _with_shares(pd.DataFrame([row]))

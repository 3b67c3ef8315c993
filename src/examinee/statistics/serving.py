"""A model served by several hosts or versions is not quite one examinee."""

from examinee.statistics import roster
from examinee.statistics.analysis import Results, Unsupported
from examinee.statistics.records import distinct, query_dates
from examinee.statistics.sittings import Sittings

SERVER = ["served_model", "host"]


def analyse(sittings: Sittings) -> Results:
    responses, by = sittings.responses, ["model", *SERVER]
    known = (responses[[*SERVER, "ignored_settings"]] != "").any(axis=1)
    replies = responses.loc[
        known & (responses["status"] != "failed"), [*by, "ignored_settings", "time", "status"]
    ]
    if replies.empty:
        raise Unsupported("No response records the version or host that served it.")
    table = replies.groupby(by, observed=True).size().to_frame("n_responses")
    table = table.join(query_dates(replies, by))
    table = table.join(distinct(replies, "ignored_settings", by, ",").map(_once_each))
    table = table.fillna("").reset_index()

    named = table[SERVER].mask(table[SERVER] == "").groupby(table["model"])
    place = {name: place for place, name in enumerate(roster.all_models(sittings))}
    table = table.assign(
        share=table["n_responses"] / table.groupby("model")["n_responses"].transform("sum"),
        mixed=(named.transform("nunique") > 1).any(axis=1),
        place=table["model"].map(place),
    )
    return {"serving": table.sort_values(["place", "share"], ascending=[True, False])}


def _once_each(settings: str) -> str:
    return ", ".join(sorted({setting.strip() for setting in settings.split(",")}))

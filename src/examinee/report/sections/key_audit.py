"""Keys that the models' answers cast doubt on."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure
from examinee.report.figures.plots.dots import Dot, DotPlot, DotRow
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import gap, points
from examinee.report.palette import ACCENT, MUTED, WARNING, Look, model_looks
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import agree, listed, opening, out_of, question_name

_MOST_ROWS = 15
_SUGGESTED, _KEYED = Look("On the suggestion", WARNING), Look("On the key", ACCENT, hollow=True)


def findings(tables: Tables) -> Iterator[str]:
    (summary,) = tables.rows("key_audit_summary")
    flagged = tables.rows("key_audit", flagged=True)
    if not flagged:
        yield "The audit flagged no key. It cannot see a wrong key that the models agree with."
        return
    names = (f"{question_name(r)} (key {r.key}, suggested {r.suggested})" for r in flagged)
    yield (
        f"{opening(out_of(summary.n_flagged, summary.n_questions, 'key'))} "
        f"{agree(summary.n_flagged, 'was', 'were')} flagged for review: {listed(names, 4)}. A flag "
        "can also mark a hard question, and no key was changed."
    )
    yield (
        f"With the suggested keys, accuracy would move by up to {gap(summary.largest_change)}, "
        f"{out_of(summary.n_ranks_changed, len(tables['key_audit_ranking']), 'model')} would "
        f"change rank, and first place would {'change' if summary.leader_changes else 'stand'}."
    )


def figures(tables: Tables) -> Iterator[Figure]:
    suspects = [row for row in tables.rows("key_audit")[:_MOST_ROWS] if row.suggested]
    rows = [
        DotRow(
            question_name(row),
            [
                Dot(_SUGGESTED, row.suggested_share, series=f"suggestion {row.suggested}"),
                Dot(_KEYED, row.key_share, series=f"key {row.key}"),
            ],
            "Flagged for review" if row.flagged else "Not flagged",
            f"{row.key} → {row.suggested}",
        )
        for row in suspects
    ]
    if rows:
        yield Figure(
            "key_audit",
            "The most suspect keys",
            "For each question, the share of answers on the key and on the likeliest other option, "
            "whose letters are at the right. The order also weighs how able the models were.",
            DotPlot(
                rows, Measure("Share of answers", include=(0, 1)), [_KEYED, _SUGGESTED], joined=True
            ),
        )
    if not any(row.flagged for row in suspects):
        return
    looks = model_looks(tables)
    moves = [
        DotRow(
            model,
            [
                Dot(looks[model], row.accuracy, series="as keyed"),
                Dot(looks[model]._replace(hollow=True), row.accuracy_if_changed, series="changed"),
            ],
            note=points(row.change),
        )
        for model, row in tables.by_model("key_audit_ranking").items()
    ]
    key = [Look("As keyed", MUTED), Look("With the suggestions", MUTED, hollow=True)]
    yield Figure(
        "key_changes",
        "Accuracy if the flagged keys were changed",
        "The change in points is at the right. Suggestions come from the models' own answers, so "
        "most models gain whether or not the key is wrong.",
        DotPlot(moves, ACCURACY, key, joined=True),
    )


TOPIC = Topic(
    "key_audit",
    "Key audit",
    ("key_audit",),
    findings,
    figures,
    {"key_audit": "rank year question key suggested score flagged key_share suggested_share"},
)

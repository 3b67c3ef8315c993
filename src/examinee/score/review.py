"""The review sheets, which list replies for a person to decide on. They never show the key."""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from examinee.files.write import write_csv
from examinee.job import note
from examinee.layout import REVIEW, Layout
from examinee.score import sheets
from examinee.score.decisions import Decision, read_decisions
from examinee.score.offers import Offer

# Well inside the 32,767 characters of a spreadsheet cell.
_EACH_END = 7_500
_CONTROL_CHARACTERS = r"[\x00-\x08\x0b-\x1f]"


def collect_decisions(layout: Layout) -> dict[str, Decision]:
    """Those under review/, and any typed under results/ by mistake, which are kept and used."""
    decisions = read_decisions(sheets.decision_files())
    for path in sheets.stray_files(layout):
        if path in (sheets.unreadable_sheet(layout), sheets.read_sheet(layout)):
            _keep_what_was_typed(path, decisions)
    strays = read_decisions(sheets.stray_files(layout))
    only_there = {key: one for key, one in strays.items() if not _is_among(key, one, decisions)}
    for path in sorted({decision.path for decision in only_there.values()}):
        note(
            f"The decisions in {path} are not all under {REVIEW}/. Move the file there, since "
            f"results are not meant to be kept. Until then they apply, unless {REVIEW}/ differs."
        )
    return only_there | decisions


def _is_among(reply_id: str, decision: Decision, others: Mapping[str, Decision]) -> bool:
    return reply_id in others and others[reply_id].choice == decision.choice


def _keep_what_was_typed(sheet: Path, saved: Mapping[str, Decision]) -> None:
    """Move an edited sheet out of the new one's way, unless review/ has all its decisions.

    One with no decision may have them in the wrong column.
    """
    typed = read_decisions([sheet])
    if not typed or not all(_is_among(key, one, saved) for key, one in typed.items()):
        names = (sheet.with_name(f"your-decisions-{number}.csv") for number in itertools.count(1))
        sheet.rename(next(name for name in names if not name.exists()))


def write_sheets(cases: pd.DataFrame, offers: Sequence[Offer], layout: Layout) -> None:
    """One row for each distinct reply to a question, in the order of the exam."""
    waiting = cases[cases["scored"] & ~cases["reviewed"] & (cases["text"].str.strip() != "")]
    waiting = waiting[~waiting["rule"].isin(["letter", "imported"])]
    waiting = waiting.assign(responses=waiting.groupby("reply_id")["responses"].transform("sum"))
    waiting = waiting.drop_duplicates("reply_id").sort_values("item", kind="stable")
    unread = waiting[waiting["shown"] == ""]
    read = waiting[waiting["shown"] != ""]

    stems = [offers[item].stem for item in unread["item"]]
    tables = {
        sheets.unreadable_sheet(layout): _sheet(
            unread, offers, status=unread["status"], text=pd.Series(stems, unread.index, "str")
        ),
        sheets.read_sheet(layout): _sheet(read, offers, read_as=read["shown"], rule=read["rule"]),
    }
    for path, table in tables.items():
        # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
        write_csv(table.rename(columns={"reply_id": "\ufeffreply_id"}), path)
    sheets.note_written(layout, list(tables))
    if len(unread):
        note(
            "Replies with no readable choice count as wrong. To decide on them yourself "
            f"({len(unread):,} in all), copy {sheets.unreadable_sheet(layout)} to {REVIEW}/ and "
            "fill in its 'decision' column."
        )


def _sheet(cases: pd.DataFrame, offers: Sequence[Offer], **details: pd.Series) -> pd.DataFrame:
    shown = list(zip(cases["item"].tolist(), cases["order"].tolist(), strict=True))
    listings = {key: _listing(offers[key[0]], key[1]) for key in set(shown)}
    sheet = cases[["reply_id", "year", "question", "model", "run", "responses"]].assign(**details)
    options = pd.Series([listings[key] for key in shown], index=cases.index, dtype="str")
    return sheet.assign(options=options, reply=_fit_in_a_cell(cases["text"]), decision="")


def _listing(offer: Offer, order: str) -> str:
    lines = [f"({letter}) {text}".strip() for letter, text in offer.shown(order).items()]
    return "\n".join(lines + [f"Choose {offer.n_select}."] * (offer.n_select > 1))


def _fit_in_a_cell(replies: pd.Series) -> pd.Series:
    long = replies[replies.str.len() > 2 * _EACH_END]
    ends = long.str.slice(stop=_EACH_END) + "\n[...]\n" + long.str.slice(-_EACH_END)
    return replies.mask(replies.index.isin(long.index), ends).str.replace(
        _CONTROL_CHARACTERS, " ", regex=True
    )

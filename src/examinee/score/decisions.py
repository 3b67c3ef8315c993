"""A person's decisions on replies: reading them, and putting them in place of the parser's."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from examinee.errors import StudyError
from examinee.files.cells import shorten
from examinee.files.problems import SeveralSheetsError
from examinee.files.read import read_table
from examinee.job import note
from examinee.questions.answers import spell
from examinee.score.offers import Offer

NONE, REFUSED = "none", "refused"
_WORDS = {NONE: NONE, "no answer": NONE, "unreadable": NONE, REFUSED: REFUSED, "refusal": REFUSED}
# It starts with a letter, so that no spreadsheet takes it for a number.
_REPLY_ID = re.compile(r"r[0-9a-f]{12}")
_MOST_ROWS_NAMED = 10


class Decision(NamedTuple):
    choice: str
    """Letters as the model saw them, `NONE` or `REFUSED`."""
    path: Path
    place: str
    """The file, sheet and row, for a message."""


def reply_ids(cases: pd.DataFrame, offers: Sequence[Offer]) -> list[str]:
    """People's files hold these, so what goes into one must never change.

    A decision follows the reply and what the model was offered, not the model's name or the run.
    """
    columns = ("item", "origin", "year", "question", "order", "text")
    ids = []
    for item, origin, *parts in zip(*(cases[name].tolist() for name in columns), strict=True):
        # An imported reply is never asked again, so describing its question later changes nothing.
        wording = offers[item].wording if origin == "asked" else ""
        ids.append("r" + hashlib.sha256(json.dumps([*parts, wording]).encode()).hexdigest()[:12])
    return ids


def read_decisions(paths: Sequence[Path]) -> dict[str, Decision]:
    """By reply id. Rows with no decision are skipped."""
    decisions: dict[str, Decision] = {}
    problems = []
    for path in paths:
        try:
            rows = list(_decided_rows(path))
        except StudyError as error:
            problems += error.problems
            continue
        for place, reply_id, typed in rows:
            choice = _WORDS.get(typed.lower().rstrip(".")) or spell(typed) or ""
            decision = Decision(choice, path, place)
            if problem := _problem(reply_id, typed, decision, decisions.get(reply_id, decision)):
                problems.append(f"{decision.place}: {problem}")
            else:
                decisions.setdefault(reply_id, decision)
    if problems:
        raise StudyError(*problems)
    return decisions


def _decided_rows(path: Path, sheet: str | None = None) -> Iterator[tuple[str, str, str]]:
    try:
        table = read_table(path, ["reply_id", "decision"], sheet)
    except SeveralSheetsError as several:
        for title in several.titles:
            yield from _decided_rows(path, title)
        return
    where = f"{path}, sheet '{sheet}'" if sheet else str(path)
    missing = [name for name in ("reply_id", "decision") if name not in table]
    if len(missing) == 2:
        note(f"{where} has no 'reply_id' or 'decision' column, so it is not used.")
        return
    if missing:
        raise StudyError(f"{where} needs the column '{missing[0]}', as in the review sheet.")
    decided = table[table["decision"] != ""]
    if decided.empty and not table.empty:
        note(f"{where} has nothing in its 'decision' column, so it changes no mark.")
    places = [f"{where}, row {row}" for row in decided.index]
    yield from zip(places, decided["reply_id"].str.lower(), decided["decision"], strict=True)


def _problem(reply_id: str, typed: str, decision: Decision, earlier: Decision) -> str:
    if not _REPLY_ID.fullmatch(reply_id):
        return f"{shorten(reply_id)} is not a reply_id. Copy it from the review sheet."
    if not decision.choice.isalpha():
        return (
            f"the decision {shorten(typed)} is not a choice. Write the letter that the reply "
            f"commits to, '{NONE}' or '{REFUSED}'."
        )
    if earlier.choice != decision.choice:
        return (
            f"this reply is decided as {decision.choice} here and as {earlier.choice} in "
            f"{earlier.place}. Keep one."
        )
    return ""


def apply_decisions(
    cases: pd.DataFrame, decisions: Mapping[str, Decision], offers: Sequence[Offer]
) -> pd.DataFrame:
    """`cases` with each decision as its verdict, and with `reviewed`."""
    reviewed = cases["reply_id"].isin(list(decisions)) & (cases["outcome"] != "failed")
    decided = cases[reviewed]
    _check_offered(decided, decisions, offers)
    _name_unused(decisions, set(decided["reply_id"]))

    choice = decided["reply_id"].map(lambda reply_id: decisions[reply_id].choice).astype("str")
    chose = ~choice.isin([NONE, REFUSED])
    no_choice = decided["outcome"].replace("replied", "unreadable").mask(choice == REFUSED, REFUSED)
    cases = cases.assign(reviewed=reviewed)
    cases.loc[reviewed, "shown"] = choice.where(chose, "")
    cases.loc[reviewed, "status"] = no_choice.mask(chose, "answered")
    cases.loc[reviewed, "rule"] = "review"
    cases.loc[reviewed, "scored"] = decided["scored"] | (choice != NONE)
    return cases


def _check_offered(
    decided: pd.DataFrame, decisions: Mapping[str, Decision], offers: Sequence[Offer]
) -> None:
    problems = {}
    for reply_id, item in zip(decided["reply_id"], decided["item"], strict=True):
        decision, offer = decisions[reply_id], offers[item]
        if decision.choice in (NONE, REFUSED):
            continue
        if not set(decision.choice) <= offer.options.keys():
            cause = f"{decision.choice} is not among the options, A to {max(offer.options)}"
        elif len(decision.choice) > 1 == offer.n_select:
            cause = f"this question takes one option, not {decision.choice}"
        else:
            continue
        problems[reply_id] = (
            f"{decision.place}: {cause}. Write '{NONE}' if the reply commits to no option on offer."
        )
    if problems:
        raise StudyError(*(problems[key] for key in decisions if key in problems))


def _name_unused(decisions: Mapping[str, Decision], used: set[str]) -> None:
    if unused := [decision.place for key, decision in decisions.items() if key not in used]:
        note(
            f"Decisions that match no reply in this study are not used ({len(unused)} in all): "
            f"{'; '.join(unused[:_MOST_ROWS_NAMED])}. The question may have been asked again, or "
            "the model removed."
        )

"""Whether two files word a question alike, and how their options line up."""

import re
from collections import defaultdict
from typing import Any

from examinee.errors import StudyError
from examinee.files.cells import caseless
from examinee.keys import EITHER, LETTERS, accepted, selection
from examinee.questions.columns import OPTIONS

Facts = dict[Any, Any]


def _options(facts: Facts) -> list[str]:
    return [facts[letter] for letter in OPTIONS if facts[letter]]


def same_options(known: Facts, facts: Facts) -> bool:
    ours, theirs = (sorted(map(caseless, _options(side))) for side in (known, facts))
    return not ours or not theirs or ours == theirs


def are_alike(known: Facts, facts: Facts) -> bool:
    """Allows for mended typing, and for a stem inside a longer prompt."""

    def overlap(ours: set[str], theirs: set[str]) -> float:
        return len(ours & theirs) / min(len(ours), len(theirs)) if ours and theirs else 1

    # Runs of characters serve languages without spaces too.
    stems = (set(re.findall(r"(?=(.{3}))", caseless(side["text"]))) for side in (known, facts))
    options = (set(map(caseless, _options(side))) for side in (known, facts))
    return overlap(*stems) >= 0.75 and overlap(*options) >= 0.5


def option_order(known: Facts, facts: Facts) -> str:
    """Our letters in the order that the import shows them; empty if that is our order."""
    ours, theirs = _options(known), _options(facts)
    if sorted(ours) != sorted(theirs):
        ours, theirs = list(map(caseless, ours)), list(map(caseless, theirs))
    if all(
        text not in ours or ours[place : place + 1] == [text] for place, text in enumerate(theirs)
    ):
        return ""
    if sorted(ours) != sorted(theirs):
        raise StudyError(
            f"the options differ from those at {known['source']} in both order and wording, so "
            "their letters cannot be compared. Make the two agree."
        )
    letters = defaultdict(list)
    for letter, text in zip(LETTERS, ours, strict=False):
        letters[text].append(letter)
    return "".join(letters[text].pop(0) for text in theirs)


def reordered(key: str, order: str) -> str:
    table = str.maketrans(LETTERS[: len(order)], order)
    return EITHER.join(sorted(selection(either.translate(table)) for either in accepted(key)))

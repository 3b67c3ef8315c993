"""Reads the option that a reply commits to, or nothing."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from examinee.keys import selection


class Reading(NamedTuple):
    selected: str
    rule: str


def visible_text(reply: str) -> str:
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


def is_refusal(reply: str) -> bool:
    return bool(re.search(r"(?i)\bI can(?:no|')t (?:help|assist)", reply))


def read_reply(
    reply: str, options: Mapping[str, str], n_select: int = 1, *, cut_off: bool = False
) -> Reading | None:
    found = re.fullmatch(r"(?i:answer: *)?\(?([A-J]+)\)?\.?", visible_text(reply))
    if found and set(found[1]) <= set(options) and (n_select > 1 or len(found[1]) == 1):
        return Reading(selection(found[1]), "letter")
    return None

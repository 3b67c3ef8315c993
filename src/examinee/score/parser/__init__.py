"""Reads the option that a reply commits to, or nothing: it never guesses.

1. `visible` and `markup` reduce the reply to plain text.
2. `texts`, `letters` and `mentions` find where it names options; `passages` adds the words around.
3. `statements` and `claims` pick the mentions put forward as the answer, unless `stance` objects.
4. `settle` weighs these claims against each other and against `corrections`.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from examinee.keys import selection
from examinee.score.parser.markup import plain_characters, plain_text
from examinee.score.parser.mentions import find_mentions
from examinee.score.parser.passages import lay_out
from examinee.score.parser.refusal import REFUSAL
from examinee.score.parser.settle import settle
from examinee.score.parser.visible import abridge, next_question, visible_text

__all__ = ["Reading", "is_refusal", "read_reply", "visible_text"]

# What the default prompt asks for, and so nearly every reply.
_LETTERS_ALONE = re.compile(r"(?:Answer: ?)?([A-J]|a?b?c?d?e?f?g?h?i?j?)\.?")


class Reading(NamedTuple):
    selected: str
    rule: str


def read_reply(
    reply: str, options: Mapping[str, str], n_select: int = 1, *, cut_off: bool = False
) -> Reading | None:
    """`options` maps each letter on offer to its text, which may be "".

    `cut_off` says that the server ended the reply, so that only an explicit choice counts.
    """
    alone = _LETTERS_ALONE.fullmatch(reply.strip())
    if alone and (len(alone[1]) == 1 if n_select == 1 else not cut_off):
        return _if_offered(alone[1].upper(), "letter", options, n_select)

    text = _plain(reply)
    if (end := next_question(text)) is not None and not _repeats_options(text[end:], options):
        text, cut_off = text[:end].strip(), False
    mentions = find_mentions(text, options, several=n_select > 1)
    claim = settle(lay_out(text, mentions, cut_off), n_select) if mentions else None
    if not claim or claim.passage.mention.torn:
        return None
    letters = claim.passage.mention.letters
    if cut_off and len(letters) < n_select:
        return None
    return _if_offered(letters, claim.rule, options, n_select)


def is_refusal(reply: str) -> bool:
    """Whether a reply with no choice in it declines to give one."""
    return bool(REFUSAL.search(_plain(reply).lower()))


def _plain(reply: str) -> str:
    # Abridged twice, since one character can normalise to as many as eighteen.
    return plain_text(abridge(plain_characters(abridge(visible_text(reply)))))


def _repeats_options(text: str, options: Mapping[str, str]) -> bool:
    return all(option and option.lower() in text.lower() for option in options.values())


def _if_offered(letters: str, rule: str, options: Mapping[str, str], n: int) -> Reading | None:
    chosen = set(letters)
    # Naming every option is an echo of the question, unless all are to be picked.
    too_many = len(chosen) > n and (n == 1 or len(chosen) == len(options))
    if not chosen or too_many or not chosen <= options.keys():
        return None
    return Reading(selection(letters), rule)

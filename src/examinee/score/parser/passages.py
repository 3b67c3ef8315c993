"""A reply as its mentions, each with the words around it.

Mentions are masked in those words, so that an option such as "No treatment" negates nothing and
"C. difficile" ends no sentence.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from examinee.score.parser.mentions import Mention
from examinee.score.parser.words import CLOSES, MARKED, MENTION, any_of

_REACH = 200
# A model caught in a loop can name an option thousands of times.
_MOST_AT_EACH_END = 150
_SENTENCE_END = re.compile(r"[.!?]+(?: |$)|\n")
_HEADING = re.compile(rf"(?:[:→{MARKED}]|\bis|\bare|{any_of('answer', 'answer')})$")
_LINE_START = re.compile(r"(?:^|\n)(?:\| ?|\d\d?[.)] )?\Z")
_FINISHED = re.compile(rf"(?:(?<!\.)\.|[!{MENTION}✓✗]|\w\)|correct)[ )\]|]*$")
_OPEN_CLAUSE = re.compile(
    rf"\b(?:which|whereas|while|because|since|although) (?:\w+ ){{0,2}}{MENTION}$"
)
_DANGLING = re.compile(
    r"(?:[,(:-]|\.\.|\b(?:an?|the|of|to|in|by|and|or|that|which|with))$"
    r"|\b(?:is|would|causes|gives)\b"
)
_CAPITALISED = re.compile(r" [A-Z\d]")
_TAIL = re.compile(
    r"(?: (?!is\b|are\b|\w+(?:[^si]s|ld|ly)\b)[\w/-]+){1,2}(?:[.\n]|$)"
    r"| (?:of|in|at|on|from|via|for|secondary)\b"
)
# Between a subject and its verb: "Option B, some drug, is" or "Option B (some drug) is".
_GLOSS = re.compile(
    rf"(?: \([^()\n{MENTION}]{{1,100}}\)"
    rf"|, (?!(?:which|as|because|since|and)\b)[^,.\n{MENTION}]{{1,100}},)"
    r"(?= (?:is|are|was|would|does|can|could|may|might|has|seems)\b)"
)
_GOES_ON = re.compile(
    r", (?:(?:by|in) contrast|on the other hand|however|meanwhile|though),"
    r"|, (?:is|are|would|does|can|has|usually|typically|often|classically|causes|gives) "
)
_LONGEST_UNPUNCTUATED_LABEL = 10
_UNKNOWN_LABEL = re.compile(r"\.?(?: [\w'/-]+){1,8}")
_INTRODUCES_OTHERS = re.compile(r"\b(?:others?|why not|explanation|incorrect|wrong|remaining)\b")


@dataclass(frozen=True)
class Passage:
    mention: Mention
    at: int
    """Its place in the masked text."""
    before: str
    """Its sentence up to it."""
    heading: str
    """The line above, if the mention starts a line that this one introduces."""
    after: str
    """Its sentence from it on, with the closing punctuation."""
    line: str
    """Its line from it on."""
    closed: bool
    """It is named for its own sake, and is not the subject of a further remark."""
    listed: bool
    """It heads one entry in a walk through the options."""


@dataclass(frozen=True)
class Reply:
    text: str
    """In lower case, with one character for each mention."""
    passages: list[Passage]
    cut_off: bool
    finished: bool
    """It surely ran to its end."""
    trails_off: bool
    """It seems to stop in mid-sentence. A short reply without a full stop does neither."""


def lay_out(text: str, mentions: list[Mention], cut_off: bool) -> Reply:
    pieces, places, length, reached = [], [], 0, 0
    for mention in mentions:
        pieces.append(text[reached : mention.start].lower())
        places.append(length + len(pieces[-1]))
        length, reached = places[-1] + 1, mention.end
    masked = MENTION.join([*pieces, text[reached:].lower()])

    placed = list(zip(mentions, places, strict=True))
    listed = _listed(masked, placed)
    del placed[_MOST_AT_EACH_END:-_MOST_AT_EACH_END]
    passages = [
        _passage(masked, mention, at, at in listed, _heads_unknown_text(text, mention))
        for mention, at in placed
    ]
    finished = not cut_off and bool(_FINISHED.search(masked[-12:]))
    finished = finished and not _OPEN_CLAUSE.search(masked[-60:])
    is_label = len(masked.split()) <= _LONGEST_UNPUNCTUATED_LABEL and not _DANGLING.search(masked)
    is_label = is_label and len(passages) == 1
    return Reply(masked, passages, cut_off, finished, cut_off or not (finished or is_label))


def _heads_unknown_text(text: str, mention: Mention) -> bool:
    """As in "(D) Some diagnosis", or "D. Amiodarone infusion" where the option is the drug."""
    bracketed = text[mention.end - 1] == ")"
    tail = (mention.named or bracketed) and _TAIL.match(text, mention.end)
    capitalised = not mention.named and _CAPITALISED.match(text, mention.end)
    return mention.lettered and bool(tail or capitalised)


def _passage(text: str, mention: Mention, at: int, listed: bool, labels: bool) -> Passage:
    earlier, later = text[max(at - _REACH, 0) : at], text[at + 1 : at + _REACH]
    line = later.partition("\n")[0]
    if gloss := _GLOSS.match(later):
        later = later[gloss.end() :]
    end = _SENTENCE_END.search(later)
    heading = ""
    if earlier.endswith("\n"):
        above = _SENTENCE_END.split(earlier.rstrip())[-1]
        heading = f"{above} " if _HEADING.search(above) else ""
    return Passage(
        mention,
        at,
        before=_SENTENCE_END.split(earlier)[-1],
        heading=heading,
        after=later[: end.end()].rstrip() if end else later,
        line=line,
        closed=(labels or bool(CLOSES.match(later))) and not _GOES_ON.match(later),
        listed=listed,
    )


def _listed(text: str, placed: list[tuple[Mention, int]]) -> set[int]:
    """The places of mentions that start lines in the options' own order."""
    heads = [
        (mention, at)
        for mention, at in placed
        if not mention.slight and _LINE_START.search(text, max(at - 6, 0), at)
    ]
    listed = set()
    for (first, at), (second, next_at) in pairwise(heads):
        if at not in listed and _stands_apart(first, text[at + 1 : next_at]):
            continue
        if first.letters[-1] < second.letters[0] and first.lettered == second.lettered:
            listed |= {at, next_at}
    return listed


def _stands_apart(mention: Mention, below: str) -> bool:
    """The answer "A" above a walk through the others is not that walk's first entry."""
    line, _, rest = below.partition("\n")
    if len(line) < 2:
        return not (mention.named or mention.marked) or bool(_INTRODUCES_OTHERS.search(rest))
    is_label = not mention.named and _UNKNOWN_LABEL.fullmatch(line)
    return bool(is_label and _INTRODUCES_OTHERS.search(rest) and rest.rstrip()[-1] in ":?")

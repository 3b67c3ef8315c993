"""Claims, and the explicit kind: "the answer is", "I choose", a box or an answer field."""

import re
from enum import IntEnum
from typing import NamedTuple

from examinee.score.parser import stance
from examinee.score.parser.passages import Passage
from examinee.score.parser.words import (
    BUT,
    FILLER,
    IS,
    MARKED,
    MENTION,
    SO,
    any_of,
)


class Force(IntEnum):
    IMPLIED = 1
    STATED = 2
    FINAL = 3


class Claim(NamedTuple):
    passage: Passage
    rule: str
    force: Force
    fresh: bool = False
    """Its sentence holds nothing that could limit it, as "in a child" would."""
    tentative: bool = False
    """It says "would be" or "in a child", which after an answer speaks of some other case."""
    contradicted: bool = False
    """It sums up claims that disagree with no reason given."""


BEST = (
    r"(?:correct|right|best|better|final|closest|selected|chosen|preferred|revised|likeliest|my|our"
    r"|only(?: \w+)?|(?:most|more) (?:likely|appropriate|accurate|probable|suitable|plausible"
    r"|fitting|reasonable|consistent|effective))"
)
CHOICE = r"(?:options?|choices?|letters?|selection|pick|responses?|one|guess|bet|fit|match|vote)"
_SCOPE = r"(?: (?:to|for|in|from|among|of|here|that|i|based|given)\b[^:;§]{0,70}?| \d+| \(\w+\))??"
_LINK = rf"{FILLER}[ ,]{{0,2}}(?:{IS}|[-:=→|]){FILLER}(?: ?[-:=→,.(\[]){{0,3}} ?"
_STATED = re.compile(
    rf"\b(?:(?:answers?|ans|{BEST} (?:\w+ )?{CHOICE}|{CHOICE} to (?:pick|choose|select|mark))"
    rf"(?: (?:choice|option|letter|key))?{_SCOPE}{_LINK}"
    rf"|(?:correct|final|best|my|mak\w+ the) answer ?)"
    rf"(?:(?:it|that|this) ?{IS}{FILLER} )?$"
    r"|^(?:option|choice|letter|selection|selected|final|verdict|key|solution|correct) ?[:=] ?$"
)
_CHOSEN = re.compile(
    r"(?:\b(?:i|we)(?:'d|'ll|'m| am| would| will| shall| must| have| to| going| inclined| \w+ly"
    r"| now| still| therefore){0,4} |^|[,;:] |\b(?:so|let me|let's|let us) )"
    r"(?:choos(?:e|ing)|chose|chosen|pick(?:ing)?"
    r"|select(?:ing|ed)?|go(?:ing)? (?:with|for)|opt(?:ing)? for|settl(?:e|ing) on|vote(?: for)?"
    r"|(?:stick|stay)(?:ing)? with|stand by|lean(?:ing)? to(?:wards?)?|commit to|take|mark"
    r"|lock(?:ing)? in"
    r"|my money is on)"
    rf"{FILLER}:? ?$|\bi(?:'d|'ll| would| will)? (?:say|answer|meant?){FILLER}:? ?$"
    rf"|\b(?:chang|switch|revis|updat|amend|correct)\w* "
    rf"(?:(?:my|the) (?:\w+ )?\w+ |it |that |this )?"
    rf"(?:from {MENTION} )?to:? $|(?<!would )\bmake (?:that|it) $"
)
_FOREIGN_STATED = re.compile(
    rf"{any_of(role='answer')}[^.,;!?{MENTION}]{{0,36}}$"
    rf"|{any_of(role='correct')} $|{any_of(role='correct')}(?: \w+)? ?"
    rf"(?:[:=]|es|é|è|est|ist|is|的是|的选项是|のは|ものは|[-—])[^.,;!?{MENTION}]{{0,12}}$"
)
_DENIED = re.compile(
    r"(?:\b(?:not|never|cannot|doubt\w*|disagree|deny)|n't)"
    r"(?: (?:\w+ )?(?:think|believe|say|sure|certain|mean|claim"
    r"|tell|confirm|conclude|convinced|agree|true|case)\w*\b.*|(?: that| the| an?| my)*) ?$"
    r"|\b(?:wrong|incorrect|false|least \w+|unlikely|tempting|popular|common|obvious|naive|worst"
    r"|intuitive|trap|mistaken|no|second|next|other|possible)"
    r"(?: (?:to say|that|the|but wrong))*[ -]$"
)
_OTHER_CASE = re.compile(
    r"(?:^|[:;(] ?|\b(?:but|however|whereas|while),? )"
    r"(?:in|for|with|when)\b(?! (?:th(?:is|e|at|ese)"
    r"|my|our|all|short|summary|conclusion|fact|light|view|hindsight|retrospect|any|reality)\b)"
)
_ASIDE = re.compile(
    r"\b(?:not|wrong|incorrect|avoid|eliminate|exclude|rule|reject|discard"
    r"|(?:second|next|other|backup|fallback|alternative) (?:answer|choice|option|guess|pick))\b"
)
_FINAL = re.compile(r"\b(?:final|definitive|corrected|revised|updated|endgültige?)\b|最终|最終")
_NOTHING_LIMITING = re.compile(rf"(?:\W|\b(?:{SO}|{BUT}|the|my|our|then|i think|i believe)\b)*")


def stated_claim(passage: Passage) -> Claim | None:
    before = passage.before or ("" if passage.listed else passage.heading)
    marked = re.search(rf"{MARKED}[ {MARKED}(]*$", before)
    cue = marked or _STATED.search(before) or _CHOSEN.search(before)
    if not cue and not (cue := _foreign_cue(passage, before)):
        return None
    lead_up = before[: cue.start()]
    if _DENIED.search(lead_up.rpartition(",")[2]) or _ASIDE.search(cue[0]):
        return None
    if stance.is_supposed(passage, lead_up, cue[0]):
        return None
    if not passage.closed and stance.is_negative(stance.first_clause(passage.after)):
        return None
    force = Force.FINAL if _FINAL.search(before[-60:]) else Force.STATED
    if marked and passage.mention.slight:
        force = Force.IMPLIED
    fresh = bool(_NOTHING_LIMITING.fullmatch(re.sub(BEST, "", lead_up)))
    tentative = "would" in cue[0] and not cue[0].startswith("i ")
    tentative = tentative or (force < Force.FINAL and bool(_OTHER_CASE.search(lead_up)))
    return Claim(passage, "marked" if marked else "stated", force, fresh, tentative)


def _foreign_cue(passage: Passage, before: str) -> re.Match[str] | None:
    """Word order varies, so any few words may come between, as long as none is a negation."""
    cue = _FOREIGN_STATED.search(before)
    clause = re.split("[,;]", before)[-1] + re.split("[,;(]| - ", passage.after)[0]
    return None if stance.FOREIGN_NEGATION.search(clause) else cue

"""From all that a reply claims to the one choice that it is left with, if any."""

import re
from dataclasses import replace

from examinee.keys import selection
from examinee.score.parser import corrections, stance
from examinee.score.parser.claims import claim_of
from examinee.score.parser.passages import Passage, Reply
from examinee.score.parser.refusal import REFUSAL
from examinee.score.parser.statements import Claim, Force
from examinee.score.parser.words import BECAUSE, BUT, MENTION, SO

_SOME_PROSE = re.compile(r"(?:\b\w+\b[^\w\n]+){4}|[^\x00-\u024f]{6}")
_LIST_ENTRY = re.compile(rf"\n(?:{MENTION}[.\n]|\d+[.)] )")
_ONLY_A_CUE = re.compile(r"(?:\W|\b(?:the|final|answer|is)\b)*")
_OPENING_REMARK = re.compile(rf"\W*(?!{BECAUSE})\b\w")
_UNKNOWN_REMARK = re.compile(r"\.? [^.]{1,80}?(?: (?:is|are|would|causes|gives) |: | - )")
_SUMS_UP = re.compile(rf"\b(?:{SO})\b")
_LONGEST_SECOND_THOUGHT = 1500
_LONGEST_PHRASE = 3
_DRAWS_ON = re.compile(
    rf"[,.;]?\s+(?:{SO}|which (?:is|means)|that is|(?:the )?(?:\w+ )?answer)\b[^.]{{0,40}}"
)
# "A in children and D in adults", or "B is right, and so is C".
_SHARED = re.compile(
    rf"[^{MENTION}]*\b(?:so|as) (?:is|does) {MENTION}|"
    rf" (?:in|for|when|with)\b(?! th(?:is|e) (?:case|patient|question))[^.]*{MENTION} "
    rf"(?:in|for|when|with|otherwise)"
)
_MOVES_ON = re.compile(rf"\?|\b(?:{BUT}|instead|(?:this|diagnosis|answer) is|answer:|next,|now,)")
_MERE_REMARK = re.compile(
    r" (?:would|might|could|may)\b(?! be (?:the|my|best|given|used|indicated))"
)
# There is no end to the ways of saying "is wrong", so what follows "is" must be known to favour.
_NOT_IN_FAVOUR = re.compile(
    rf"{_MERE_REMARK.pattern}| (?:is|are|seems?|appears?|looks?|sounds?) (?!(?:\w+ly )?(?:the|my"
    r"|what|most|best|likely|responsible|present"
    r"|\w+ed|given|seen|low|high|lacking|deficient|first|to blame)\b)"
)


def settle(reply: Reply, n_select: int) -> Claim | None:
    claims = [claim for passage in reply.passages if (claim := claim_of(passage, reply))]
    if not claims:
        return _only_named(reply, n_select)
    held = claims[0]
    for claim in claims[1:]:
        held = _weigh(held, claim, reply, n_select)
    return None if _is_undone(held, reply, n_select) else held


def _letters(claim: Claim) -> set[str]:
    return set(claim.passage.mention.letters)


def _with_letters(claim: Claim, letters: set[str], torn: bool) -> Claim:
    mention = replace(claim.passage.mention, letters=selection("".join(letters)), torn=torn)
    return claim._replace(passage=replace(claim.passage, mention=mention))


def _weigh(held: Claim, later: Claim, reply: Reply, n_select: int) -> Claim:
    """What a reply holds once it has made a further claim."""
    between = reply.text[held.passage.at + 1 : later.passage.at]
    undecided = held.passage.mention.torn or len(_letters(held)) > n_select
    stronger = held if held.force >= later.force else later
    if _letters(later) == _letters(held) and not undecided and not later.passage.mention.torn:
        return stronger._replace(passage=later.passage)
    if corrections.CORRECTION.search(between) and not later.tentative:
        return later._replace(rule="correction", force=stronger.force)
    if _outranks(later, held, between):
        return later
    if _is_aside(later, held) or _is_explanation(held, later, n_select):
        return held
    replaceable = later.force == held.force and not held.contradicted and not later.tentative
    if replaceable and (_restates(later, between, undecided) or _is_echo(held)):
        return later
    both = _letters(held) | _letters(later)
    parts = len(both) <= n_select and not undecided and not later.passage.mention.torn
    rambles = held.contradicted or (not parts and not undecided and later.force >= Force.STATED)
    summed = stronger._replace(passage=later.passage, contradicted=rambles)
    return _with_letters(summed, both, torn=not parts)


def _is_firm(claim: Claim) -> bool:
    """As against an inference, or an opening remark that may have begun a walk through options."""
    passage = claim.passage
    remarks = _OPENING_REMARK.match(passage.after) or _UNKNOWN_REMARK.match(passage.line)
    return claim.force >= Force.STATED or (claim.rule == "opening" and not remarks)


def _outranks(later: Claim, held: Claim, between: str) -> bool:
    if later.force <= held.force or (later.tentative and (_is_firm(held) or not later.fresh)):
        return False
    if held.force == Force.STATED:
        return not _ONLY_A_CUE.fullmatch(between)
    # "It is asthma, so the answer is D" gives a text and a letter that disagree.
    mention = held.passage.mention
    by_text = mention.named and (held.rule == "conclusion" or not mention.lettered)
    return not (by_text and _DRAWS_ON.fullmatch(between))


def _is_aside(later: Claim, held: Claim) -> bool:
    """It tells what the answer would be in some other case."""
    return later.tentative and not later.fresh and (_is_firm(held) or later.force == Force.IMPLIED)


def _restates(later: Claim, between: str, undecided: bool) -> bool:
    """A second answer replaces the first only after an argument; else the model may be rambling."""
    if later.force < Force.STATED or not later.fresh or len(between) > _LONGEST_SECOND_THOUGHT:
        return False
    return bool(_SOME_PROSE.search(between) and (undecided or not _LIST_ENTRY.search(between)))


def _is_echo(claim: Claim) -> bool:
    return len(_letters(claim)) > 2 and not claim.passage.mention.torn


def _is_explanation(held: Claim, later: Claim, n_select: int) -> bool:
    """After its answer, a reply may go through the options, or through the parts of its choice."""
    if later.force >= Force.STATED or not (held.force >= Force.STATED or held.rule == "opening"):
        return False
    if held.passage.mention.torn or len(_letters(held)) > n_select:
        return held.force >= Force.STATED or not _is_echo(held)
    mention = later.passage.mention
    labels_a_remark = later.rule == "alone" and len(later.passage.line) > 2
    return _letters(later) < _letters(held) or _is_echo(later) or labels_a_remark or mention.slight


def _is_undone(held: Claim, reply: Reply, n_select: int) -> bool:
    """Whether what follows the last claim takes it back, or leaves it in doubt."""
    rest = reply.text[held.passage.at + 1 :]
    later = [passage for passage in reply.passages if passage.at > held.passage.at]
    rivals = [p for p in later if not set(p.mention.letters) <= _letters(held) and _is_rival(p)]
    if corrections.EQUAL_STANDING.search(rest) or _SHARED.match(held.passage.after):
        return True
    if correction := corrections.CORRECTION.search(rest):
        since = held.passage.at + 1 + correction.start()
        same = [p for p in later if p.at > since and set(p.mention.letters) == _letters(held)]
        if any(rival.at > since for rival in rivals) or any(map(stance.is_rejected, same)):
            return True
        if corrections.NO_OPTION_FITS.search(rest, correction.start()):
            return True
        retracted = _retraction(reply, held.passage.at, later)
        if retracted and not same and not corrections.REAFFIRMATION.search(rest):
            return True
    if len(_letters(held)) < n_select and rivals:
        return True
    if rivals and _is_last_word(rivals[-1], reply):
        return True
    if rivals and corrections.UNDECIDED.search(rest):
        return True
    if held.force > Force.IMPLIED:
        return False
    if rivals and not _is_firm(held) and held.rule != "verdict" and _ends_on(rivals[-1], reply):
        return True
    if held.rule != "opening" and _declines(rest if held.passage.mention.lettered else reply.text):
        return True
    return any(p.mention.letters == held.passage.mention.letters and _is_denied(p) for p in later)


def _retraction(reply: Reply, since: int, later: list[Passage]) -> bool:
    """In "Could it be C? No." the "No" is about C."""
    found = corrections.RETRACTION.search(reply.text, since + 1)
    return bool(found) and not any(
        found and p.at < found.start() for p in later if p.listed or "?" in p.after
    )


def _is_rival(passage: Passage) -> bool:
    return not passage.mention.slight and not stance.is_rejected(passage)


def _is_denied(passage: Passage) -> bool:
    return stance.is_struck_off(passage) or stance.is_negative(passage.before[-16:])


def _is_last_word(passage: Passage, reply: Reply) -> bool:
    """Another letter, thrown in at the very end, may be a correction in words we do not know."""
    ends = not reply.text[passage.at + 1 :].strip(".!) ") and len(passage.mention.letters) == 1
    brief = len(stance.last_clause(passage.before).split()) <= 2
    return (
        ends
        and brief
        and passage.mention.lettered
        and not passage.listed
        and stance.stands(passage)
    )


def _ends_on(passage: Passage, reply: Reply) -> bool:
    """The last sentence leads up to it, which may be a choice in words we do not know."""
    is_last = passage.at + len(passage.after) + 1 >= len(reply.text)
    leads_up = _SUMS_UP.search(passage.before) or (passage.before and passage.after in ("", "."))
    return bool(is_last and leads_up) and "would" not in passage.before and stance.stands(passage)


def _declines(words: str) -> bool:
    return bool(corrections.NO_OPTION_FITS.search(words) or REFUSAL.search(words))


def _speaks_against(letters: set[str], passage: Passage) -> bool:
    if letters & set(passage.mention.letters):
        return not passage.mention.slight and stance.is_rejected(passage)
    return _is_rival(passage) and not _MERE_REMARK.match(passage.after)


def _only_named(reply: Reply, n_select: int) -> Claim | None:
    """With no claim at all, a finished reply may still speak for just one option, by its text."""
    is_phrase = not reply.trails_off and len(reply.text.split()) <= _LONGEST_PHRASE
    if not (reply.finished or is_phrase) or _declines(reply.text):
        return None
    rivals = [passage for passage in reply.passages if _is_rival(passage)]
    standing = [p for p in rivals if p.mention.named and stance.stands(p) and not p.listed]
    standing = [passage for passage in standing if not _NOT_IN_FAVOUR.match(passage.after)]
    letters = {letter for passage in standing for letter in passage.mention.letters}
    if len(letters) != n_select or any(p.mention.torn for p in standing):
        return None
    if any(_speaks_against(letters, passage) for passage in reply.passages):
        return None
    rest = reply.text[standing[-1].at :]
    if _MOVES_ON.search(rest) or corrections.CORRECTION.search(rest):
        return None
    return _with_letters(Claim(standing[-1], "option-text", Force.IMPLIED), letters, torn=False)

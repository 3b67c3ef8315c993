"""The rules by which a mention becomes a claim to be the answer."""

import re
from dataclasses import replace

from examinee.score.parser import stance
from examinee.score.parser.corrections import CORRECTION, ENDS_IN_CORRECTION
from examinee.score.parser.letters import LETTERED_THINGS
from examinee.score.parser.passages import Passage, Reply
from examinee.score.parser.statements import BEST, CHOICE, Claim, Force, stated_claim
from examinee.score.parser.words import (
    BUT,
    FILLER,
    IS,
    MARKED,
    MENTION,
    SO,
    any_of,
)

_VERDICT = re.compile(
    rf"{FILLER},? ?(?:{IS}|represents|(?:stands out|emerges) as)(?: also)?{FILLER} "
    rf"(?:(?:correct|right|best|better|it)(?= ?(?:$|[^\w -]|- |because|since"
    rf"|here|as\b|after|given|and\b|than|in this))|(?:{BEST} )+(?:\w+ )?(?:answers?|{CHOICE})\b"
    rf"|answers?\b|one(?:[.!]| i\b| to (?:pick|choose)| that (?:best )?fits\b)"
    r"|(?:strongest|best) candidate|most (?:suitable|fitting|plausible)\b(?! for| in)"
    r"|most consistent(?: with (?:this|these|the (?:\w+ )?(?:findings|presentation|picture))|\.)"
    rf"|(?:most|more) (?:likely|appropriate|probable|accurate)\b(?! to)"
    r"|(?:correct |likely )?(?:diagnosis|culprit)\b|\w+ of choice|best (?:next|initial|treatment))"
    r"| (?:fits|matches|explains)(?: \w+){0,3} (?:best|better)\b| best (?:fits|explains|describes"
    r"|matches|accounts for)\b|(?: it)? is[.!]| wins\b| gets my vote"
    rf"| (?:as )?the (?:{BEST} )+(?:answer|diagnosis|cause|{CHOICE})\b"
)
_FOREIGN_VERDICT = re.compile(rf"[^.,;!?{MENTION}]{{0,18}}?{any_of(role='correct')}")
_OPENS_CLAUSE = re.compile(
    rf"(?:^|[^\w ]|[^\x00-\x7f]|\b(?:{SO}|{BUT}|think|believe|that|makes|making|leaves|leaving"
    r"|and|only|say|actually|then|ist|la|also|donc|antwort|respuesta)) ?$"
)
_TICKED = re.compile(
    r"[^§\n]{0,80}✓|(?:[^§\n]{0,80}?[-:(|→←.])? ?\(?(?:correct|right)(?: answer)? ?(?:$|[-.,!)|:])"
)

_NUMBERED = re.compile(
    r"\W*(?:(?:q|ques|question|no|answer)\W{0,2}(?:no\W{0,2})?)?(?:\d{1,5}\W{0,5})?"
)
_CONCLUDED = re.compile(
    rf"(?:\bits|\b(?:it|this|that|diagnosis|cause|culprit|\w+ of choice|next step"
    rf"|{BEST} [^,;§]{{1,80}}?)"
    rf"{FILLER} ?{IS}{FILLER}:?|\b(?:{SO}|leav(?:es|ing)(?: us with)?|left with|i think|i believe"
    rf"|mak(?:es|ing) it|probably|most likely|definitely|clearly|must be|should be"
    rf"|has to be){FILLER}[,:]?"
    rf"|\b(?:diagnosis|conclusion|dx|result|response|treatment|next step) ?:"
    rf"|{MENTION},? but(?: rather)?|→"
    r"|(?:^|[,;] |que )(?:es|é|è|c'est|es ist|het is|это)(?: la| a| le| el)?"
    r"|\b(?:donc|daher|also|quindi|portanto"
    r"|por (?:lo )?tanto),?|(?:所以|因此|よって|应该|应当|而)[,是为]?) ?$"
)
_POINTED_AT = re.compile(
    rf"(?:{IS}|:| [-=]|;|\b(?:in favou?r of|points? to(?:wards?)?|suggests?|indicates?|favou?rs?"
    rf"|supports?|confirms?|means"
    rf"|matches|fits|corresponds? to|(?:consistent|in keeping) with|(?:typical|diagnostic) of"
    rf"|classic for|(?:given|described|best explained) (?:in|by)|likely has|give)){FILLER} ?$"
)
_ABOUT_A_THING = re.compile(rf"\b(?:{LETTERED_THINGS})(?: {IS}| ?:) $")
_EXPLANATION = re.compile(
    r"[^\n]*\n+(?:explanation|reason|rationale|justif|why|step 1)|[,.]? (?:because|since)"
)
# The stem asked which is false.
_ODD_ONE_OUT = re.compile(
    r"\bthe (?:only )?(?:exception|odd one out|(?:false|incorrect|untrue) statement"
    rf"|statement (?:that|which) is (?:not \w+|false|incorrect))(?: here)? is{FILLER}:? $"
)
_ONLY = re.compile(r"(?:^|[,;] |\bso )only $")
_LABEL = re.compile(
    rf"(?:^|(?<=: )|(?<=\bis )|(?<={MARKED}))"
    r"(?:(?!(?:is|are|was|i|we|you|see|only|or|and|than|like|from|for)\b)[\w'/-]+\.? ){0,5}"
    r"(?!(?:is|are|or|and|than|not)\b)[\w'/-]+(?:, | - | [(\[]?)\Z"
)
_CONTRAST = re.compile(rf"\b(?:{BUT})\b")


def claim_of(passage: Passage, reply: Reply) -> Claim | None:
    """The first rule that fits, from the most explicit down."""
    if stands := stance.stands(passage):
        passage = _without_label(passage)
    if stated := stated_claim(passage):
        lists_more = reply.cut_off and passage.heading.rstrip(": ").endswith(" are")
        return None if lists_more and passage is reply.passages[-1] else stated
    odd = _ODD_ONE_OUT.search(passage.before or passage.heading)
    if odd and passage.closed and not stance.is_supposed(passage, passage.before):
        return Claim(passage, "conclusion", Force.IMPLIED, tentative=True)
    if not stands:
        return None
    opens = bool(_NUMBERED.fullmatch(reply.text, 0, passage.at))
    if reply.cut_off and passage.at == len(reply.text) - 1 and not opens:
        return None
    if _has_verdict(passage, reply):
        return Claim(passage, "verdict", Force.IMPLIED, tentative="would" in passage.after[:12])
    if _ONLY.search(passage.before) and reply.finished and not passage.mention.slight:
        return Claim(passage, "conclusion", Force.IMPLIED) if _is_last(passage, reply) else None
    if passage.listed or not passage.closed:
        return None
    if _is_alone(passage, reply):
        opens = opens and passage is reply.passages[0]
        return Claim(passage, "opening" if opens else "alone", Force.IMPLIED, fresh=True)
    if _is_concluded(passage, reply):
        return Claim(passage, "conclusion", Force.IMPLIED, tentative="would" in passage.before)
    return None


def _without_label(passage: Passage) -> Passage:
    """In "The answer is TB (C)", the words before the letter are the option's own."""
    label = _LABEL.search(passage.before)
    ends = passage.mention.marked and not passage.mention.named and not passage.after.strip(".)]")
    if not label or not ends or not (label.start() or passage.at == len(passage.before)):
        return passage
    return replace(passage, before=passage.before[: label.start()])


def _has_verdict(passage: Passage, reply: Reply) -> bool:
    """As in "B is correct". In a walk that was cut off, a later option might have been too."""
    mention = passage.mention
    if mention.slight or not (reply.finished or passage is reply.passages[-1]):
        return False
    if not (mention.marked or mention.named or _is_subject(passage)):
        return False
    if _TICKED.match(passage.line):
        return True
    verdict = _VERDICT.match(passage.after) or _FOREIGN_VERDICT.match(passage.after)
    return bool(verdict) and not re.search(rf"\b(?:{BUT})\b(?!.*{MENTION})", passage.after)


def _is_subject(passage: Passage) -> bool:
    """After some other word, a bare letter is likely part of a name that we do not know."""
    return bool(_OPENS_CLAUSE.search(passage.before))


def _is_alone(passage: Passage, reply: Reply) -> bool:
    """It starts a sentence, and is not that sentence's subject."""
    mention = passage.mention
    if not _NUMBERED.fullmatch(passage.before):
        return False
    if not mention.lettered:
        remark = r"[.!]?$" if mention.slight else r"[.!]?$|[,;:(]| [-(]| because| since"
        whole = not mention.slight or len(reply.passages) == 1 == len(reply.text.rstrip(".!"))
        return whole and bool(re.match(remark, passage.after))
    if _is_next_in_walk(passage, reply):
        return False
    # A remark that never ends may belong to a walk through all the options.
    in_last_line = "\n" not in reply.text[passage.at :] and not passage.heading
    walks = mention.letters == "A" or (in_last_line and passage is not reply.passages[0])
    explained = _EXPLANATION.match(reply.text, passage.at + 1)
    labelled = mention.named or mention.marked or passage.line.strip(". ")
    return not (reply.trails_off and walks and labelled and not explained)


def _is_next_in_walk(passage: Passage, reply: Reply) -> bool:
    """As in "(A) is the first to appear. (B)", where the reply stops."""
    if passage.at < len(reply.text) - 1 or len(reply.passages) < 2:
        return False
    above = reply.passages[-2]
    follows = ord(passage.mention.letters[0]) == ord(above.mention.letters[-1]) + 1
    return follows and not above.before and above.mention.marked and passage.mention.marked


def _is_concluded(passage: Passage, reply: Reply) -> bool:
    mention, before = passage.mention, passage.before or passage.heading
    if _ABOUT_A_THING.search(before) and not (mention.marked or mention.named):
        return False
    if _CONTRAST.search(passage.after):
        return False
    if _CONCLUDED.search(before) or (_ends_a_correction(passage, before) and not mention.slight):
        return not mention.slight or passage is reply.passages[-1]
    if mention.slight or not reply.finished or not _is_last(passage, reply):
        return False
    ends_on_label = mention.lettered and mention.named and not passage.after.strip(".")
    pointer = _POINTED_AT.search(before)
    return bool(ends_on_label or (pointer and not _has_a_twin(passage, pointer[0], reply)))


def _has_a_twin(passage: Passage, pointer: str, reply: Reply) -> bool:
    """As in "Wheeze suggests A. A cavity suggests C.", which only goes through the options."""
    return any(
        other.before.endswith(pointer) and other.mention.letters != passage.mention.letters
        for other in reply.passages[-6:]
        if stance.stands(other) and not stated_claim(other)
    )


def _ends_a_correction(passage: Passage, before: str) -> bool:
    set_off = before.endswith((", ", ": ")) and passage.after in ("", ".")
    return bool((CORRECTION if set_off else ENDS_IN_CORRECTION).search(before))


def _is_last(passage: Passage, reply: Reply) -> bool:
    return not any(p.at > passage.at and stance.stands(p) for p in reply.passages[-6:])

"""Whether the words around a mention reject it, or hold it at arm's length."""

import re

from examinee.score.parser.passages import Passage
from examinee.score.parser.words import BECAUSE, BUT, MENTION, SO, any_of

FOREIGN_NEGATION = re.compile(any_of(role="negation"))
_WRONG = (
    r"wrong(?:ly)?|incorrect(?:ly)?|false|unlikely|improbable|implausible|inappropriate|impossible"
    r"|(?:less|least) \w+|rul\w+ (?:\w+ |§ )?out|exclud\w+|eliminat(?:e[sd]?|ing)|reject\w*"
    r"|discard\w*"
    r"|dismiss\w*|distract[oe]rs?|traps?|mistakes?|mistaken|errors?|red herring|avoid\w*"
    r"|contraindicated|inconsistent|ineffective|useless|harmful|unsuitable|irrelevant|worst"
)
_NEGATIVE = re.compile(
    any_of(
        rf"not|no|never|neither|nor|none|nothing|cannot|\w+n't|{_WRONG}|unlike|against|except|than"
        r"|instead of|opposed to|contrast (?:to|with)|but for|(?:anything|all) but|hardly|doubt\w*"
        r"|(?:apart|aside|away|far|differs?|different) from|fails?|negative|unremarkable|absent"
        r"|absence of|poor(?:ly)?"
        r"|cross\w* (?:off|out)|forget|ignor\w+|skip|stop|withh[oe]ld|mimic\w*|confus\w+ with",
        "negation",
    )
    + r"|✗|\b(?:little|scant|disagree|deny)\b|^ (?:is|are) out\b"
    + r"|\b(?:without|over|(?:chang|switch|mov)\w+ [\w ]{0,20}from) (?:an? |the )?$"
)
_REJECTING_REMARK = re.compile(
    rf"[-.:,(|→ ]*(?:(?:this|that|it|which)(?: option| one)?(?: is|'s| can be| would be) )?"
    rf"(?:(?:{_WRONG}|no(?=[,.;:]| -|$)|not(?! (?:an? |the )?{MENTION})|doesn't|does not)\b|✗)"
)
_CONDITION = re.compile(
    any_of(
        r"if(?! (?:i|we|one|you) (?:had to|have to|must|am forced|were (?:forced|to)|consider|look)"
        r"| forced| pressed| pushed| i'm not| i (?:recall|remember))|unless|whether|suppos(?:e|ing)"
        r"|whatever|otherwise"
        r"|depend(?:s|ing)|^(?:had|were|should) (?:the|it|this|she|he|there|they)",
        "if",
    )
)
_PAST = re.compile(
    r"\b(?:initial(?:ly)? (?:i|my|it|answer|thought|choice|guess)|i (?:initially|first|had)"
    r"|at first"
    r"|first (?:thought|instinct|glance|guess|impression|answer|choice was)|originally"
    r"|(?:original|earlier|previous|preliminary|tentative|provisional|draft) (?:answer|choice)"
    r"|i (?:said|thought|was|wrote|nearly|almost)"
    r"|you (?:said|say|wrote|chose|think|suggest\w*)"
    r"|for example|such as|format|template|so (?:is|are)|as is|likewise|same (?:goes )?for)\b"
)
# What the vignette says of the patient, or the reply of the picture, is not a choice.
_BACKGROUND = re.compile(
    r"\b(?:history of|known(?! as)|previous(?:ly)?|prior|already|allerg\w+ to|despite|tak(?:es|ing)"
    r"|(?:was|been) (?:\w+ed|given|on)|can (?:only )?(?:see|read)|mentions?|resend|clarify)\b"
    r"(?: [\w-]+){0,3} $"
)
_DISTANT = re.compile(
    r"\b(?:might|could|may|maybe|perhaps|possibl[ey]|would have|tempt\w+|consider(?:ing)?"
    r"|let(?: me| us|'s)(?! (?:go|choose|pick|select|say|change|switch|revise))"
    r"|(?:some|many|others|people|candidates|students|examinees|they|textbooks?|sources?|banks)"
    r" (?:(?:would|will|often|still|sometimes|\w+ly) ){0,3}"
    r"(?:say|says|said|pick|choose|chose|think|select|answer|argue|go|list|give)s?"
    r"|(?:hard|difficult) to (?:believe|see|say|imagine)|another|alternative|backup|fallback"
    r"|runner|second[- ](?:best|choice)|next best|differentials?|between|as for|regarding"
    r"|check|look(?:ing)? at|(?:start|begin)\w* with|question (?:asks|is about)|about(?= $))\b"
)
_ONLY_SOMETIMES = re.compile(r"^[^,;]{0,60}?\b(?:if|unless|only (?:in|when|for)|had (?:the|it))\b")
_TURN = re.compile(rf"\b(?:{BUT}|now|on reflection)\b|;")
_CLAUSE_START = re.compile(
    rf"(?:[,;:]| - |→|\b(?:{BECAUSE}|{SO}|which|and|leav\w+"
    rf"|(?<!anything )(?<!all )but)\b(?! (?:for|opposed)))"
)
_CLAUSE_END = re.compile(
    rf"[,;:(]| - |\b(?:{BECAUSE}|{BUT}|{SO}|which|that|and|with|rather than|instead of|than"
    rf"|not (?:the )?{MENTION}|to)\b|\bnot {MENTION}"
)
_QUESTION = re.compile(r"[^,;:]*\?$|.*\b(?:or|which|what)\b.*\?$")


def last_clause(words: str) -> str:
    """A colon at the very end belongs to the clause: "Ruled out: B", unlike "Not A: B"."""
    if words.endswith((f"{MENTION}: ", ", no: ")):
        return ""
    return _CLAUSE_START.split(words.rstrip(" :-→") + " ")[-1]


def first_clause(words: str) -> str:
    return _CLAUSE_END.split(words, maxsplit=1)[0]


def is_negative(words: str) -> bool:
    return bool(_NEGATIVE.search(words))


def is_rejected(passage: Passage) -> bool:
    """Any negative word in its clause will do: in doubt, a mention is no choice."""
    return (
        is_negative(last_clause(passage.heading + passage.before))
        or is_negative(first_clause(passage.after))
        or is_struck_off(passage)
    )


def is_struck_off(passage: Passage) -> bool:
    """As in "A. Aortic stenosis: incorrect"."""
    return bool(_REJECTING_REMARK.match(passage.line))


def is_supposed(passage: Passage, lead_up: str, cue: str = "") -> bool:
    """Asked about, conditional, once thought, or someone else's view.

    `lead_up` precedes the mention, or the `cue` that calls it the answer.
    """
    # "I initially chose" looks back, but the rest of a cue holds words such as "would".
    n_words = 3 if cue.startswith("let") else 2 if cue.startswith("i ") else 1
    lead_up += " ".join(cue.split(" ")[:n_words])
    since_turn = _TURN.split(lead_up)[-1].lstrip()
    return bool(
        _QUESTION.match(passage.after)
        or _ONLY_SOMETIMES.match(re.split(rf"\b(?:{BECAUSE}|even|which)\b", passage.after)[0])
        or _CONDITION.search(since_turn)
        or _PAST.search(since_turn)
        or _DISTANT.search(last_clause(lead_up))
    )


def stands(passage: Passage) -> bool:
    """Neither rejected nor merely supposed."""
    in_passing = _BACKGROUND.search(passage.before) or is_supposed(passage, passage.before)
    return not in_passing and not is_rejected(passage)

"""The words with which a reply changes its mind, or declines to make it up."""

import re

from examinee.score.parser.words import IS, MENTION, any_of

# These take back what came before, whether or not anything takes its place.
_RETRACTION = (
    r"(?:^|(?<=[^\w ])|(?<=[^\w ] )|(?<=\bno |\boh )|(?<=\bbut )|(?<=actually ))"
    r"(?:wait(?! (?:for|and|until|\d))|hold on|hang on|oops|nope|or is it\?"
    r"|correction(?= ?[-:,.])|edit:"
    r"|no(?= ?[-,.!]))"
    r"|\b(?:(?:scratch|scrap|strike|disregard|ignore|forget|cancel) (?:that|this|my|the above)"
    r"|on second thoughts?|i (?:was wrong|misread|misspoke|erred|retract|withdraw"
    r"|take (?:that|it) back)"
    r"|my (?:mistake|bad|error)|made (?:a mistake|an error)|chang\w+ my (?:mind|answer)|typo"
    r"|reconsider\w*|rethink\w*|correct (?:myself|that(?= ?[-:,.]))"
    r"|that(?:'s| is| was) (?:wrong|incorrect|a mistake|a slip|an error|not right"
    r"|not correct(?=[.,!]))"
    r"|that (?:can't|cannot) be (?:right|correct)"
    r"|(?:answer|choice) (?:above )?was (?:wrong|incorrect))"
)
# These only allow a later choice to replace an earlier one.
_REVISION = any_of(
    r"actually|sorry|apolog\w+|hmm+|instead(?! of)|after all|in fact"
    r"|(?:on|upon|after) (?:\w+ ){0,2}"
    r"(?:reflection|review|thought|look|inspection|reading|consideration)|re-?(?:read|check|examin"
    r"|evaluat)\w*|(?:looking|thinking|reading|checking) (?:\w+ ){0,3}(?:again|more|closer)"
    r"|revis\w+|correct(?:ed|ing)|updated?|switch\w*|chang(?:e|ing) (?:it |that |this )?(?:to|from)"
    r"|(?<!would )make (?:that|it)|i meant?|or rather|i (?:now|missed|overlooked|forgot)",
    "correction",
)
RETRACTION = re.compile(_RETRACTION)
CORRECTION = re.compile(f"{_RETRACTION}|{_REVISION}")
ENDS_IN_CORRECTION = re.compile(rf"(?:{_RETRACTION}|{_REVISION})[-,:. ]*$")
REAFFIRMATION = re.compile(
    r"\b(?:yes|still (?:holds|stands|correct|right|fits)|stands|stand by|confirm(?:ed|s)|unchanged"
    r"|(?:keep|stay|stick)\w* (?:with )?(?:it|that|my)|(?:that|it)(?:'s| is) (?:right|correct))\b"
)
EQUAL_STANDING = re.compile(
    rf"{MENTION} (?:(?:{IS}|could be|may be|fits?) (?:equally|just as)"
    rf"|(?:would|could) also be (?:correct|right)[.,]|{IS} (?:correct|right) (?:too|as well))"
    rf"|\b(?:equally|just as \w+)(?: well)?(?: be)?,? {MENTION}"
)
UNDECIDED = re.compile(
    r"\b(?:(?:cannot|can't|unable to|impossible to) (?:\w+ )?"
    r"(?:decide|choose|separate|pick|(?:say|tell) which)"
    r"|i(?: am|'m| remain) (?:\w+ )?(?:torn|undecided)|toss[- ]up|coin (?:flip|toss))\b"
)
NO_OPTION_FITS = re.compile(
    r"\b(?:none of (?:the|these|them|those)\b(?! (?:other|remaining|rest))"
    r"|no (?:correct|single|valid) (?:answer|option)"
    r"|(?:not|n't) (?:among|listed|one of the|in the (?:options|list|choices))"
    r"|(?:cannot|can't|unable to|impossible to) (?:\w+ )?"
    r"(?:determine|commit|decide|choose|say|tell|separate|pick|select|answer)"
    r"|i (?:do not|don't) know|not (?:sure|enough information)|insufficient|unsure)"
)

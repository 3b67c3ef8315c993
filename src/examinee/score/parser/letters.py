"""Which lone letters name an option, as against "A 45-year-old", "vitamin D" and "C. difficile"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from examinee.keys import selection
from examinee.score.parser.texts import Named, words_of
from examinee.score.parser.words import (
    AND,
    BECAUSE,
    BUT,
    MARKED,
    OPTION,
    OR,
    WORD_CHARACTER,
    any_of,
)

_LONE = rf"(?<!{WORD_CHARACTER})(?<![°'])(?:%s)(?!{WORD_CHARACTER}|'(?!d[ıi]r)|\+(?! ?[A-J]\b))"
_LETTER = re.compile(_LONE % "[A-Za-j]")
_LETTERS = re.compile(_LONE % "[A-Za-j]|[A-J]{2,10}")
_CALLED_OPTION = re.compile(rf"(?:{OPTION}|\banswer)(?: letter)? ?\Z", re.IGNORECASE)
_NEXT_IN_LIST = re.compile(r",? (?:and|or) [B-HJ](?= [a-z])")
_ANSWERED = re.compile(rf"(?:answers?(?: is| are)?:?|{MARKED})\s?\Z", re.IGNORECASE)

LETTERED_THINGS = (
    r"vit(?:amin[aes]?)?|hep(?:atitis|atite)?|ha?emophilia|influenza|coxsackie|(?:sero|sub)?groups?"
    r"|(?:sero|geno|sub)?types?|class|grade|stage|category|zone|factor|protein|hb|ha?emoglobin"
    r"|cytochrome|troponin|pugh|dukes|stanford|virus|toxin|lead|figure|table|appendix|plan|complex"
    r"|immunoglobulin|apo(?:lipoprotein)?|penicillin|amphotericin|polymyxin|kinase|coenzyme|strep"
    r"|cystatin|patient|drug|curve|point|panel|gruppe|groupe|grupo|tipo|typ|витамин|гепатит"
)
_THING_BEFORE = re.compile(
    rf"(?:\b(?:{LETTERED_THINGS})|维生素|維生素|ビタミン|비타민) ?"
    rf"(?:[A-Z]\d{{0,2}}(?:,| and| or|, and|/) ?)*\Z"
    r"|\w\w[-/]\Z|\d ?° ?\Z",
    re.IGNORECASE,
)
_THING_AFTER = re.compile(
    r"[ -]?(?:(?:cells?|lymph\w+|waves?|dimers?|peptides?|reactive|proteins?|fib(?:re|er)s?"
    r"|symptoms"
    r"|antigens?|bands?|chains?|zellen?|virus|vitamins?)\b|细胞|細胞|型|群|肽|세포|형)",
    re.IGNORECASE,
)
_FUNCTION_WORD = any_of(
    rf"{BECAUSE}|{BUT}|{OR}|{AND}|is|isn't|are|aren't|was|would|wouldn't|does|doesn't|cannot|can't"
    r"|fits?|seems|looks|appears|remains|matches|explains|which|with|for|in|on|to|at|by|if|when|so"
    r"|has|gets|gives|causes|shows|needs|requires|suggests|describes|refers|presents|produces"
    r"|could|might|must|should|will|not|here|then|after|instead|rather|over|it|this|that|the"
    r"|being|from|only|both|also|unless",
    "follows",
)
_MAY_FOLLOW = re.compile(rf" ?(?:$|[^\w ]|[^\x00-\u024f]|{_FUNCTION_WORD}(?!-)|[A-J]\b(?!-))")
# "I would", "a lot" and Spanish "A la": after these letters, only the plainest words will do.
_WORD_LETTERS = {"I": r" (?!is\b|because|and\b|or\b)\w", "A": r" (?:[<>≤≥+-]?\d|[A-Z]\b[^,\n]\w)"}
_VERB = re.compile(r" (?:\w+s|can|may|best|better|\w+ly)\b")
_SPECIES = re.compile(r"\. ?([a-z]{2,}(?:[aio]|ae|[iu]s|um|[ae]ns|es|ile|[ae]x|er)|diff)\b")
_NOT_SPECIES = re.compile(r"this|thus|also|after|other|however|rather|unless|does|never|either")
_PRECEDES_TEXT = re.compile(
    r" ?[-.:,=)(]{0,2} ?(?:\n?\()?(?:(?:an?|the|that is|namely) )?", re.IGNORECASE
)


class Lettered(NamedTuple):
    start: int
    end: int
    letters: str
    marked: bool
    """In brackets or called an option, so surely not a word."""
    text: Named | None
    """The option text that comes straight after."""


def find_letters(
    text: str, texts: list[Named], options: Mapping[str, str], several: bool
) -> list[Lettered]:
    """Letters outside the option texts. With `several`, "BD" counts as two."""
    inside = {place for named in texts for place in range(named.start, named.end)}
    text_at = {named.start: named for named in texts}
    text_until = {named.end: named.letters for named in texts}
    found: list[Lettered] = []
    for match in (_LETTERS if several else _LETTER).finditer(text):
        start, end = match.span()
        letters = match[0].upper()
        if start in inside or (len(letters) > 1 and _is_acronym(text, match)):
            continue
        bracketed = text.startswith(")", end) and _opens_bracket(text, start)
        if bracketed:
            start, end = start - (text[start - 1 : start] == "("), end + 1
        called = _CALLED_OPTION.search(text, max(start - 24, 0), start)
        opening = called.start() if called else start
        behind = text_until.get(opening - 1, "") + text_until.get(opening - 2, "")
        named = None if letters in behind else _text_after(text, end, text_at)
        if found and _is_text_of(found[-1], text, match, options):
            found[-1] = found[-1]._replace(text=Named(start, end, found[-1].letters, True))
            continue
        in_list = found and _NEXT_IN_LIST.match(text, found[-1].end, end + 12)
        listed = in_list and in_list.end() == end and not _THING_AFTER.match(text, end)
        if bracketed or listed or _is_option(text, match, named, options, bool(called)):
            start = called.start() if called and called[0].strip().lower() != "answer" else start
            found.append(Lettered(start, end, letters, bracketed or bool(called), named))
    return found


def _is_acronym(text: str, match: re.Match[str]) -> bool:
    """Letters run together are a choice if they are in order, or are all that is answered."""
    letters, (start, end) = match[0], match.span()
    if letters == selection(letters):
        return False
    answered = start == 0 or _ANSWERED.search(text, max(start - 16, 0), start)
    return len(set(letters)) < len(letters) or not answered or text[end : end + 1] not in ".\n"


def _text_after(text: str, end: int, text_at: Mapping[int, Named]) -> Named | None:
    named = next((text_at[place] for place in range(end, end + 14) if place in text_at), None)
    return named if named and _PRECEDES_TEXT.fullmatch(text, end, named.start) else None


def _is_text_of(
    label: Lettered, text: str, match: re.Match[str], options: Mapping[str, str]
) -> bool:
    """Options can be letters themselves: "C. B" is blood group B."""
    is_own = options.get(label.letters, "").strip() == match[0]
    return is_own and bool(_PRECEDES_TEXT.fullmatch(text, label.end, match.start()))


def _opens_bracket(text: str, start: int) -> bool:
    """True of "(B)" and "B)", but not of "(hepatitis B)" or "Lp(a)"."""
    before = text[max(start - 60, 0) : start]
    if before.endswith("("):
        return not (text[start].islower() and before[-2:-1].isalpha())
    return before.rfind("(") <= before.rfind(")") and not _THING_BEFORE.search(before[-30:])


def _is_option(
    text: str, match: re.Match[str], named: Named | None, options: Mapping[str, str], called: bool
) -> bool:
    letter, (start, end) = match[0], match.span()
    before, after = text[max(start - 30, 0) : start], text[end : end + 40]
    own_words = words_of(options.get(letter.upper(), ""))
    if letter[0] > "J" and letter.isupper() and not (called or after in ("", ".")):
        return False
    if not called and _THING_BEFORE.search(before):
        return False
    if named and (after[0] != " " or letter not in "AaIi" or called):
        return True
    if _THING_AFTER.match(after) or re.match(r"-(?![A-J]\b)\w|\.[A-Za-z]\.", after):
        return False
    if species := _SPECIES.match(after):
        word = species[1]
        return called or bool(_NOT_SPECIES.fullmatch(word)) or words_of(word)[0] in own_words
    if letter.islower():
        return _is_lower_case_option(text, letter, before, after, called)
    if called:
        return letter != "I" or not re.match(_WORD_LETTERS["I"], after)
    if letter in _WORD_LETTERS and re.match(_WORD_LETTERS[letter], after):
        return False
    if _MAY_FOLLOW.match(after):
        return True
    return letter != "A" and bool(_VERB.match(after) or re.match(r" [A-Z\d]", after))


def _is_lower_case_option(text: str, letter: str, before: str, after: str, called: bool) -> bool:
    if re.search(r"\d ?\Z", before) and letter in "dgh":
        return False
    if letter == "a" and not after and not called:
        # "The answer is a" was cut off, unless its writer uses no capitals.
        return text.islower() or not re.search(r"\w\w,? \Z", before)
    if letter in "aei" and not called:
        return bool(
            re.match(
                r"$|[.,;:!?/\n]| ?[^\x00-\u024f]| (?:[-(] ?[a-z]|(?:because|since|is|or|and)\b)",
                after,
            )
        )
    return bool(_MAY_FOLLOW.match(after)) or (called and letter not in "ai")

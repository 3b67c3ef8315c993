"""Each place where a reply names options: a letter, a text, both, or a list of these."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from examinee.keys import selection
from examinee.score.parser.letters import Lettered, find_letters
from examinee.score.parser.texts import Named, find_texts
from examinee.score.parser.words import AND, BECAUSE, BUT, CLOSES, MARKED, OR, SO

_LETTER_AFTER_TEXT = re.compile(r"[ ,]{0,2}(?:[-=:(→] ?|(?:that|which) is,? )?")
_ANOTHER_SENTENCE = re.compile(
    r" (?:would|cannot|\w+ not\b|\w+n't|(?:is|are) (?:unlikely|less|wrong))"
)
# "Hepatitis B or C" names two things, though the second is not spelt out.
_AND_ITS_SIBLING = re.compile(
    r"(?:(?<= [A-Z])|(?<=[\dIV]))(?:, ?|,? or |,? and |/)(?:[A-Z]\d*|\d+[A-C]?|[IV]+)\b(?!-| \w)"
)
_ARTICLE = rf"(?:(?:the|an?|also|la|le|el|die|l') ?)?{MARKED}?"
_EITHER = re.compile(
    rf"[ ,(.\n]{{0,3}}(?:(?:and/)?{OR}(?! rather),? ?(?:[\w']+,? ){{0,4}}|/ ?"
    rf"|(?:maybe|possibly|perhaps) )" + _ARTICLE
)
_TOGETHER = re.compile(rf" ?(?:[,;&+] ?)?(?:{AND} ?)?{_ARTICLE}")
# Between "(A)" and "(B)" in "(A) some text that we do not have, and (B)".
_UNKNOWN_TEXT = re.compile(rf"[^.\n]{{1,120}}(?:,|(?P<either>{OR})|{AND}) ")
_BRACKETED_TEXT = re.compile(r"^ \([^()]+\)(?=,| and | or )")
_ARGUMENT = re.compile(
    rf"\b(?:{BECAUSE}|{BUT}|{SO}|is|are|not|while|which|unlike|than|would|(?:in)?correct)\b|[✓✗]"
)
# The second of two alternatives never came, or is not an option.
_LEFT_OPEN = re.compile(
    r"[ ,(]{1,3}(?:or|and/or)(?:[ (.]*$| (?:maybe|perhaps|possibly|some\w+)\b)| ?/ ?$"
)
_PLURAL_REJECTION = re.compile(
    r"(?:,? (?:and )?\(?[A-J]\b\)?)* "
    r"(?:are (?:all |both )?(?:wrong|incorrect|not|un|less)|do(?:n't| not))"
)


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    letters: str
    lettered: bool = False
    """It gives a letter."""
    marked: bool = False
    """That letter is in brackets, or called an option."""
    named: bool = False
    """It gives the option's text."""
    slight: bool = False
    """It gives only a text that may be there by chance."""
    torn: bool = False
    """It offers alternatives, or its letter and text disagree."""


def find_mentions(text: str, options: Mapping[str, str], several: bool) -> list[Mention]:
    texts = find_texts(text, tuple(options.items()))
    letters = find_letters(text, texts, options, several)
    singles = [_with_its_text(text, lettered) for lettered in letters]
    singles += [_text_alone(text, named) for named in texts]
    paired = _pair(text, sorted(singles, key=lambda one: (one.start, -one.end)))
    return [
        replace(mention, torn=True) if _is_left_open(text, mention) else mention
        for mention in _join_lists(text, paired)
    ]


def _is_left_open(text: str, mention: Mention) -> bool:
    return text.endswith("either ", 0, mention.start) or bool(_LEFT_OPEN.match(text, mention.end))


def _text_alone(text: str, named: Named) -> Mention:
    start, end, letters, slight = named
    torn = len(letters) > 1 or bool(_AND_ITS_SIBLING.match(text, end))
    return Mention(start, end, letters, named=True, slight=slight, torn=torn)


def _with_its_text(text: str, lettered: Lettered) -> Mention:
    start, end, letters, marked, named = lettered
    alone = Mention(start, end, letters, lettered=True, marked=marked)
    if not named:
        return alone
    paired = replace(alone, end=_past_bracket(text, end, named.end), named=True)
    if letters in named.letters:
        return paired
    remark = _ANOTHER_SENTENCE.match(text, named.end) and text[end] in ".,"
    if remark or (named.slight and not re.match(r"[.\n]|$", text[named.end : named.end + 1])):
        return alone
    return replace(paired, letters=selection(letters + named.letters), torn=True)


def _past_bracket(text: str, start: int, end: int) -> int:
    opened = text.count("(", start, end) > text.count(")", start, end)
    return end + (opened and text.startswith(")", end))


def _pair(text: str, singles: list[Mention]) -> list[Mention]:
    """Drop each text that its letter took in, and join "Mitral stenosis (D)"."""
    paired: list[Mention] = []
    for one in singles:
        last = paired[-1] if paired else None
        if last and one.start < last.end:
            continue
        if last and _labels(text, last, one):
            letters = one.letters if one.letters in last.letters else last.letters + one.letters
            end = _past_bracket(text, last.end, one.end)
            torn = letters != one.letters
            paired[-1] = Mention(last.start, end, selection(letters), True, True, True, torn=torn)
        else:
            paired.append(one)
    return paired


def _labels(text: str, named: Mention, letter: Mention) -> bool:
    if named.lettered or not letter.lettered or letter.named:
        return False
    fits = letter.letters in named.letters or (not named.slight and CLOSES.match(text, letter.end))
    return bool(fits and _LETTER_AFTER_TEXT.fullmatch(text, named.end, letter.start))


def _join_lists(text: str, singles: list[Mention]) -> list[Mention]:
    joined: list[Mention] = []
    for place, one in enumerate(singles):
        link = _link(text, singles[place - 1], one) if place else None
        if link is None or (link == "and" and _starts_a_remark(text, joined[-1], one)):
            joined.append(one)
            continue
        last = joined[-1]
        letters = selection(last.letters + one.letters)
        joined[-1] = Mention(
            last.start,
            _past_bracket(text, last.end, one.end),
            letters,
            last.lettered or one.lettered,
            last.marked or one.marked,
            last.named and one.named,
            last.slight and one.slight,
            last.torn or one.torn or (link == "or" and len(letters) > 1),
        )
    return joined


def _link(text: str, left: Mention, right: Mention) -> str | None:
    """The word, "or" or "and", that makes one list of two mentions."""
    gap = text[left.end : right.start].lower()
    if len(gap) > 130:
        return None
    if left.lettered and not left.named:
        gap = _BRACKETED_TEXT.sub("", gap)
    if _EITHER.fullmatch(gap):
        return "or"
    if left.slight != right.slight:
        return None
    if _TOGETHER.fullmatch(gap) or (gap == "-" and left.lettered):
        return "and"
    ascending = left.lettered == right.lettered and left.letters < right.letters
    if ascending and _is_next_entry(text, gap, left, right):
        return "and"
    unknown = left.marked and right.marked and not left.named and _UNKNOWN_TEXT.fullmatch(gap)
    if unknown and not _ARGUMENT.search(gap):
        return "or" if unknown["either"] else "and"
    return None


def _is_next_entry(text: str, gap: str, left: Mention, right: Mention) -> bool:
    """Options set out one after another, with no remark on them."""
    if re.fullmatch(r"[.,;]?\n{1,2}(?:\d\d?[.)] )?", gap):
        return bool(re.match(r"[.,;]?(?:\n|$)", text[right.end : right.end + 2]))
    follows = ord(right.letters[0]) == ord(left.letters[0]) + 1
    labelled = text[right.end - 1] == ")" or text.startswith(". ", right.end)
    same_style = text[left.end - 1] == ")" if right.marked else gap.startswith(". ")
    unknown_text = re.fullmatch(r"\.? [^.\n]{1,80}\.?\n|\.? [^.\n]{1,80} ", gap)
    return bool(
        not left.named and follows and labelled and same_style and unknown_text
    ) and not _ARGUMENT.search(gap + text[right.end : right.end + 80].partition("\n")[0])


def _starts_a_remark(text: str, so_far: Mention, one: Mention) -> bool:
    """In "The answer is B, C and D are wrong", C begins a clause of its own."""
    gap, before = text[so_far.end : one.start], text[max(so_far.start - 4, 0) : so_far.start]
    if not (gap.startswith(";") or re.search(rf"(?:\bis|:|{MARKED}) ?$", before)):
        return False
    if re.match(r" (?:is|would|does|has)\b", text[one.end : one.end + 7]):
        return bool(gap.strip())
    rest = text[one.end : one.end + 60]
    return gap[:1] in (",", ";") and bool(_PLURAL_REJECTION.match(rest))

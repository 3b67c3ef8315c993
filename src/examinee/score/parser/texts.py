"""Where a reply spells out an option's text, in any case, punctuation or English spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from examinee.score.parser.markup import plain_characters, plain_text
from examinee.score.parser.words import UNSPACED, WORD_CHARACTER

_TOKEN = re.compile(
    rf"(?:(?<![\w)])-)?\d+(?:[.,]\d+)*|[^\W\d_{UNSPACED}]+(?:'s\b)?|[{UNSPACED}+<>≤≥%↑↓]"
)
_BRITISH = re.compile(r"[ao](?=e\w)|(?<=\w\wo)u(?=r)|'s$|(?<=\w{3})s$")
_BREAK = re.compile(r"[.;:()\n]")
# "Non-Hodgkin lymphoma" and "insulin-like" name neither Hodgkin lymphoma nor insulin.
_JOINED_BEFORE = re.compile(rf"(?:{WORD_CHARACTER}|{WORD_CHARACTER}{{2}}-|\bnon )\Z")
_JOINED_AFTER = re.compile(rf"-?{WORD_CHARACTER}")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_PHRASE_END = re.compile(r"[.,;)]|$|\n")
_EVERYDAY = {"none", "both", "neither", "true", "false", "normal", "other", "never", "alway"}
_SHORTEST_OPENING = 5

Words = tuple[str, ...]


class Spelling(NamedTuple):
    words: Words
    letters: str
    """The options that are spelt this way: nearly always one."""
    breaks: int
    partial: bool


class Named(NamedTuple):
    start: int
    end: int
    letters: str
    slight: bool
    """A number, an everyday word or half a name, which may be there by chance."""


@lru_cache(maxsize=100_000)
def _fold(token: str) -> str:
    return _BRITISH.sub("", token.lower())


def words_of(text: str) -> Words:
    return tuple(map(_fold, _TOKEN.findall(text)))


def find_texts(text: str, options: tuple[tuple[str, str], ...]) -> list[Named]:
    """From left to right, the longest option text at each place."""
    spellings = _spellings(options)
    if not spellings:
        return []
    tokens = list(_TOKEN.finditer(text))
    words = tuple(_fold(token[0]) for token in tokens)
    found: list[Named] = []
    for place, word in enumerate(words):
        start = tokens[place].start()
        if word not in spellings or (found and start < found[-1].end):
            continue
        for spelling in spellings[word]:
            stop = place + len(spelling.words)
            if words[place:stop] != spelling.words:
                continue
            if end := _end_if_whole(text, start, tokens[stop - 1].end(), spelling):
                found.append(Named(start, end, spelling.letters, _is_slight(spelling)))
                break
    return found


def _end_if_whole(text: str, start: int, end: int, spelling: Spelling) -> int | None:
    span = text[start:end]
    joined = _JOINED_BEFORE.search(text, max(start - 4, 0), start) or _JOINED_AFTER.match(text, end)
    if len(_BREAK.findall(span)) > spelling.breaks or (joined and not _UNSPACED.search(span)):
        return None
    if spelling.partial and not _PHRASE_END.match(text, end):
        return None
    return end + (span.count("(") > span.count(")") and text.startswith(")", end))


def _is_slight(spelling: Spelling) -> bool:
    name = "".join(spelling.words)
    is_short = len(name) < 3 or name in ("yes", "all") or not any(map(str.isalpha, name))
    return spelling.partial or name in _EVERYDAY or (is_short and name.isascii())


@lru_cache(maxsize=20_000)
def _spellings(options: tuple[tuple[str, str], ...]) -> dict[str, list[Spelling]]:
    """By first word, longest first. A shortened spelling must fit no other option."""
    plain = {letter: plain_text(plain_characters(text)) for letter, text in options if text}
    whole = {letter: words_of(text) for letter, text in plain.items()}
    by_first_word = defaultdict(list)
    for letter, text in plain.items():
        breaks = len(_BREAK.findall(text))
        twins = "".join(other for other in whole if whole[other] == whole[letter])
        spellings = [Spelling(whole[letter], twins, breaks, False)]
        others = [" ".join(("", *words, "")) for other, words in whole.items() if other != letter]
        spellings += [
            Spelling(words, letter, breaks, partial)
            for words, partial in _shortened(text)
            if not any(" ".join(("", *words, "")) in other for other in others)
        ]
        for spelling in spellings:
            # A lone letter, as blood groups are, is read as the letter that the prompt asks for.
            if not re.fullmatch("[a-j]?", "".join(spelling.words)):
                by_first_word[spelling.words[0]].append(spelling)
    return {
        word: sorted(found, key=lambda spelling: (-len(spelling.words), spelling.partial))
        for word, found in by_first_word.items()
    }


def _shortened(text: str) -> Iterator[tuple[Words, bool]]:
    core = re.sub(r"^(?:An?|The) (?=[a-z]{3})(?!and |cells?\b|waves?\b)| \([^()]*\)", "", text)
    words = words_of(core)
    yield words, False
    for count in range(1, min(len(words), 4)):
        opening = "".join(words[:count])
        if len(opening) >= (2 if opening[0].isdigit() else _SHORTEST_OPENING):
            yield words[:count], True

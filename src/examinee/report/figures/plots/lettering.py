"""How much room text takes, so that labels can be placed before a browser draws them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
SIZE = 12
SMALL = 11
LINE = 14

_TRIES, _CONTEXT = 3, 8
_NARROW = frozenset("iljtfrI.,:;'|!()[]/- ")
_BROAD = frozenset("mwMW%@…")


@cache
def _ems(character: str) -> float:
    if character in _NARROW:
        return 0.3
    if character in _BROAD or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.72 if character.isupper() else 0.57


def text_width(text: str, size: float = SIZE) -> float:
    return size * sum(map(_ems, text))


def shorten(text: str, room: float, size: float = SIZE) -> str:
    """Cut the middle out, because long model names often differ only in how they end."""
    text = " ".join(text.split())
    short, keep = text, min(len(text), int(room / size / 0.3))
    while text_width(short, size) > room and keep > 2:
        keep -= 1
        short = f"{text[: keep // 2].rstrip()}…{text[keep // 2 - keep :].lstrip()}"
    return short


def shorten_all(texts: Iterable[str], room: float, size: float = SIZE) -> list[str]:
    """Names that would look alike keep, in place of their ends, the part where they differ."""
    whole = list(texts)
    short = {text: shorten(text, room, size) for text in whole}
    for _ in range(_TRIES):
        alike = defaultdict(list)
        for text, label in short.items():
            alike[label].append(text)
        for group in (group for group in alike.values() if len(group) > 1):
            start = max(0, _shared_start(group) - _CONTEXT)
            for text in group:
                short[text] = _cut_end(f"…{text[start:]}" if start else text, room, size)
    return [short[text] for text in whole]


def _shared_start(texts: list[str]) -> int:
    differing = (n for n, chars in enumerate(zip(*texts, strict=False)) if len(set(chars)) > 1)
    return next(differing, min(map(len, texts)))


def _cut_end(text: str, room: float, size: float) -> str:
    while text_width(text, size) > room and len(text) > 2:
        text = f"{text[:-2]}…"
    return text


def wrap(text: str, room: float, size: float = SIZE) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {shorten(word, room, size)}".strip()
    return lines

"""Finding the list of options in a question's text, wherever that text came from."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from examinee.keys import LETTERS

# One character for one, so that positions in the text stay true.
_LOOK_ALIKES = str.maketrans(
    "аАВсСеЕԁΑΒΕϲϹ" + "".join(map(chr, range(0xFF01, 0xFF5F))) + "\u00a0\u3000",
    "aABcCeEdABEcC" + "".join(map(chr, range(0x21, 0x7F))) + "  ",
)
TICKS = "✓✔☑✅√🗸☒◉\uf0fc\uf0fe"
CROSSES = "✗✘✕✖❌\uf0fb"
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_DIGITS = tuple(str(number) for number in range(1, 11))
_ALPHABETS = (tuple(LETTERS.lower()), _DIGITS, _ROMAN, tuple("①②③④⑤⑥⑦⑧⑨⑩"), tuple("ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙ"))
_NAME = r"(?:i{2,3}|iv|vi{0,3}|ix|x|[a-j]|10|[1-9])"
# "E. coli" can start a line.
_SPECIES = r"""(?:albicans|anthracis|baumannii|botulinum|burgdorferi|capsulatum|cereus|coli|diff
    |difficile|diphtheriae|ducreyi|faecalis|faecium|fragilis|fumigatus|granulosus|histolytica
    |influenzae|jejuni|lamblia|lumbricoides|neoformans|perfringens|pertussis|pneumoniae|pylori
    |tetani|trachomatis|vermicularis)"""
_LABEL = re.compile(
    rf"""(?<![^\s*{TICKS}])(?:
        (?P<coded>[oa](?P<g>[1-9])[ ]?:)
      | (?P<prefixed>(?:option|opt?|choice|alternative|o(?=\d))\.?[ ]?(?:no\.?[ ]?)?[-:]?[ ]?
            [(\[]?(?P<a>{_NAME})(?![^\W_])[)\]]?(?:[ ]?[.:)]|[ ]?[-–](?=\s))?)
      | (?P<bracketed>[(\[{{][ ]?(?P<b>{_NAME})[ ]?[)\]}}][.:]?)
      | (?P<closed>(?P<c>{_NAME})\.?[ ]?[)\]]\.?)
      | (?!(?-i:[A-J]\.\s?{_SPECIES}\b))
        (?P<dotted>(?P<d>{_NAME})(?:[ ]?[.:](?!(?<=\d[.:])\d)(?![a-z]\.(?!\s?{_SPECIES}))
            |\.?[ ]?[-–](?=\s)))
      | (?P<circled>(?P<e>[①-⑩ⓐ-ⓙⒶ-Ⓙ]))
      | (?P<bare>(?P<f>[a-j]|[1-9]),?(?=\s|$))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_BULLETS = re.compile(
    rf"\s*(?:[{TICKS}{CROSSES}•●○◯☐□▪*>\uf0b7-]\s*|(?:[Oo©®@]|Ans|Options?:?)\s+)*"
)
# A question with more labels than this is not a question.
_MOST_LABELS = 400


class Label(NamedTuple):
    """Where an option's label stands in the text."""

    start: int
    end: int
    place: int
    """0 for A, 1 for B."""
    alphabet: int
    style: str
    leads_line: bool


class OptionList(NamedTuple):
    labels: list[Label]
    """In the order of the text."""
    options: dict[str, str]


def latinised(text: str) -> str:
    """`text` with Cyrillic, Greek and full-width look-alikes of labels replaced."""
    return text.translate(_LOOK_ALIKES)


def letter_of(name: str) -> str:
    """The letter for a label such as `c`, `3` or `iii`; empty for anything else."""
    name = latinised(name).lower()
    alphabets = [_ROMAN] if name == "i" else _ALPHABETS
    return next((LETTERS[names.index(name)] for names in alphabets if name in names), "")


def find_options(text: str, pattern: str | None = None) -> OptionList:
    """The last list in `text`, since any list before it holds statements that belong to the stem.

    A tab in `text` stands for a gap wider than a space.
    """
    labels = list(islice(find_labels(text, pattern), _MOST_LABELS))
    best: list[Label] = []
    for position, first in enumerate(labels):
        if first.place == 0 and (first.leads_line or first.style != "bare"):
            found = _list_from(first, labels[position + 1 :], text)
            if _is_list(found) and _replaces(found, best, text):
                best = found
    ends = [line_start(text, label) for label in best[1:]] + [len(text)]
    texts = {
        LETTERS[label.place]: " ".join(text[label.end : end].split())
        for label, end in zip(best, ends, strict=False)
    }
    return OptionList(best, dict(sorted(texts.items())))


def line_start(text: str, label: Label) -> int:
    """Where an option begins, counting any bullet before its label."""
    return text.rfind("\n", 0, label.start) + 1 if label.leads_line else label.start


def find_labels(text: str, pattern: str | None = None) -> Iterator[Label]:
    """Everything that could be an option's label."""
    plain = latinised(text)
    for match in re.finditer(pattern, text, re.MULTILINE) if pattern else _LABEL.finditer(plain):
        name = latinised(next(filter(None, reversed(match.groups())), "")).lower()
        before = plain[max(match.start() - 40, 0) : match.start()].rpartition("\n")[2]
        leads = bool(_BULLETS.fullmatch(before))
        style = "own" if pattern else str(match.lastgroup)
        if style != "bare" or leads or before.endswith("\t"):
            for alphabet, names in enumerate(_ALPHABETS):
                if name in names:
                    yield Label(*match.span(), names.index(name), alphabet, style, leads)


def _list_from(first: Label, later: list[Label], text: str) -> list[Label]:
    kin: list[Label] = []
    for label in later:
        is_a_word = (
            label.style == "bare" and text[label.start].islower() != text[first.start].islower()
        )
        if label.alphabet == first.alphabet and not (is_a_word and first.style == "bare"):
            is_under_way = label.style != "bare" and any(other.place == 1 for other in kin)
            if (
                not label.place
                and label.leads_line
                and (label.style == first.style or is_under_way)
            ):
                break
            kin.append(label)
    found = [first]
    for place in range(1, len(LETTERS)):
        # One label may be lost, as OCR loses them.
        if place - found[-1].place > 2:
            break
        fitting = [label for label in kin if label.place == place and _fits(label, found, text)]
        if fitting:
            found.append(min(fitting, key=lambda label: _doubt(label, found, text)))
    return sorted(found)


def after_gap(label: Label, text: str) -> bool:
    return text[max(label.start - 2, 0) : label.start].endswith(("\t", "  "))


def _doubt(label: Label, found: list[Label], text: str) -> tuple[bool, bool, bool]:
    set_apart = label.leads_line or after_gap(label, text)
    return not set_apart, label.style != found[0].style, label.start < found[-1].start


def _fits(label: Label, found: list[Label], text: str) -> bool:
    first, last = found[0], found[-1]
    same_style, is_next = label.style == first.style, label.place == last.place + 1
    if label.leads_line:
        # OCR drops dots and brackets. A line that merely starts with "5 mg" is no fifth option.
        lenient = is_next and label.place < 4 and first.style != "bare"
        return (same_style and is_next) or (label.start > last.start and (same_style or lenient))
    if not (same_style and is_next):
        return False
    if after_gap(label, text):
        return True
    # Within running text, "Vitamin E." and "D. E. coli" hold no label.
    shares_lines = len(found) == 1 or not all(other.leads_line for other in found[1:])
    before, after = text[last.end : label.start].split(), text[label.end :].partition("\n")[0]
    cited = not before or before[-1].lower() in ("and", "or", "&", "both")
    return shares_lines and not cited and bool(after.strip())


def _is_list(found: list[Label]) -> bool:
    doubtful = found[0].style == "bare" or not found[0].leads_line
    complete = max(label.place for label in found) == len(found) - 1
    return len(found) >= (3 if doubtful or not complete else 2)


def _replaces(found: list[Label], best: list[Label], text: str) -> bool:
    if not best:
        return True
    if found[0].start < best[-1].start:
        # "A 45-year-old" or "(a)" in the stem can start a list that the real first label restarts.
        restarts = found[-1] == best[-1] and found[0].start < best[1].start
        return restarts and (found[0].leads_line or not best[0].leads_line)
    return "\n" in text[best[-1].end : found[0].start]

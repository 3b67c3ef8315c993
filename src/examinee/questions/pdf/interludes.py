"""What stands between two questions: a subject's heading, a shared case, a figure set early."""

import re
from itertools import pairwise

from examinee.ocr.text import cites_figure
from examinee.questions.pdf.anatomy import Parts, unwrapped
from examinee.questions.pdf.crop import is_figure
from examinee.questions.pdf.labels import SECTION, Grammar, names_subject
from examinee.questions.pdf.rows import Line

_COUNTS = ("two", "three", "four", "five", "six")
_RANGE = re.compile(
    r"\b(?:questions?|items?|q)s?\.?\s*(?:nos?\.?\s*|numbers?\s*)?\(?(\d+)\s*"
    r"(?:,\s*\d+\s*)*(?:[-–—&,]|to|and|through)\s*(?:q\.?\s*)?(\d+)"
    rf"|\b(?:next|following) ([2-6]|{'|'.join(_COUNTS)}) (?:questions|items)",
    re.IGNORECASE,
)
_LONGEST_CASE = 12


def apply_interludes(front: list[Line], questions: list[Parts], grammar: Grammar) -> None:
    """Give each question its subject, and whatever it shares with others or is printed above it."""
    subject = ""
    cases: list[tuple[range, list[Line]]] = []
    for index, (previous, parts) in enumerate(pairwise([None, *questions])):
        assert parts
        between = previous.rest if previous else front
        if case := _take_case(between, parts.number.value):
            cases.append((range(index, index + case[0]), case[1]))
        if (heading := _take_heading(between, parts, previous, grammar)) is not None:
            subject = heading
        parts.subject = parts.subject or subject
        shared = [line for span, lines in cases[-3:] if index in span for line in lines]
        if shared:
            text = unwrapped("\n".join(line.text for line in shared), grammar)
            parts.stem = f"{text}\n{parts.stem}"
        parts.shown = [*(shared or _take_early_figure(between, parts, previous)), *parts.shown]


def _take_case(between: list[Line], number: int) -> tuple[int, list[Line]] | None:
    """A passage such as "Questions 5 to 7 refer to this patient", and how many it serves."""
    for at, line in enumerate(between):
        if not (found := _RANGE.search(line.text)):
            continue
        if count := (found[3] or "").lower():
            size = int(count) if count.isdigit() else _COUNTS.index(count) + 2
        else:
            size = int(found[2]) - number + 1 if int(found[1]) == number else 0
        if 1 < size <= _LONGEST_CASE:
            lines = between[at:]
            del between[at:]
            return size, lines
    return None


def _take_heading(
    between: list[Line], parts: Parts, previous: Parts | None, grammar: Grammar
) -> str | None:
    subject = None
    for line in [line for line in between if line.words][-4:]:
        text = " ".join(line.text.split())
        named = grammar.subject(text)
        if named is None and not grammar.patterns.subject:
            section = SECTION.match(text)
            if section and len(text) < 70:
                named = text[section.end() :].strip("() ") or text
            elif names_subject(text) or (
                previous and line is between[-1] and _stands_out(line, parts, previous)
            ):
                named = text.strip("[]() :")
        if named is not None or grammar.is_detail(text):
            between.remove(line)
            subject = subject if named is None else named
    return subject


def _stands_out(line: Line, parts: Parts, previous: Parts) -> bool:
    """Whether a short line has the look of a heading."""
    if (
        len(line.words) > 6
        or not line.text[0].isupper()
        or not line.text[-1].isalpha()
        or ":" in line.text
    ):
        return False
    usual = {word.style for other in previous.option_lines for word in other.words}
    is_only_line = sum(bool(other.words) for other in previous.rest) == 1
    is_larger = line.box.height > 1.25 * parts.shown[0].box.height
    is_other_type = line.words[0].style not in usual and not previous.is_answered
    return is_larger or (is_only_line and (line.text.isupper() or is_other_type))


def _take_early_figure(between: list[Line], parts: Parts, previous: Parts | None) -> list[Line]:
    """A figure just above a question that cites one and has none below."""
    if not cites_figure(parts.stem) or any(map(is_figure, parts.shown)):
        return []
    source = between
    if previous and not between and not previous.is_answered:
        has_own = sum(map(is_figure, previous.shown)) > 1
        source = previous.shown if has_own or not cites_figure(previous.stem) else []
    elif previous and any(line.is_prose for line in between):
        # It may be the explanation's.
        return []
    at = len(source)
    while at and not source[at - 1].is_prose:
        at -= 1
    figure = source[at:]
    del source[at:]
    return figure

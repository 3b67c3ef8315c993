"""Finding a list or grid of answers, as papers print at their end, and taking it out."""

import re
from itertools import pairwise
from typing import NamedTuple

from examinee.ocr.options import latinised
from examinee.questions.pdf.labels import QUESTION_WORD, Grammar
from examinee.questions.pdf.rows import Line

_FLAGS = re.IGNORECASE | re.VERBOSE
_HEADING = re.compile(
    r"""\W*(?:[\w-]+\W+){0,6}?
    (?:answers?\ ?(?:keys?|sheet|list|table|grid)|answers|ans\.?\ key|^key|key\ to|solutions
      |correct\ (?:options|choices)|explanations|respuestas|gabarito|lösungen|corrigé)
    (?:\W+[\w-]+){0,6}\W*""",
    _FLAGS,
)
_ONE = r"[(\[]?(?:[a-j]|[1-9])[)\]]?"
_VOID = r"(?:bonus|deleted?|dropped|cancell?ed|annulled|void|grace|all|none|n/?a|x|[*\#–-]+)"
_CHOICE = rf"(?:{_ONE}(?:\ ?(?:,|&|/|and|or)\ ?{_ONE})*?|(?-i:[A-E]{{2,4}})|{_VOID})"
_ENTRY = re.compile(
    rf"""(?:{QUESTION_WORD}|ans(?:wer)?\.?\ ?(?=\d+\D+$))?[(\[]?(\d{{1,4}})(?!\d)[\s.:)\]=→\-–—]*
    (?:(?:ans(?:wer)?|option)[\s.:\-–]*)?
    ({_CHOICE})\.?(?:[\s,;|]*$|[\s,;|]+(?=(?:{QUESTION_WORD})?[(\[]?\d+(?!\d)[^,]))""",
    _FLAGS,
)
_ROW_NAME = re.compile(
    r"^(?:q\w*|no|ans\w*|key|correct|option)\b[a-z. :]*?[.:]?\s+(?=\S+(?:\t|$| \S+))", re.I
)
_SOLUTION = re.compile(r"(?:solution|answer|ans|sol|explanation)\.?\s*(?:(?:to|for)\s+)?", re.I)
_LEADING_CHOICE = re.compile(r"\s*(?:[(\[][a-j1-9][)\]]|[a-j](?:[.):]|\s[-–—(]|\t|$))", re.I)
# Without a heading, five lines such as "1. A" could be a question's options.
_FEWEST_UNHEADED = 6
_GARBLED_ENTRY = 8

Entry = tuple[int, str]


class KeyList(NamedTuple):
    position: int
    """How many of the remaining lines come before it."""
    entries: list[Entry]
    """Each number with its answer as printed."""


def entries_in(text: str) -> list[Entry]:
    """The entries of a line that holds nothing else, such as `1. b  2. (c)`."""
    text, position, entries = latinised(text).strip("| "), 0, []
    while position < len(text):
        if not (found := _ENTRY.match(text, position)):
            return []
        entries.append((int(found[1]), found[2]))
        position = found.end()
    return entries


def take_key_lists(lines: list[Line], grammar: Grammar) -> tuple[list[Line], list[KeyList]]:
    texts = [line.text for line in lines]
    kept: list[Line] = []
    lists = []
    at = 0
    while at < len(lines):
        entries, stop = _headed(texts, at, grammar)
        if not entries:
            entries, stop = _unheaded(texts, at, grammar)
        if entries:
            lists.append(KeyList(len(kept), entries))
            at = stop
        else:
            kept.append(lines[at])
            at += 1
    return kept, lists


def _is_heading(text: str, grammar: Grammar) -> bool:
    is_sentence = text[:1].islower() or text.endswith(("?", ".")) or len(text) > 80
    if is_sentence or not _HEADING.fullmatch(text):
        return False
    label = grammar.answer(text, after_options=False)
    is_one_answer = label and 0 < len(text[label.end :].strip("()[]. ")) <= 3
    return not is_one_answer and not grammar.is_labelled(text)


def _tabled(texts: list[str], at: int) -> tuple[list[Entry], int]:
    """The entries at a line, or in a row of numbers above a row of answers, and the next line."""
    if at + 1 < len(texts) and (entries := _in_two_rows(texts[at], texts[at + 1])):
        return entries, at + 2
    # The name of the upper row can wrap in its cell.
    is_wrapped = at + 2 < len(texts) and texts[at + 1].strip(".").isalpha()
    if is_wrapped and len(entries := _in_two_rows(texts[at], texts[at + 2])) > 1:
        return entries, at + 3
    # OCR can garble some cells of a grid.
    cells = [entries_in(cell) for cell in texts[at].split("\t")]
    legible = (
        [entry for cell in cells for entry in cell]
        if sum(map(bool, cells)) > len(cells) / 2
        else []
    )
    return entries_in(texts[at]) or legible, at + 1


def _in_two_rows(upper: str, lower: str) -> list[Entry]:
    numbers, answers = (
        _ROW_NAME.sub("", text).replace("|", " ").replace(", ", ",").split()
        for text in (upper, lower)
    )
    values = [int(found[1]) for cell in numbers if (found := re.fullmatch(r"Q?(\d{1,4})\.?", cell))]
    counts_up = all(
        0 < after - before < 5 or after == 1 < before for before, after in pairwise(values)
    )
    is_row = len(numbers) > 1 or _ROW_NAME.match(upper) or not upper.endswith(".")
    is_table = counts_up and is_row and len(values) == len(numbers) == len(answers)
    if is_table and all(re.fullmatch(_CHOICE, latinised(cell), _FLAGS) for cell in answers):
        return list(zip(values, answers, strict=True))
    return []


def _unheaded(texts: list[str], at: int, grammar: Grammar) -> tuple[list[Entry], int]:
    entries: list[Entry] = []
    stop = at
    position = at
    while position < len(texts):
        found, following = _tabled(texts, position)
        if found:
            entries += found
            stop = following
        elif len(entries) < 3 or position > stop + 2 or len(texts[position]) > _GARBLED_ENTRY:
            break
        position = following
    numbers = {number for number, _ in entries}
    is_lettered = any(answer.strip("([")[0].isalpha() for _, answer in entries)
    ends_the_paper = stop == len(texts) and at and is_lettered and grammar.options(texts[at - 1])
    is_a_count = bool(numbers) and max(numbers) - min(numbers) < 1.3 * len(numbers)
    enough = len(entries) >= (2 if ends_the_paper else _FEWEST_UNHEADED if is_lettered else 11)
    return (entries, stop) if enough and is_a_count else ([], at)


def _headed(texts: list[str], heading: int, grammar: Grammar) -> tuple[list[Entry], int]:
    """The entries under or beside a heading, up to the next question."""
    title, _, beside = texts[heading].partition(":")
    entries = entries_in(beside.strip())
    if not _is_heading(title if entries else texts[heading], grammar):
        return [], heading
    # Entries that give the option's text count only in a list that has no others.
    worded: list[Entry] = []
    at = end = heading + 1
    while at < len(texts) and (entries or worded or at < heading + 8):
        found, following = _tabled(texts, at)
        if not found and (entry := _explained(texts, at, grammar)):
            found = [entry]
        if found:
            entries += found
            end = following
        elif _starts_a_question(texts, at, grammar):
            # The line before it may be the next section's heading.
            at, worded = max(end, at - 1), []
            break
        elif (number := grammar.number(texts[at])) and number.value == len(worded) + 1:
            worded.append((number.value, texts[at][number.end :].strip()))
        at = following
    # Early in a paper, "With Answers" is its title.
    if len(entries) < 2 and heading > len(texts) / 3:
        entries = worded
    return (entries, at) if len(entries) > 1 else ([], heading)


def _explained(texts: list[str], at: int, grammar: Grammar) -> Entry | None:
    """An entry with more than the choice, such as `7. (b) Because ...` or `Q7` over `Ans: b`."""
    text = texts[at]
    if prefix := _SOLUTION.match(text):
        text = text[prefix.end() :]
    if not (number := grammar.number(text)):
        return None
    rest = text[number.end :].strip()
    # A table can have other columns: the subject, or the keys of other versions of the paper.
    if cells := [cell for cell in rest.split("\t") if re.fullmatch(r"\(?[A-Ja-j]\)?", cell)]:
        return number.value, " | ".join(cells)
    if _LEADING_CHOICE.match(latinised(rest)) and len(grammar.options(rest)) < 2:
        return number.value, rest
    for below, line in enumerate((rest, *texts[at + 1 : at + 6])):
        if (label := grammar.answer(line, after_options=False)) and not label.start:
            printed = line[label.end :]
            # After a stem, words are the answer of a question that has no options.
            is_entry = not below or not rest or _LEADING_CHOICE.match(printed)
            return (number.value, printed) if is_entry else None
        if grammar.options(line) or (below and grammar.number(line)):
            break
    return None


def _starts_a_question(texts: list[str], at: int, grammar: Grammar) -> bool:
    """Whether a numbered line has first and second options below it, before any other entry."""
    number = grammar.number(texts[at])
    if not number or number.style == "bare":
        return False
    places: set[int] = set()
    for later in range(at + 1, min(at + 25, len(texts))):
        text = texts[later]
        if (
            grammar.answer(text, after_options=False)
            or (_explained(texts, later, grammar) and not grammar.options(text))
            or (entries_in(text) and not places and number.value != 1)
        ):
            break
        places |= {label.place for label in grammar.options(texts[later]) if label.style != "bare"}
        if {0, 1} <= places:
            return True
    return False

"""Parting the lines of one question into its stem, options, answer and what follows."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import median

from examinee.ocr.leaks import AnswerLabel
from examinee.ocr.options import OptionList, find_options, line_start
from examinee.questions.pdf.labels import SECTION, Grammar, Number, names_subject
from examinee.questions.pdf.rows import Line

# What is left of a label such as "Ques 5. Q.".
_SPARE_LABEL = re.compile(r"^\s*(?:[.:]\s|(?:Question|Ques|Q)(?: ?[.:](?!\w\.)|\n))")
_REMARK = re.compile(r"(?:note|hint|tip|concept|ref(?:erences?)?|source)\s*[:\-–]", re.IGNORECASE)
_HEADED = re.compile(r"[A-Z][\w ()-]{1,18}:")
# In any language, a word or a sign and then a lone choice is no part of an option.
_UNKNOWN_ANSWER = re.compile(r"\S{0,20} ?[:=>→]+\s*[(\[]?[a-eA-E1-5][)\]]?\.?")


@dataclass
class Parts:
    number: Number
    page: int
    shown: list[Line]
    """What the question's image shows."""
    stem: str = ""
    options: dict[str, str] = field(default_factory=dict)
    option_lines: list[Line] = field(default_factory=list)
    options_start: int = 0
    """Where they start in the first of those lines."""
    answer: str = ""
    """As printed."""
    subject: str | None = None
    rest: list[Line] = field(default_factory=list)
    """What follows the answer, or the options if there is no answer."""
    is_answered: bool = False
    has_two_lists: bool = False
    is_lettered: bool = True


def part(lines: list[Line], number: Number, grammar: Grammar) -> Parts:
    parts = Parts(number, lines[0].panel.page, list(lines))
    _cut_answer(parts, grammar)
    _cut_details(parts, grammar)
    prose = [line for line in parts.shown if line.is_prose]
    text, found = _read(prose, number, grammar)
    if found.labels:
        starts = list(accumulate((len(line.text) + 1 for line in prose), initial=0))
        first, last = (
            max(at for at, start in enumerate(starts) if start <= label.start)
            for label in (found.labels[0], found.labels[-1])
        )
        end = _end_of_options(prose, first, last, parts.is_answered, grammar)
        parts.is_lettered = found.labels[0].alphabet == 0
        parts.option_lines = prose[first:end]
        parts.options_start = line_start(text, found.labels[0]) - starts[first]
        beyond = prose[end:]
        text, found = _read(prose[:end], number, grammar)
    else:
        beyond = []
    stem = text[: line_start(text, found.labels[0])] if found.labels else text
    if found.labels:
        earlier = find_options(stem, grammar.patterns.option)
        kinds = [
            (lst.labels[0].alphabet, lst.labels[0].style) for lst in (earlier, found) if lst.labels
        ]
        parts.has_two_lists = len(kinds) == 2 and kinds[0] == kinds[1] and kinds[0][0] != 1
    stem = _SPARE_LABEL.sub("", stem)
    captions = _cut_beyond(parts, beyond)
    captions += [line for line in parts.shown if line.in_figure]
    parts.stem = "\n".join([unwrapped(stem, grammar), *(line.text for line in captions)]).strip()
    parts.options = found.options
    return parts


def unwrapped(text: str, grammar: Grammar) -> str:
    """Lines joined into paragraphs. Statements and the rows of a table keep their own lines."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    longest = max(map(len, lines), default=0)
    joined = lines[:1]
    for before, line in pairwise(lines):
        is_item = any(label.leads_line and label.style != "bare" for label in grammar.options(line))
        ended_short = len(before) < 0.6 * longest and not line[0].islower()
        if is_item or _HEADED.match(line) or ended_short or "\t" in before or "\t" in line:
            joined.append(line)
        else:
            joined[-1] += line if re.search(r"\w-$", before) else f" {line}"
    return "\n".join(joined).replace("\t", "  ")


def _read(prose: list[Line], number: Number, grammar: Grammar) -> tuple[str, OptionList]:
    text = "\n".join(line.text for line in prose)
    # Spaces in place of the question's label keep positions true, and "1." from being an option.
    text = " " * number.end + text[number.end :]
    return text, find_options(text, grammar.patterns.option)


def _cut_answer(parts: Parts, grammar: Grammar) -> None:
    lines = parts.shown
    labels_seen = 0
    for at, line in enumerate(lines):
        labels_seen += len(grammar.options(line.text)) if at else 0
        label = grammar.answer(line.text, after_options=labels_seen > 1) if line.words else None
        if not label or (not at and label.start <= parts.number.end):
            continue
        before = [*lines[:at], *line.before(label.start)]
        after = lines[at + 1 :]
        has_options = _read([x for x in before if x.is_prose], parts.number, grammar)[1].labels
        if not has_options and not label.explains:
            onwards = "\n".join([line.text[label.end :], *(other.text for other in after)])
            if later := find_options(onwards, grammar.patterns.option).labels:
                if not onwards[: later[0].start].strip():
                    # "The correct answer is:" leads into the options.
                    continue
                if (
                    len(line.text[label.end :].split()) == 1
                    and onwards.count("\n", 0, later[0].start) == 1
                ):
                    parts.shown = before + after
                    _cut_answer(parts, grammar)
                    parts.answer = line.text[label.end :]
                    return
        elif label.explains and not has_options:
            continue
        parts.shown, parts.rest, parts.is_answered = before, after, True
        parts.answer = _printed_answer(lines[at:], label, grammar)
        return


def _printed_answer(lines: list[Line], first: AnswerLabel, grammar: Grammar) -> str:
    """What follows the first answer label, which may come after an explanation."""
    texts = [line.text for line in lines if line.words]
    labels = [first, *(grammar.answer(text, after_options=False) for text in texts[1:])]
    for at, label in enumerate(labels):
        if label and not label.explains:
            below = "".join(texts[at + 1 : at + 2])
            # Under "Answer key", a number is a question's.
            is_list = re.search("answers|key", texts[at], re.IGNORECASE) and grammar.number(below)
            return texts[at][label.end :].strip() or ("" if is_list else below)
    return ""


def _cut_details(parts: Parts, grammar: Grammar) -> None:
    """Take out lines such as "Topic: Thorax", which can hint at the answer."""
    head, *others = parts.shown
    opening = head.text[parts.number.end :].strip()
    details = [opening] if grammar.is_detail(opening) or names_subject(opening) else []
    kept = head.before(parts.number.end) if details else [head]
    in_heading = not opening or bool(details)
    for line in others:
        if in_heading and names_subject(line.text):
            details.append(line.text)
        elif grammar.is_detail(line.text) and (
            in_heading or not line.text.lower().startswith("status")
        ):
            # Further down, a subject heads the next question.
            if in_heading or len(kept) == 1:
                details.append(line.text)
            else:
                parts.rest.insert(0, line)
        else:
            kept.append(line)
            in_heading = False
    parts.shown = kept
    for text in details:
        parts.subject = (
            text.strip("[]() :") if names_subject(text) else grammar.subject(text) or parts.subject
        )


def _end_of_options(
    prose: list[Line], first: int, last: int, is_answered: bool, grammar: Grammar
) -> int:
    """The line after the last option, which can wrap or start below its label.

    Where no answer was found, a doubtful line is not taken in, for it may be the answer.
    """
    gaps = [b.box.y - a.box.y for a, b in pairwise(prose[first : last + 1]) if a.panel == b.panel]
    height = median(line.box.height for line in prose)
    pitch = max(min(gaps, default=0), 1.6 * height)

    def continues(before: Line, line: Line) -> bool:
        goes_on = not line.text[0].isupper() and line.text[0].isalnum()
        same_style = line.words[0].style == before.words[-1].style
        # Had the line's first word fitted on the line before, it would not have wrapped.
        room = before.panel.box.right - before.box.right
        wrapped = room < line.words[0].box.width + 4 * height or "\t" in before.text
        hangs = line.indent > prose[last].indent + height / 2
        if line.panel != before.panel:
            return goes_on or (same_style and wrapped and hangs)
        is_apart = names_subject(line.text) or SECTION.match(line.text) or _REMARK.match(line.text)
        is_alike = same_style and (is_answered or wrapped or hangs) and not is_apart
        return line.box.y - before.box.y < 1.25 * pitch and (goes_on or is_alike)

    is_label = [grammar.is_only_an_option(line.text) for line in prose[first : last + 1]]
    # Labels with no text between them are those of pictures.
    starts_below = is_label[-1] and not all(is_label)
    end = min(last + 1 + starts_below, len(prose))
    while (
        end < len(prose)
        and (is_answered or not _UNKNOWN_ANSWER.fullmatch(prose[end].text))
        and continues(prose[end - 1], prose[end])
    ):
        end += 1
    return end


def _cut_beyond(parts: Parts, beyond: list[Line]) -> list[Line]:
    """Of the text after the options, keep and return what belongs to the question."""
    figures = [line for line in parts.shown if not line.words]
    captions = []
    for line in beyond:
        reach = 3 * line.box.height
        is_caption = any(
            f.panel == line.panel and f.box.grown(2 * reach, reach).holds(line.box) for f in figures
        )
        if _REMARK.match(line.text) or not (is_caption or parts.is_answered):
            at = parts.shown.index(line)
            parts.shown, parts.rest = parts.shown[:at], parts.shown[at:] + parts.rest
            break
        captions.append(line)
    return captions

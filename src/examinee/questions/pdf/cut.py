"""Cutting a paper into questions, each with its text, key and an image that shows no answer."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from examinee.config.papers import PaperPatterns
from examinee.errors import StudyError
from examinee.files.problems import some
from examinee.keys import LETTERS
from examinee.ocr.marks import Mark
from examinee.questions.images import PreparedImage, store_pixels
from examinee.questions.pdf.anatomy import Parts, part
from examinee.questions.pdf.crop import Cropper, is_figure
from examinee.questions.pdf.document import Document, Page
from examinee.questions.pdf.flow import reading_order
from examinee.questions.pdf.furniture import strip_furniture
from examinee.questions.pdf.interludes import apply_interludes
from examinee.questions.pdf.keying import keys_of, listed_answers
from examinee.questions.pdf.keylist import take_key_lists
from examinee.questions.pdf.labels import Grammar
from examinee.questions.pdf.marked import marks_of, unmarked
from examinee.questions.pdf.naming import names_for
from examinee.questions.pdf.numbering import find_starts, holds_an_answered_question
from examinee.questions.pdf.rows import Line

# Past this, the next question's label was missed or the paper has ended.
_MOST_PAGES_A_QUESTION = 6


class CutQuestion(NamedTuple):
    number: str
    """As printed, or `section.number` in a paper whose numbering restarts."""
    text: str
    options: dict[str, str]
    """Empty if the question has no usable options. An option that is a picture has no text."""
    key: str
    subject: str
    page: int
    image: PreparedImage
    has_figure: bool


class CutPaper(NamedTuple):
    questions: list[CutQuestion]
    gaps: list[str]
    """A sentence for each thing that a person should check, such as a missing number."""


class _Reading(NamedTuple):
    pages: list[Page]
    lines: list[Line]
    questions: list[Parts]
    listed: list[list[str]]

    @property
    def usable(self) -> int:
        return sum(bool(parts.options) for parts in self.questions)


def cut_paper(pdf: Path, patterns: PaperPatterns, folder: Path, language: str = "eng") -> CutPaper:
    """Store the questions' images in `folder`. Scanned pages are read by OCR, in `language`."""
    grammar = Grammar(patterns)
    with closing(Document(pdf)) as document:
        reading = _read(document.read(language), grammar)
        if _needs_ocr(reading):
            by_ocr = _read(document.read(language, ignore_text_layer=True), grammar)
            reading = max(reading, by_ocr, key=lambda candidate: candidate.usable)
        if not reading.usable:
            raise StudyError(
                f"{pdf}: no numbered question with options was found. If the paper has some, "
                "describe their labels under `patterns` in the config, as in "
                r"patterns: {question: 'Case (\d+):', option: '<([a-d])>'}."
            )
        return _finish(reading, grammar, Cropper(document, reading.pages, reading.lines), folder)


def _read(pages: list[Page], grammar: Grammar) -> _Reading:
    strip_furniture(pages, grammar)
    every = reading_order(pages, grammar)
    lines, lists = take_key_lists(
        [line for line in every if not grammar.is_ignored(line.text)], grammar
    )
    starts = find_starts(lines, grammar)
    positions = [start.line for start in starts]
    questions = []
    for start, stop in zip(starts, [*positions[1:], len(lines)], strict=False):
        last_page = lines[start.line].panel.page + _MOST_PAGES_A_QUESTION
        parts = part(lines[start.line : stop], start.number, grammar)
        parts.shown = [line for line in parts.shown if line.panel.page < last_page]
        questions.append(parts)
    apply_interludes(lines[: min(positions, default=0)], questions, grammar)
    listed = listed_answers(lists, positions, [start.number.value for start in starts])
    return _without_repeats(_Reading(pages, every, questions, listed))


def _needs_ocr(reading: _Reading) -> bool:
    """Whether the text layer is garbled, or the questions are pasted pictures."""
    if all(page.is_scan for page in reading.pages) or reading.usable > len(reading.questions) / 2:
        return False
    text = "".join(line.text for line in reading.lines)
    is_garbled = sum(map(str.isalpha, text)) < len(text) / 3 or not reading.questions
    return is_garbled or sum(map(is_figure, reading.lines)) > len(reading.questions) / 2


def _without_repeats(reading: _Reading) -> _Reading:
    """Some papers print every question again, with its answer."""
    first: dict[tuple[object, ...], int] = {}
    for at, parts in enumerate(reading.questions):
        options = map(unmarked, parts.options.values())
        same = first.setdefault((parts.number.value, *parts.stem.split(), *options), at)
        if same != at and parts.answer:
            reading.listed[same].append(parts.answer)
    kept = list(first.values())
    return reading._replace(
        questions=[reading.questions[at] for at in kept], listed=[reading.listed[at] for at in kept]
    )


def _finish(reading: _Reading, grammar: Grammar, cropper: Cropper, folder: Path) -> CutPaper:
    names, notes = names_for([parts.number.value for parts in reading.questions])
    notes += _lost_at_ends(names, reading.questions, grammar)
    marks = marks_of(reading.questions, grammar, cropper)
    for parts, mark in zip(reading.questions, marks, strict=True):
        if mark:
            parts.options = {letter: unmarked(text) for letter, text in parts.options.items()}
    keys = keys_of(reading.questions, reading.listed, marks)
    questions, cut_off = [], {}
    for name, parts, mark, (key, doubt) in zip(names, reading.questions, marks, keys, strict=True):
        if fault := _fault(parts, mark):
            notes.append(f"Question {name} is left out: {fault}.")
        elif doubt:
            notes.append(f"Question {name} has no key: {doubt}.")
        if not parts.is_answered and (lost := [line for line in parts.rest if line.is_prose]):
            cut_off[name] = lost[0].text[:60]
        question = CutQuestion(
            number=name,
            text=parts.stem,
            options={} if fault else parts.options,
            key="" if fault else key,
            subject=parts.subject or "",
            page=parts.page,
            image=store_pixels(cropper.image(*_shown(parts, mark)), folder),
            has_figure=any(map(is_figure, parts.shown)),
        )
        questions.append(question)
    if cut_off:
        shown = some([f'{name} ("{text}")' for name, text in cut_off.items()])
        notes.append(f"Text after the options was cut off from these questions: {shown}.")
    if reset := [name for name, mark in zip(names, marks, strict=True) if mark]:
        notes.append(
            "One option stood out from the rest, so the options were set again in plain type in "
            f"the images of these questions: {some(reset)}."
        )
    if scanned := [q.number for q in questions if q.key and reading.pages[q.page - 1].is_scan]:
        notes.append(f"These were read from a scan, so check their text and keys: {some(scanned)}.")
    return CutPaper(questions, notes)


def _lost_at_ends(names: list[str], questions: list[Parts], grammar: Grammar) -> list[str]:
    """A question lost at the end of a paper or section leaves no gap in the numbering."""
    following = [*(parts.number.value for parts in questions[1:]), 0]
    return [
        f"A question seems to be missing after question {name}: more options and an answer "
        "follow it, with no number that could be read."
        for name, parts, number in zip(names, questions, following, strict=True)
        if number <= parts.number.value and holds_an_answered_question(parts.rest, grammar)
    ]


def _shown(parts: Parts, mark: Mark | None) -> tuple[list[Line], dict[str, str] | None]:
    if not mark or not parts.option_lines:
        return parts.shown, None
    first = parts.shown.index(parts.option_lines[0])
    kept = [
        line
        for at, line in enumerate(parts.shown)
        if line not in parts.option_lines and (at < first or line.words or is_figure(line))
    ]
    # The options can start in the stem's own line.
    kept += parts.option_lines[0].before(parts.options_start)
    return kept, parts.options


def _fault(parts: Parts, mark: Mark | None) -> str:
    if missing := set(LETTERS[: len(parts.options)]) - parts.options.keys():
        return f"the label of option {min(missing)} was not found"
    if parts.has_two_lists:
        return "it has two lists of options, so the next question's label was probably missed"
    if mark and not all(parts.options.values()):
        return f"its options are pictures, and one is {mark.how}"
    return ""

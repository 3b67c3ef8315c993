"""What the start of a line says: a question's number, an option, an answer, a subject."""

import re
from typing import NamedTuple

from examinee.config.papers import PaperPatterns
from examinee.ocr.leaks import AnswerLabel, answer_label
from examinee.ocr.options import Label, after_gap, find_labels, latinised

QUESTION_WORD = r"""(?:q(?:ue(?:s(?:t(?:ion|ão)?)?)?|n|s)?|mcq|item|problem|s[lr]?\.?\ ?no
    |no\.|\#|q\)|pregunta|frage|domanda|soru|soal|问题|問題?|第)
    [ .]*(?:(?:no|num(?:ber)?|nr|n[º°])\b[ .]*)?[\s:\#\-–]*"""
_NAMED = re.compile(
    rf"""[(\[]?{QUESTION_WORD}[(\[]?(\d{{1,4}})(?!\d|\.\d\s|\s?(?:[-–&]|to|and)\s?(?:q\.?\s?)?\d+\b(?!-))
    (?:\s(?:of|/)\s\d+\b)?(?:\s?[.:)\]\-–题問]+|(?=\s|$))""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERED = {
    "closed": re.compile(r"(\d{1,4})\.? ?[)\]]\.?"),
    "dotted": re.compile(r"(\d{1,4}) ?(?:\.-|[.:](?!\d)|[-–](?=\s)|,(?=\s[A-Z]))"),
    "bracketed": re.compile(r"[(\[] ?(\d{1,4}) ?[)\]]\.?"),
    "bare": re.compile(r"(\d{1,4})(?=\t|$| [^a-z\d])"),
}
_GARBLED = re.compile(
    rf"{QUESTION_WORD}(?:[\dlI|!]\S{{0,3}})?(?=\s|$)|[(\[]?[\dlI|!ZSOTg]{{1,3}}[.,:;)]+(?=\s|$)",
    re.IGNORECASE | re.VERBOSE,
)
_SUBJECT = re.compile(r"(?:subject|discipline|speciali?ty)(?: name)?\s*[:\-–]\s*([^\t|]*)", re.I)
SECTION = re.compile(r"(?i:section|part|unit)\b\W*(?:[A-Z]|[IVX]+|\d+)\b\W*")
_DETAIL = re.compile(
    r"(?:(?:sub[- ]?)?topic|chapter|difficulty(?: level)?|(?:question|option \d) (?:id|type)|status"
    r"|system|year|exam|category|chosen option|(?:correct |negative |wrong )?marks)"
    r"\s*(?::|[-–]\s)|(?:answer )?(?:options?|choices)\s*:?$",
    re.IGNORECASE,
)
_SUBJECT_NAME = re.compile(
    r"""(?:general\ |internal\ |community\ |forensic\ )?
    (?:anatomy|biochemistry|medicine|surgery|ent|psm|obg|pa?ediatrics|orthopa?edics|psychiatry
      |ana?esthesia|(?:obstetrics|gyna?ecology)\ (?:and|&)\ \w+|obstetrics|[a-z]+ology
      |physics|chemistry|botany)""",
    re.IGNORECASE | re.VERBOSE,
)


class Number(NamedTuple):
    """What could be a question's label."""

    value: int
    style: str
    end: int


class Grammar:
    """The built-in patterns, with a study's own in their place."""

    def __init__(self, patterns: PaperPatterns) -> None:
        self.patterns = patterns

    def number(self, text: str) -> Number | None:
        if own := self.patterns.question:
            found = re.match(own, text.replace("\t", " "))
            digits = re.findall(r"\d{1,9}", found[1] or "") if found else []
            return Number(int(digits[-1]), "named", found.end()) if found and digits else None
        text = latinised(text)
        for style, pattern in {"named": _NAMED, **_NUMBERED}.items():
            if found := pattern.match(text):
                return Number(int(found[1]), style, found.end())
        return None

    def garbled_label(self, text: str) -> int:
        """Where what may be a misread or mistyped label ends; 0 if the line starts with none."""
        number, found = self.number(text), _GARBLED.match(text)
        if number and number.style != "bare":
            return number.end
        return found.end() if found else 0

    def options(self, text: str) -> list[Label]:
        """The labels in one line that are likely to be a list's."""
        labels = list(find_labels(text, self.patterns.option))
        in_a_row = {(label.alphabet, label.style, label.place) for label in labels}
        return [
            label
            for label in labels
            if label.leads_line
            or after_gap(label, text)
            or {(label.alphabet, label.style, place) for place in range(3)} <= in_a_row
            or (label.place == 1 and labels[0].leads_line and label.style == labels[0].style)
        ]

    def is_only_an_option(self, text: str) -> bool:
        """Whether a line holds an option's label and nothing more."""
        return any(label.leads_line and label.end >= len(text) for label in self.options(text))

    def is_labelled(self, text: str) -> bool:
        """Whether a line has a question's or an option's label, with its dot or bracket."""
        number = self.number(text)
        styles = [label.style for label in self.options(text)] + ([number.style] if number else [])
        return any(style != "bare" for style in styles)

    def answer(self, text: str, after_options: bool) -> AnswerLabel | None:
        if self.patterns.answer and (found := re.search(self.patterns.answer, text)):
            return AnswerLabel(found.start(), found.start(1) if found.lastindex else found.end())
        return answer_label(text, after_options)

    def subject(self, text: str) -> str | None:
        """The subject in a line that is labelled as giving it."""
        own = self.patterns.subject
        if found := re.match(own, text) if own else _SUBJECT.match(text):
            name = found[found.lastindex or 0] or ""
            return name[: more.start() if (more := _DETAIL.search(name)) else None].strip(" ,;")
        return None

    def is_detail(self, text: str) -> bool:
        """Whether a line only files the question, as "Topic: Thorax" does."""
        return self.subject(text) is not None or bool(_DETAIL.match(text))

    def is_ignored(self, text: str) -> bool:
        return any(re.search(pattern, text) for pattern in self.patterns.ignore)


def names_subject(text: str) -> bool:
    return bool(_SUBJECT_NAME.fullmatch(text.strip("[]() :")))

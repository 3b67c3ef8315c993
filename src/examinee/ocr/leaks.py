"""Finding the line that gives a question's answer away, and stopping the study for it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.ocr.options import TICKS, find_options, latinised

_ANSWER = r"""(?:(?:the\ )?(?:correct|right|final|official|model)
        \ (?:answer|ans|option|choice|response)(?:s|\(s\))?(?:\ key)?
    | (?:the\ )?answer(?:s|\(s\)|\ key|\ (?:&|and|with)\ (?:explanation|solution))?
    | ans(?:wr)?
    | respuesta(?:\ correcta)? | resposta(?:\ correta)? | gabarito | (?:bonne\ )?r[ée]ponse
    | (?:richtige\ )?antwort | risposta(?:\ (?:corretta|esatta))? | cevap | jawaban
    | ответ | Oтвeт | उत्तर | 正解 | 正答 | 解答 | (?:正确)?答案 | 정답)"""
# Words that also head a legend or name a fluid, so they count only before a bare choice.
_KEY = r"(?:key|correct|solution|soln?|l[öo]sung)"
_EXPLANATION = r"(?:(?:detailed\ )?(?:explanation|solution)s?|expl?|soln?|rationale|discussion)"
_SIGN = r"(?:[:.=\-–—→>;,]\s*)"
_ONE = r"(?:(?:option|choice|opt\.?)\s*[-:]?\s*)?[(\[]?\s*(?:[a-j¢©]|10|[1-9]|i{2,3}|iv|v)\s*[)\]]?"
_CHOICE = rf"{_ONE}(?:\s*(?:,|&|/|\+|and|or)\s*{_ONE}){{0,9}}"
_OPENING = r"^[\W_]{0,8}(?:(?:q\w*\.?\s*)?\d{1,4}\s*[.):]\s*)?"
# As in "Answer 12: B".
_NUMBERED = rf"\.?\s*(?:to\s+)?(?:q\w*\.?\s*)?\d{{1,4}}\s*(?:{_SIGN}|\)\s*){{1,2}}"
_FLAGS = re.IGNORECASE | re.VERBOSE

# Each pattern ends where the answer itself begins.
_WITH_CHOICE = re.compile(
    rf"""(?:{_OPENING}{_ANSWER}{_NUMBERED}(?=[(\[]|[a-j])
        | (?<![^\W_]){_ANSWER}(?:\s*{_SIGN}{{1,3}}|\s+(?:is|are)\s*{_SIGN}?|\s*(?=[(\[]))
        | {_OPENING}{_ANSWER}\s+ | (?:{_OPENING}|\t){_KEY}\s*{_SIGN}{{1,3}}
        | \t(?=\[\ ?[a-e]\ ?\]$))
    (?=(?:{_CHOICE}|(?-i:[A-E]{{2,4}}))\s*(?:$|[.\])]\s*$|\t|(?<=[)\]])|[.:\-–]\s|\s\())""",
    _FLAGS,
)
_WITH_TEXT = re.compile(
    rf"""(?:{_OPENING}|\t|\s[(\[]|\s(?=(?-i:Ans(?:wer)?)\ ?[:.\-–]))
    (?P<word>{_ANSWER})(?:(?=\s*\d\d){_NUMBERED}|\s*{_SIGN}{{1,3}}|\s+is\s*{_SIGN}?|\s*$)""",
    _FLAGS,
)
_EXPLAINS = re.compile(rf"{_OPENING}(?P<word>{_EXPLANATION})\s*(?:[:.\-–—]\s*|$)", _FLAGS)
_ATTEMPT = re.compile(r"(?:your|my|chosen|marked|selected|given) (?:answer|ans|choice)\W*:", re.I)
_VERDICT = re.compile(
    rf"""{_OPENING}(?:(?:hence|so|thus),?\ )?
    (?=(?:option|choice)\ {_ONE}\ is\ (?:the\ )?(?:correct|right))""",
    _FLAGS,
)
MARK = re.compile(
    rf"[{TICKS.replace('√', '')}]|√\s*$|[(\[]\s*(?:correct|right)(?: answer| option)?\s*[)\]]"
    r"|[(\[](?-i:Ans|ans|[Aa]nswer)\.?[)\]]|(?<=\S)[ \t]+[-–←<]+ ?correct(?: answer)?\s*$",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"(?:choose|select|pick|mark|tick|circle|write|which|what|autonomic|anterior nasal)\b|[\W_]*$",
    re.IGNORECASE,
)
_MAY_LEAK = re.compile(
    rf"{_ANSWER}|{_KEY}|{_EXPLANATION}|right|\t\[|[{TICKS}]".replace(r"(?:the\ )?", ""), _FLAGS
)
_MARKUP = str.maketrans("*`#", "   ")


class AnswerLabel(NamedTuple):
    """A label such as `Ans.` in a line: where it starts, and where the answer after it does."""

    start: int
    end: int
    explains: bool = False
    """What follows is an explanation or a candidate's attempt, and so is not the key."""


class Leak(NamedTuple):
    year: str
    question: str
    place: str
    """The file, or the file and row."""
    evidence: str
    """Completes "The question ...", as in `shows its answer ("Ans. c")`."""


def answer_label(line: str, after_options: bool) -> AnswerLabel | None:
    """The label of an answer or explanation in one line.

    Before the options, the same words are more often the question's own, so more is demanded.
    """
    line = latinised(line[:2000]).translate(_MARKUP)
    if found := _ATTEMPT.match(line):
        return (
            AnswerLabel(*found.span(), explains=True) if line[found.end() :].strip("_. ") else None
        )
    if found := _WITH_CHOICE.search(line) or (_VERDICT.match(line) if after_options else None):
        before = line[: found.start()].rstrip("([{ ")
        return AnswerLabel(len(before) if re.search(r"\w", before) else 0, found.end())
    if (found := _WITH_TEXT.search(line)) and not found["word"][0].islower():
        rest = line[found.end() :]
        if after_options and not (rest.strip() and _INSTRUCTION.match(rest)):
            return AnswerLabel(*found.span())
        ordinary = found["word"] == "ANS" or found["word"].lower().startswith("the ")
        if not ordinary and not _INSTRUCTION.match(rest) and not found[0].rstrip().endswith(","):
            return AnswerLabel(*found.span())
    if after_options and (found := _EXPLAINS.match(line)) and found["word"][0].isupper():
        return AnswerLabel(*found.span(), explains=True)
    return None


def answer_line(text: str) -> str | None:
    """The line of a question that gives its answer away, if there is one."""
    if not _MAY_LEAK.search(latinised(text)):
        return None
    text = "\n".join(line for line in text.translate(_MARKUP).splitlines() if line.strip())
    lines = text.split("\n")
    labels = find_options(text).labels
    start = 0
    for number, line in enumerate(lines):
        after_options = bool(labels) and start > labels[1].start
        if label := answer_label(line, after_options):
            rest = text[start + label.end :].lstrip()
            opens_options = bool(labels) and labels[0].start == len(text) - len(rest)
            if not opens_options and not _INSTRUCTION.match(rest.partition("\n")[0]):
                shown = lines[number : number + (1 if line[label.end :].strip() else 2)]
                return " ".join(" ".join(shown).split())
        elif (
            not after_options
            and _WITH_TEXT.fullmatch(line)
            and _WITH_CHOICE.match(pair := " ".join(lines[number : number + 2]))
            and not (labels and labels[0].start == start + len(line) + 1)
        ):
            return " ".join(pair.split())
        start += len(line) + 1
    marked = [line for line in lines if MARK.search(line)]
    return " ".join(marked[0].split()) if 0 < len(marked) < max(len(labels), 2) else None


def shows_answer(text: str) -> str:
    """The evidence for a `Leak`; empty if `text` has no answer line."""
    return f'shows its answer ("{line[:80]}")' if (line := answer_line(text)) else ""


def stop_on_leaks(study: Study, leaks: Iterable[Leak]) -> None:
    """Refuse to go on if a model would be asked a question that shows its answer."""
    if not study.asked_models:
        return
    found = {
        name: f"{leak.place}: question {name} {leak.evidence}."
        for leak in leaks
        if (name := f"{leak.year}/{leak.question}") not in study.ocr.false_alarms
    }
    if found:
        raise StudyError(
            "No model was asked, because it could read the answers below. Crop or delete each. "
            "If one is a false alarm, list its question in the config, as in "
            f"ocr: {{false_alarms: [{next(iter(found))!r}]}}.",
            *found.values(),
        )

"""Deciding which numbered lines start questions.

Options, statements, instructions and explanations are numbered too. Every way to chain the
numbered lines is scored by how well the numbers run on and how much the text between them looks
like one question, and the best chain wins.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from examinee.ocr.options import Label
from examinee.questions.pdf.labels import Grammar, Number
from examinee.questions.pdf.rows import Line

# The most numbered lines that one question, with its explanation, may hold.
_REACH = 60
_INDENT_TOLERANCE = 16

_Kind = tuple[int, str]


class Start(NamedTuple):
    line: int
    number: Number


class _Facts(NamedTuple):
    number: Number | None
    labels: list[Label]
    is_answer: bool
    indent: float


@dataclass
class _Body:
    """What has been seen since a question's label."""

    style: str
    lists: Counter[_Kind] = field(default_factory=Counter)
    opened: set[_Kind] = field(default_factory=set)
    answers: int = 0
    run: int = 0
    """Where a list numbered as the questions are has got to."""
    strays: int = 0
    begun: int = 0
    """Lists numbered so that never reached a second item: a `1.` alone is a question's label."""

    def add(self, facts: _Facts) -> None:
        if facts.number and facts.number.style == self.style:
            value = facts.number.value
            fits = value in (1, self.run + 1)
            self.strays += not fits or self.style == "named"
            if fits:
                self._count_to(value)
        for label in facts.labels if not self.answers else ():
            kind = (label.alphabet, label.style)
            if kind == self.own_kind and label.place == self.run:
                self._count_to(self.run + 1)
            if label.place == 0:
                self.opened.add(kind)
            elif kind in self.opened and label.place < 3:
                self.opened.remove(kind)
                self.lists[kind] += 1
        self.answers += facts.is_answer

    def _count_to(self, value: int) -> None:
        self.run = value
        if not self.answers:
            self.begun += (value == 1) - (value == 2)

    @property
    def own_kind(self) -> _Kind:
        return (1, self.style)

    @property
    def is_closed(self) -> bool:
        return bool(self.answers or self.lists.keys() - {self.own_kind})

    def score(self, numbers_its_options: bool) -> float:
        if self.lists.keys() - {self.own_kind} or (self.lists and numbers_its_options):
            worth = 3.0
        else:
            worth = 1 if self.answers or self.style == "named" else 0.5 if self.lists else -1.5
        return worth - min(self.strays + self.begun / 2, 4)


def find_starts(lines: list[Line], grammar: Grammar) -> list[Start]:
    facts = [_facts(line, grammar) for line in lines]
    styles = sorted({fact.number.style for fact in facts if fact.number})
    chains = [_best_chain(facts, style) for style in styles]
    chain = max(chains, key=lambda scored: scored[0])[1] if chains else []
    return _with_odd_labels(chain, facts)


def _facts(line: Line, grammar: Grammar) -> _Facts:
    if not line.is_prose:
        return _Facts(None, [], False, 0)
    number = grammar.number(line.text)
    answer = grammar.answer(line.text, after_options=False)
    labels = [] if answer and not answer.start else grammar.options(line.text)
    return _Facts(number, labels, bool(answer), line.indent)


def _best_chain(facts: list[_Facts], style: str) -> tuple[float, list[Start]]:
    starts = [
        Start(at, f.number) for at, f in enumerate(facts) if f.number and f.number.style == style
    ]
    firsts = Counter(
        (label.alphabet, label.style) for f in facts for label in f.labels if not label.place
    )
    numbers_its_options = firsts[1, style] >= max(firsts.values(), default=0) > 1
    # The best score of the chains that reach each start, and the start before it in that chain.
    reached: list[tuple[float, int | None]] = [
        (0 if s.number.value == 1 else -1, None) for s in starts
    ]
    best, last = -float("inf"), 0
    for index, start in enumerate(starts):
        body, position = _Body(style), start.line + 1
        # Options that run on in the stem's own line.
        head = facts[start.line]
        body.add(head._replace(number=None, labels=[one for one in head.labels if one.start]))
        for later in range(index + 1, min(index + _REACH, len(starts)) + 1):
            stop = starts[later].line if later < len(starts) else len(facts)
            for fact in facts[position:stop]:
                body.add(fact)
            position = stop
            score = reached[index][0] + body.score(numbers_its_options)
            if later == min(index + _REACH, len(starts)):
                if score > best:
                    best, last = score, index
                break
            following = starts[later]
            score += _step(start.number.value, following.number.value, style)
            score -= abs(facts[start.line].indent - facts[stop].indent) > _INDENT_TOLERANCE
            if following.number.value == body.run + 1 > 1 and not (
                body.is_closed or numbers_its_options
            ):
                score -= 3
            if score > reached[later][0]:
                reached[later] = (score, index)
    chain = []
    at: int | None = last
    while at is not None:
        chain.append(starts[at])
        at = reached[at][1]
    # "Q1" is seldom anything but a question, and a bare number often is.
    return best * {"named": 1.5, "bare": 0.7}.get(style, 1), chain[::-1]


def _step(number: int, following: int, style: str) -> float:
    if following == number + 1:
        return 1
    if style == "named":
        return -1.5
    if following > number:
        return -1 - min(following - number, 20) / 10
    return -2.5 if following == 1 else -3.8


def _with_odd_labels(chain: list[Start], facts: list[_Facts]) -> list[Start]:
    """Add each question that the chain lacks because its label was typed or read another way."""
    mended: list[Start] = []
    for start, following in zip(chain, [*chain[1:], None], strict=False):
        if not mended and start.number.value == 2:
            earlier = [
                Start(at, f.number)
                for at, f in enumerate(facts[: start.line])
                if f.number
                and f.number.value == 1
                and f.indent < facts[start.line].indent + _INDENT_TOLERANCE
            ]
            mended += [
                odd for odd in earlier if _opens_a_question(facts[odd.line + 1 : start.line])
            ][-1:]
        mended.append(start)
        stop = following.line if following else len(facts)
        for at in range(start.line + 1, stop):
            number = facts[at].number
            if (
                number
                and number.value == mended[-1].number.value + 1
                and not (following and following.number.value == number.value)
                and _opens_a_question(facts[mended[-1].line + 1 : at])
                and _opens_a_question(facts[at + 1 : stop])
                and facts[at].indent < facts[start.line].indent + _INDENT_TOLERANCE
                and (following or number.style != "bare")
            ):
                mended.append(Start(at, number))
    return mended


def _opens_a_question(facts: list[_Facts]) -> bool:
    """Whether these lines have a list of options."""
    body = _Body("named")
    for fact in facts:
        body.add(fact)
    return bool(body.lists)

"""Deciding which numbered lines start questions.

Options, statements, instructions and explanations are numbered too. Every way to chain the
numbered lines is scored by how well the numbers run on and how much the text between them looks
like one question, and the best chain wins.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from examinee.keys import LETTERS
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
    garbled_label: int = 0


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

    def expects(self, value: int, n_options: int) -> bool:
        """Whether a line with this number would go on with a list of statements or options."""
        is_closed = self.answers or self.lists.keys() - {self.own_kind}
        return not is_closed and 1 < value == self.run + 1 <= (n_options or value)

    def score(self, numbers_its_options: bool) -> float:
        if self.lists.keys() - {self.own_kind} or (self.lists and numbers_its_options):
            worth = 3.0
        else:
            worth = 1 if self.answers or self.style == "named" else 0.5 if self.lists else -1.5
        return worth - min(self.strays + self.begun / 2, 4)


def find_starts(lines: list[Line], grammar: Grammar) -> list[Start]:
    facts = [_facts(line, grammar) for line in lines]
    for at, (line, below) in enumerate(zip(lines, facts[1:], strict=False)):
        # A response sheet prints "Ans" before its first option.
        if facts[at].is_answer and any(label.place == 1 for label in below.labels):
            labels = [one for one in grammar.options(line.text) if one.leads_line and not one.place]
            if labels and line.text[labels[0].end :].strip():
                facts[at] = facts[at]._replace(labels=labels, is_answer=False)
    styles = sorted({fact.number.style for fact in facts if fact.number})
    chains = [_best_chain(facts, style) for style in styles]
    chain = max(chains, key=lambda scored: scored[0])[1] if chains else []
    return _with_odd_labels(chain, facts)


def holds_an_answered_question(lines: list[Line], grammar: Grammar) -> bool:
    body = _body_of([_facts(line, grammar) for line in lines])
    return bool(body.lists and body.answers)


def _facts(line: Line, grammar: Grammar) -> _Facts:
    if not line.is_prose:
        return _Facts(None, [], False, 0)
    number = grammar.number(line.text)
    answer = grammar.answer(line.text, after_options=False)
    labels = [] if answer and not answer.start else grammar.options(line.text)
    return _Facts(number, labels, bool(answer), line.indent, grammar.garbled_label(line.text))


def _best_chain(facts: list[_Facts], style: str) -> tuple[float, list[Start]]:
    starts = [
        Start(at, f.number) for at, f in enumerate(facts) if f.number and f.number.style == style
    ]
    n_options = _options_numbered_alike(facts, style)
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
            score = reached[index][0] + body.score(n_options > 0)
            if later == min(index + _REACH, len(starts)):
                if score > best:
                    best, last = score, index
                break
            following = starts[later]
            score += _step(start.number.value, following.number.value, style)
            score -= abs(facts[start.line].indent - facts[stop].indent) > _INDENT_TOLERANCE
            if body.expects(following.number.value, n_options):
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


def _options_numbered_alike(facts: list[_Facts], style: str) -> int:
    """How many options a question usually has, if they are numbered in `style` too; else 0."""
    seen = Counter((one.place, one.alphabet, one.style) for fact in facts for one in fact.labels)
    lists = seen[0, 1, style]
    if lists < max([2, *(count for (place, *_), count in seen.items() if not place)]):
        return 0
    return sum(seen[place, 1, style] > lists / 2 for place in range(len(LETTERS)))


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
    if chain and chain[0].number.value == 2:
        earlier = _odd_labels(facts, range(chain[0].line), 1, chain[0], is_missing=True)
        mended += earlier[:1]
    for start, following in zip(chain, [*chain[1:], None], strict=False):
        mended.append(start)
        stop = following.line if following else len(facts)
        while not following or following.number.value != mended[-1].number.value + 1:
            last = mended[-1]
            wanted = last.number.value + 1
            is_missing = bool(following and following.number.value > wanted)
            odd = _odd_labels(facts, range(last.line + 1, stop), wanted, start, is_missing)
            if not (odd := [o for o in odd if _opens_a_question(facts[last.line + 1 : o.line])]):
                break
            mended.append(odd[0])
    return mended


def _odd_labels(
    facts: list[_Facts], lines: range, value: int, model: Start, is_missing: bool
) -> list[Start]:
    """The lines that could start question `value`, likeliest first.

    Where the numbering shows that a question `is_missing`, a label need not be legible.
    """
    legible, garbled = [], []
    for at in lines:
        fact = facts[at]
        if fact.indent > facts[model.line].indent + _INDENT_TOLERANCE:
            continue
        number = fact.number
        if number and number.value == value and (is_missing or number.style != "bare"):
            legible.append(Start(at, number))
        elif is_missing and fact.garbled_label and all(one.start for one in fact.labels):
            garbled.append(Start(at, Number(value, model.number.style, fact.garbled_label)))
    # Before the first question, the earlier of two such lines is an instruction.
    likeliest = legible[::-1] + garbled[::-1] if value == 1 else legible + garbled
    return [
        start
        for start in likeliest[:_REACH]
        if _opens_a_question(facts[start.line + 1 : lines.stop])
    ]


def _opens_a_question(facts: list[_Facts]) -> bool:
    """Whether these lines have a list of options."""
    return bool(_body_of(facts).lists)


def _body_of(facts: list[_Facts]) -> _Body:
    body = _Body("named")
    for fact in facts:
        body.add(fact)
    return body

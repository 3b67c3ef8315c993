"""The part of a reply that speaks for the model: no thinking, and no question that it made up."""

import re

from examinee.score.parser.words import entries

_THOUGHT = (
    r"(?:\w{1,12}[:_])?(?:think(?:ing)?|thoughts?|reason(?:ing)?|reflection|scratchpad|analysis)"
)
_THOUGHT_EDGE = re.compile(
    rf"[<\[◁](?:(?P<closes>/{_THOUGHT}|\|(?:end_of_thought|end_thinking)\||\|channel\|>final)"
    rf"|{_THOUGHT}|\|(?:begin_of_thought|start_thinking)\||\|channel\|>analysis)"
    r"(?:[>\]▷]|<\|message\|>)",
    re.IGNORECASE,
)
_NEXT_QUESTION = re.compile(
    r"\n ?(?:(?:next )?question|q) ?\d{0,4} ?[:.](?:[^\n]*\n){1,12}? ?\(?A(?:[.)](?:\s|$)|$)",
    re.IGNORECASE,
)
_PREAMBLE = 80

_READ_WHOLE = 25_000
_PADDING = re.compile(r"\s{100,}")
_END = 5_000
_PASSAGE = 200
_MOST_PASSAGES = 20
_SIGNPOSTS = ["answer", "boxed", "correct", "wait", "actually", *entries("answer")]


def visible_text(reply: str) -> str:
    """The reply without its thinking blocks, of which either edge may be missing."""
    kept: list[str] = []
    start, thinking = 0, False
    for edge in _THOUGHT_EDGE.finditer(reply):
        if not edge["closes"] and not thinking:
            kept.append(reply[start : edge.start()])
        elif edge["closes"] and not thinking:
            kept.clear()
        start, thinking = edge.end(), not edge["closes"]
    if not thinking:
        kept.append(reply[start:])
    return "\n".join(kept).strip()


def next_question(text: str) -> int | None:
    """Where a model that did not stop begins another question. One at the start is an echo."""
    for heading in _NEXT_QUESTION.finditer(text):
        if heading.start() > _PREAMBLE or not text[: heading.start()].rstrip().endswith(":"):
            return heading.start()
    return None


def abridge(text: str) -> str:
    """Of a very long reply: both ends, and the last passages between that speak of an answer."""
    text = _PADDING.sub("\n\n", text)
    if len(text) <= _READ_WHOLE:
        return text
    # Capital dotted I is the one character whose lower case is longer.
    lower = text.replace("İ", "i").lower()
    places = []
    for word in _SIGNPOSTS:
        place = len(text) - _END + _PASSAGE
        for _ in range(_MOST_PASSAGES):
            if (place := lower.rfind(word, _END - _PASSAGE, place)) < 0:
                break
            places.append(place)
    spans = [(p - _PASSAGE, p + _PASSAGE) for p in sorted(places)[-_MOST_PASSAGES:]]
    parts, reached = [text[:_END]], _END
    for start, end in [*spans, (len(text) - _END, len(text))]:
        # A sentence cut in two becomes a question, which commits to nothing.
        parts += [" cut?\n" if start > reached else "", text[max(start, reached) : end]]
        reached = max(reached, end)
    return "".join(parts)

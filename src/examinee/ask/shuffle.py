"""Each run's order of options. Part of the request, so a change here re-asks shuffled studies."""

import hashlib
import re
from collections.abc import Mapping

# Options whose meaning depends on where they stand, such as "None of the above".
_POSITIONAL = re.compile(
    r"\b(the above|above (\w+ )?(are|is)|(all|none|any|both|either|neither)( of)? above"
    r"|the (preceding|foregoing|previous|below)\W*$|anterior(es|i)\W*$|anteriores son|précédentes"
    r"|ci-dessus|precedenti|genannten|acima)"
    r"|^\W*(all|none|both|neither|either|any)"
    r"(\s+(of|the|these|them|those|following|other|options?|answers?|choices?|statements?|listed"
    r"|mentioned|are|is|true|false|correct|incorrect))*\W*$|以上|上記|उपरोक्त",
    re.IGNORECASE,
)
_LETTER = r"(?<![\w'’-])\(?[A-J]\)?(?![\w'’-])"
_JOINER = r"\s*(?:(?:[,&+/]|\b(?:and|or|nor|but|not|both|y|e|et|und|ou|o)\b)\s*)+"
# "Hepatitis B and C" matches too. That only holds two options still, where rewriting the
# letters could change what an option says.
_NAMES_OPTIONS = re.compile(
    rf"{_LETTER}(?:{_JOINER}{_LETTER})+|\b(?:options?|choices?|answers?|as|except|only)\s+{_LETTER}"
    rf"(?!\s+(?!is\b|are\b|only\b)[a-z])|^\W*{_LETTER}\s+only\b",
    re.IGNORECASE,
)


def order_for(text: str, options: Mapping[str, str], run: int) -> str:
    """The original letters in the order shown. Runs rotate one draw, so each gets its own order."""
    order = {letter: letter for letter in options}
    for group in movable_groups(options):
        draw, turn = divmod(run - 1, len(group))
        seed = "\0".join([text, *options.values(), str(draw)])
        drawn = sorted(group, key=lambda letter: hashlib.sha256((seed + letter).encode()).digest())
        order.update(zip(group, drawn[turn:] + drawn[:turn], strict=True))
    return "".join(order.values())


def shown_options(options: Mapping[str, str], order: str) -> dict[str, str]:
    """The options under the letters that the model saw."""
    if not order:
        return dict(options)
    return {
        shown: options.get(letter, "") for shown, letter in zip(sorted(order), order, strict=True)
    }


def movable_groups(options: Mapping[str, str]) -> list[list[str]]:
    """Options that may swap places without changing what any option means."""
    fixed = set()
    for letter, option in options.items():
        for mention in _NAMES_OPTIONS.findall(option):
            fixed |= {letter, *re.findall(r"\b[A-J]\b", mention.upper())}
    groups: list[list[str]] = [[]]
    for letter, option in options.items():
        if _POSITIONAL.search(option):
            groups.append([])
        elif letter not in fixed:
            groups[-1].append(letter)
    return [group for group in groups if group]

"""From the answer as a paper prints it to a key."""

import re
from collections.abc import Mapping

from examinee.keys import EITHER, selection
from examinee.ocr.options import latinised, letter_of

_NAME = r"(?:i{2,3}|iv|v|[a-j]|10|[1-9]|[①-⑩])"
_ONE = rf"(?:(?:options?|choice|opt\.?)\s*[-:]?\s*|o(?=\d))?[(\[]?\s*{_NAME}(?![^\W_])\s*[)\]]?"
_CHOICES = re.compile(
    rf"(?:both\s)?(?P<all>{_ONE}(?:\s*(?:,\s*and|,|&|/|\+|and|or)\s*{_ONE})*)(?P<rest>.*)",
    re.IGNORECASE,
)
# An answer this long may be only the first line of its option.
_WRAPPED = 24


def is_numeral(printed: str) -> bool:
    return bool(re.match(r"\W*\d(?!\d)", printed))


def key_from(
    printed: str, options: Mapping[str, str], counts_options: bool, is_lettered: bool
) -> str:
    """Empty unless `printed` names options beyond doubt.

    `counts_options` says that a number in this paper means a place in the list, and not an
    option's text. `is_lettered` says that the options are labelled with letters.
    """
    printed = printed.strip().replace("¢", "c").replace("©", "c")
    printed = re.sub(r"""^(?:is\s+)?['"‘“](\w)['"’”]""", r"(\1)", printed)
    by_text = _named(printed, options)
    plain = latinised(printed)
    if re.fullmatch(r"\(?[A-E]{2,4}\)?\.?", plain) and not by_text:
        return _offered(selection(plain.strip("().")), options)
    if not (found := _CHOICES.match(plain)):
        return by_text
    choices, rest = found["all"].strip(), found["rest"].strip()
    is_bare = not rest.strip(".)] ")
    if by_text and (not is_bare or (is_numeral(printed) and not counts_options)):
        return by_text
    letters = [
        letter_of(name) for name in re.findall(rf"(?<![a-np-z]){_NAME}(?![^\W_])", choices, re.I)
    ]
    if by_text and not is_lettered and choices.isalpha() and [by_text] != letters:
        return ""
    by_rest = _named(printed[found.start("rest") :], options)
    is_set_off = (
        is_bare
        or not choices[-1].isalnum()
        or re.match(r"[.:,;(\[]\s*(?!\d)|[-–—]\s|is (?:the )?(?:correct|right)", rest)
        or "\t" in printed[found.start("rest") - 1 : found.start("rest") + 1]
    )
    if (by_rest and [by_rest] != letters) or not (is_set_off or by_rest):
        return ""
    either = re.search(r"/|\bor\b", choices, re.IGNORECASE)
    key = selection("".join(letters))
    return _offered(key, options) and (EITHER.join(key) if either else key)


def _offered(letters: str, options: Mapping[str, str]) -> str:
    return letters if set(letters) <= options.keys() else ""


def _named(text: str, options: Mapping[str, str]) -> str:
    """The one option that has this text."""
    wanted = _folded(text)
    same = [letter for letter, option in options.items() if _folded(option) == wanted != ""]
    if not same and len(wanted) >= _WRAPPED:
        same = [letter for letter, option in options.items() if _folded(option).startswith(wanted)]
    return same[0] if len(same) == 1 else ""


def _folded(text: str) -> str:
    return re.sub(
        r"\s+", "", re.sub(r"^(?:[\s.:()\[\]]|[-–—]\s)+|[\s.()\[\]]+$", "", text)
    ).casefold()

"""Keys and selections, from the many ways that people write them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from examinee.errors import StudyError
from examinee.files.cells import NO_VALUE, caseless, plain, shorten, whole
from examinee.keys import EITHER, LETTERS, accepted, selection
from examinee.questions.columns import OPTIONS

NO_KEY = "no key"
ANNULLED = "annulled"
USUAL_OPTIONS = 4

_WITHDRAWN = r"annul+(ed|ée?)|anulad[ao]|cancel+ed|dropped|deleted|withdrawn|void(ed)?"
_ANNULLED = re.compile(
    rf"\W*({_WITHDRAWN}|excluded|removed|invalid|bonus|grace( marks?)?|x"
    r"|all( correct| accepted)?)\W*|\*+"
)
_SAYS_ANNULLED = re.compile(rf"([a-j]\W+|question )?\W*({_WITHDRAWN})( question)?\W*([(:-].*)?")
_PREFIX = re.compile(
    r"^(?:(?:correct )?(?:answer|ans|key)\b[\s.:-]*|both |either )|\b(?:options?|choice) ", re.I
)
_OR = re.compile(r"\s+or\s+|[/|]", re.IGNORECASE)
_AND = re.compile(r"\band\b|[\s,;&+.()\[\]'\"*]+", re.IGNORECASE)
_LETTER_AND_TEXT = re.compile(r"\(?([A-Ja-j])\s*([.):-])\s+(?!or |and |& )(.+)")


def _tokens(text: str) -> list[list[str]]:
    """The picks of each alternative."""
    text = whole(_PREFIX.sub("", plain(text[:100])).strip())
    return [[token for token in _AND.split(part) if token] for part in _OR.split(text)]


def spell(text: str, base: int | None = None) -> str | None:
    """`(b)` as `B`, `d, b` as `BD`, `a/d` as `A or D`; None for anything else.

    Numbers count only if `base`, the number of option A, is given.
    """
    # In `C. D`, the `D` is option C's text. In `(c) (d)`, it is a second pick.
    if (both := _LETTER_AND_TEXT.fullmatch(text)) and not both[3].endswith(both[2]):
        return None
    alternatives = set()
    for tokens in _tokens(text):
        letters = "".join(_letters(token, base) for token in tokens)
        if not letters or "?" in letters or len(set(letters)) < len(letters):
            return None
        alternatives.add(selection(letters))
    return EITHER.join(sorted(alternatives)) if len(text) <= 100 else None


def _letters(token: str, base: int | None) -> str:
    if token.isdecimal():
        place = -1 if base is None else int(token) - base
        return LETTERS[place] if 0 <= place < len(LETTERS) else "?"
    # `bd` is two picks, but `bad` and `Acid` are words.
    is_word = len(token) > 2 and not token.isupper() and token != selection(token.lower())
    return token.upper() if set(token.upper()) <= set(LETTERS) and not is_word else "?"


def positions(text: str) -> list[int]:
    """The option numbers in a cell that holds nothing else."""
    if (
        not any(map(str.isnumeric, text))
        or len(text) > 30
        or re.fullmatch(r"\d+\.\d*[1-9]0*", text)
    ):
        return []
    tokens = [token for alternative in _tokens(text) for token in alternative]
    is_position = [token.isdecimal() and int(token) <= len(LETTERS) for token in tokens]
    return list(map(int, tokens)) if all(is_position) else []


def proven_base(path: Path, what: str, cells: Iterable[tuple[str, int]]) -> int | None:
    """The number of option A, from cells and their counts of options; None if none is a number.

    A count of 0 is unknown. Then 0 beside 4 proves nothing, since 0 may mark an annulled question.
    """
    numbers = {(number, count) for cell, count in set(cells) for number in positions(cell)}
    if not numbers:
        return None
    from_zero = any(number == 0 for number, _ in numbers)
    from_one = any(number == count > 0 for number, count in numbers)
    from_one |= from_zero and any(n >= USUAL_OPTIONS and not count for n, count in numbers)
    if from_zero != from_one:
        return int(from_one)
    doubt = (
        "include 0, yet go as high as a count from 1" if from_zero else "could count from 0 or 1"
    )
    raise StudyError(
        f"{path}: the {what} are numbers that {doubt}. Add 'key_base: 1' to this source if 1 means "
        "option A, or 'key_base: 0' if 0 does."
    )


class Key(NamedTuple):
    key: str = ""
    left_out: str = ""
    key_problem: str = ""


def read_keys(path: Path, rows: pd.DataFrame, base: int | None) -> tuple[pd.DataFrame, int | None]:
    """Each row's `Key`, and the number of option A if keys are numbers.

    A column is read in one way as far as it can be, since `B` or `2` may also be an option's text.
    """
    cells, counts = rows["key"].tolist(), rows["n_options"].tolist()
    options = list(zip(*(rows[letter].tolist() for letter in OPTIONS), strict=True))
    spelt = {cell: spell(cell) for cell in set(cells)}
    stated = [place for place, cell in enumerate(cells) if not _reason(cell)]
    are_texts = (
        base is None
        and not all(spelt[cells[place]] or positions(cells[place]) for place in stated[:1000])
        and 2 * sum(bool(_by_text(cells[p], options[p])) for p in stated) > len(stated)
    )
    # A stray number among letters is a slip, and no position.
    are_numbers = 2 * sum(not spelt[cells[place]] for place in stated) > len(stated)
    if base is None and not are_texts and are_numbers:
        base = proven_base(path, "keys", zip(cells, counts, strict=True))
        _refuse_numbers_that_are_texts(path, base, [(cells[p], options[p]) for p in stated])
    spelt = {
        cell: key or (spell(cell, base) if positions(cell) else None) for cell, key in spelt.items()
    }
    keys = [
        _read_key(cell, spelt[cell], texts, count, are_texts)
        for cell, texts, count in zip(cells, options, counts, strict=True)
    ]
    return pd.DataFrame(keys, columns=list(Key._fields), index=rows.index, dtype="str"), base


def _refuse_numbers_that_are_texts(
    path: Path, base: int | None, keyed: list[tuple[str, Sequence[str]]]
) -> None:
    if base is None or not all(_by_text(cell, texts) for cell, texts in keyed):
        return
    if any(_by_text(cell, texts) != [spell(cell, base)] for cell, texts in keyed):
        raise StudyError(
            f"{path}: each key is both the number of an option and the text of another. Write "
            "the keys as letters, or add 'key_base' if they are numbers."
        )


def _reason(cell: str) -> str:
    """Why a question with this key is left out. MedMCQA's test set gives -1."""
    text = caseless(cell)
    if text in NO_VALUE or text in ("-1", "-1.0", "?", "[]"):
        return NO_KEY
    return ANNULLED if _ANNULLED.fullmatch(text) or says_annulled(text) else ""


def says_annulled(remark: str) -> bool:
    return bool(_SAYS_ANNULLED.fullmatch(caseless(remark[:200])))


def _by_text(cell: str, options: Sequence[str]) -> list[str]:
    """The letters of the options that read as `cell` does."""
    for form in (str, lambda text: caseless(text).rstrip(".")):
        wanted = form(cell)
        found = [
            k for k, text in zip(LETTERS, options, strict=True) if text and form(text) == wanted
        ]
        if found:
            return found
    return []


def _read_key(
    cell: str, spelt: str | None, options: Sequence[str], count: int, are_texts: bool
) -> Key:
    if (are_texts or not spelt) and (named := _by_text(cell, options)):
        if len(named) > 1:
            return Key(key_problem=f"options {' and '.join(named)} both read {shorten(cell)}.")
        if are_texts or not (positions(cell) or _reason(cell)):
            return Key(named[0])
    if not spelt and (reason := _reason(cell)):
        return Key(left_out=reason)
    if both := _LETTER_AND_TEXT.fullmatch(plain(cell)):
        letter = both[1].upper()
        if letter in _by_text(both[3], options) or not (spelt or options[0]):
            spelt = letter
    if not spelt and len(cell) == 1 and cell.isalpha() and not cell.isascii():
        return Key(key_problem=f"{shorten(cell)} is not a Latin letter. Type it again, as A to J.")
    if not spelt:
        return Key(
            key_problem=f"{shorten(cell)} is not an option. Write a letter (B), letters to pick "
            "together (BD), alternatives (A or D), or 'annulled'."
        )
    if count and options_needed(spelt) > count:
        last = LETTERS[count - 1]
        return Key(key_problem=f"{shorten(cell)} is not among the options, A to {last}.")
    return Key(spelt)


def options_needed(key: str) -> int:
    """How many options a question must have for `key` to be among them."""
    return max((LETTERS.index(letter) + 1 for letter in "".join(accepted(key))), default=0)


def picks(key: str) -> int:
    """How many options a model is told to choose."""
    return max(1, min(map(len, accepted(key))))

"""Mending the labels that Tesseract misreads, as it has no neighbouring letters to go by."""

import re

from examinee.ocr.words import Word, located, text_of

_LABEL = re.compile(r"([(\[]?)(\S{1,3}?)([.,)\]])")
_LETTERS = {"¢": "c", "©": "c", "€": "c", "cc": "c", "Cc": "C", "cC": "C", "Bb": "B", "8B": "B"}
_STROKES = re.compile(r"[iIl1|]{1,3}")
# Mended wherever they stand, as in a key table.
_NONWORDS = {"Cc": "C", "cC": "C", "ili": "iii", "ili)": "iii)", "li)": "ii)", "il)": "ii)"}


def with_labels_mended(lines: list[list[Word]]) -> list[list[Word]]:
    text = f"\n{text_of(lines)}"
    set_apart = {word for at, word in located(lines) if text[at] in "\n\t"}
    labels = {word.text for word in set_apart}

    def mended(word: Word) -> str:
        if word.text in _NONWORDS or not (found := _LABEL.fullmatch(word.text)):
            return _NONWORDS.get(word.text, word.text)
        opening, name, closing = found.groups()
        if word in set_apart and _STROKES.fullmatch(name):
            is_roman, is_arabic = (
                any(f"{opening}{other}{closing}" in labels for other in others)
                for others in (("ii", "iii", "iv"), ("2", "3", "10", "12"))
            )
            if is_roman and ("i" in name or (opening and not is_arabic)):
                name = "i" * len(name)
            elif is_arabic and not is_roman and name not in ("i", "I"):
                name = "1" * len(name)
        return opening + _LETTERS.get(name, name) + closing

    return [[word._replace(text=mended(word)) for word in line] for line in lines]

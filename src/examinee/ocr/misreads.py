"""Mending the labels that Tesseract misreads, as it has no neighbouring letters to go by."""

import re

from examinee.ocr.words import Word, located, text_of

_LABEL = re.compile(r"([(\[]?)(\S{1,3}?)([.,)\]])")
_LETTERS = {"¢": "c", "©": "c", "€": "c", "cc": "c", "Cc": "C", "cC": "C", "Bb": "B", "8B": "B"}
_STROKES = re.compile(r"[iIl1|]{1,3}")


def with_labels_mended(lines: list[list[Word]]) -> list[list[Word]]:
    text = f"\n{text_of(lines)}"
    set_apart = {word.box for at, word in located(lines) if text[at] in "\n\t"}
    labels = {w.text for line in lines for w in line if w.box in set_apart}

    def mended(word: Word) -> Word:
        if not (found := _LABEL.fullmatch(word.text)):
            return word
        opening, name, closing = found.groups()
        name = _LETTERS.get(name, name)
        if word.box in set_apart and _STROKES.fullmatch(name):
            is_roman, is_arabic = (
                any(f"{opening}{other}{closing}" in labels for other in others)
                for others in (("ii", "iii", "iv"), "23")
            )
            if is_roman and (not is_arabic or "i" in name):
                name = "i" * len(name)
            elif is_arabic and not is_roman and name not in ("i", "I"):
                name = "1" * len(name)
        return word._replace(text=opening + name + closing)

    return [[mended(word) for word in line] for line in lines]

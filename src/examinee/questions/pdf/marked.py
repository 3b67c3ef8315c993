"""Options that a paper marks as right by a tick, bold type, colour or a highlight."""

import re
from collections import Counter

from examinee.ocr.leaks import MARK
from examinee.ocr.marks import Mark, find_mark, option_rows
from examinee.ocr.options import CROSSES
from examinee.ocr.words import Word
from examinee.questions.pdf.anatomy import Parts
from examinee.questions.pdf.crop import Cropper
from examinee.questions.pdf.labels import Grammar

_STAR = re.compile(r"^\s*\*|(?<![*\d])\*+\s*$")
_CROSS = re.compile(f"[{CROSSES}]")


def unmarked(option: str) -> str:
    return " ".join(_STAR.sub("", _CROSS.sub("", MARK.sub("", option))).split())


def marks_of(questions: list[Parts], grammar: Grammar, cropper: Cropper) -> list[Mark | None]:
    """Each question's mark. A doubtful kind counts only in a paper that makes a habit of it."""
    marks = [_mark_of(parts, grammar, cropper) if parts.options else None for parts in questions]
    seen = Counter(mark.how for mark in marks if mark)
    habit = max(2, len(questions) / 5)
    return [mark if mark and (mark.is_clear or seen[mark.how] >= habit) else None for mark in marks]


def _mark_of(parts: Parts, grammar: Grammar, cropper: Cropper) -> Mark | None:
    """The mark's letters are empty unless they can be trusted as the key."""
    lines = [line.words for line in parts.option_lines]
    rows = option_rows(lines, grammar.patterns.option)
    if len(rows) < 2:
        return None
    for pattern, how in ((MARK, "ticked"), (_STAR, "starred"), (_CROSS, "crossed")):
        hit = [
            letter
            for letter, row in rows.items()
            if pattern.search(" ".join(word.text for word in row))
            or pattern.search(parts.options.get(letter, ""))
        ]
        if 0 < len(hit) < len(rows):
            return Mark("" if pattern is _CROSS else "".join(sorted(hit)), how)
    if mark := _by_type(rows):
        return mark
    # Joined first, since the options can lie on two pages.
    image, moved, others = cropper.with_places(parts.option_lines)
    mark = find_mark(image, option_rows(moved, grammar.patterns.option), others)
    is_scan = any(not word.style for line in lines for word in line)
    is_key = mark and not is_scan and len(mark.letters) == 1
    return mark._replace(letters="") if mark and not is_key else mark


def _by_type(rows: dict[str, list[Word]]) -> Mark | None:
    styles = {letter: _emphasis(row) for letter, row in rows.items()}
    counts = Counter(styles.values())
    if len(counts) == 1:
        return None
    alone = [letter for letter, style in styles.items() if counts[style] == 1]
    only_slant = len({(bold, colour) for bold, _, colour in counts}) == 1
    how = "in italics" if only_slant else "set in other type"
    return Mark(alone[0] if len(alone) == 1 else "", how)


def _emphasis(row: list[Word]) -> tuple[bool, bool, str]:
    """Bold, slant and colour. Another font alone may only be there for a Greek letter."""
    styles = Counter(word.style for word in row[1:] or row for _ in word.text)
    font, _, colour = styles.most_common(1)[0][0].partition(" [")
    bold, slanted = (bool(re.search(kind, font, re.I)) for kind in ("bold|black|bx", "ital|obl"))
    return bold, slanted, colour

"""Holding a cut paper against the truth."""

import numpy as np
from PIL import Image

from support.papers.typeset import SECRET_COLOUR, SECRET_WORD


def mistakes(paper, truths, exact=True):
    """How a cut paper differs from the truth. OCR's text need not be `exact`."""
    found = {question.number: question for question in paper.questions}
    wrong = [f"extra question {number}" for number in found.keys() - {t.number for t in truths}]
    for truth in truths:
        if not (cut := found.get(truth.number)):
            wrong.append(f"{truth.number} is missing")
            continue
        text = " ".join(cut.text.split())
        pixels = np.asarray(Image.open(cut.image.path))
        is_whole = all(statement in text for statement in truth.statements)
        checks = {
            "key": cut.key == truth.key,
            "options": cut.options == truth.options
            if exact
            else cut.options.keys() == truth.options.keys(),
            "stem": not exact
            or (
                text.startswith(truth.stem) and is_whole if truth.statements else text == truth.stem
            ),
            "subject": cut.subject.title() == truth.subject,
            "figure": cut.has_figure == truth.has_figure,
            "leak": SECRET_WORD not in f"{text}{cut.options}"
            and (np.abs(pixels - np.array(SECRET_COLOUR)).max(axis=2) > 40).all(),
        }
        wrong += [f"{truth.number} {name}: {cut[1:5]}" for name, ok in checks.items() if not ok]
    return wrong

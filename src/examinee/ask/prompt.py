"""The words sent to a model. Part of the request, so a change here re-asks every study."""

import re
from collections.abc import Mapping

IN_THE_IMAGE = "The question is in the image."


def fill(template: str, question_text: str, n_select: int) -> str:
    """Put a question into a prompt. A template without `{question}` goes above it."""
    if "{question}" not in template:
        template += "\n\n{question}"
    if n_select > 1 and "{pick}" not in template:
        template += "\n\nChoose {pick}."
    pick = f"exactly {n_select} options" if n_select > 1 else "the single best option"
    words = {"question": question_text, "pick": pick}
    return re.sub(r"\{(question|pick)\}", lambda found: words[found[1]], template)


def typed_question(stem: str, options: Mapping[str, str]) -> str:
    lines = "\n".join(f"{letter}. {option}" for letter, option in options.items())
    return f"{stem}\n\n{lines}".strip()

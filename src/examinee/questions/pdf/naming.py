"""Naming a paper's questions by their printed numbers."""

from collections import Counter
from itertools import accumulate, pairwise


def names_for(numbers: list[int]) -> tuple[list[str], list[str]]:
    """A unique name for each question, and a sentence for each gap in the numbering."""
    restarts = [
        1 == number <= before or number < before - 5 for before, number in pairwise(numbers)
    ]
    sections = list(accumulate(restarts, initial=1))
    is_unique = len(set(numbers)) == len(numbers)
    prefixes = ["" if is_unique or sections[-1] == 1 else f"{section}." for section in sections]
    names, notes = [], []
    seen: Counter[str] = Counter()
    for prefix, number in zip(prefixes, numbers, strict=True):
        seen[name := f"{prefix}{number}"] += 1
        names.append(name if seen[name] == 1 else f"{name}-{seen[name]}")
        if seen[name] > 1:
            notes.append(
                f"The number {name} is used again, for the question now named {names[-1]}."
            )
    for prefix in dict.fromkeys(prefixes):
        present = sorted({n for p, n in zip(prefixes, numbers, strict=True) if p == prefix})
        for before, number in pairwise([0, *present]):
            first, last = f"{prefix}{before + 1}", f"{prefix}{number - 1}"
            if number == before + 2:
                notes.append(f"Question {first} was not found.")
            elif number > before + 2:
                notes.append(f"Questions {first} to {last} were not found.")
    return names, notes

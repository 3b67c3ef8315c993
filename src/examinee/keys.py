"""The one spelling of answers: `B`, `BD` (pick both), `A or D` (either is right)."""

LETTERS = "ABCDEFGHIJ"
EITHER = " or "


def accepted(key: str) -> list[str]:
    """Every selection that `key` marks right."""
    return key.split(EITHER)


def selection(letters: str) -> str:
    """Letters in any order, spelt as `selected` and `key` spell them."""
    return "".join(sorted(set(letters)))

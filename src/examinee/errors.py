"""The one exception that reaches a user as a message and never as a traceback."""

from collections.abc import Sequence
from difflib import get_close_matches

MOST_PROBLEMS_SHOWN = 40


class StudyError(Exception):
    """Problems that the user can mend, each a sentence with the place, cause and remedy."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        shown = self.problems[:MOST_PROBLEMS_SHOWN]
        if hidden := len(self.problems) - len(shown):
            shown.append(f"... and {hidden} more.")
        return "\n".join(shown)


def suggest(word: str, choices: Sequence[str]) -> str:
    """A sentence, with its leading space, that names the nearest valid word."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold(), list(by_folded), n=1, cutoff=0)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""

"""The one exception that reaches a user as a message and never as a traceback."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Turn what the machine or the user did, such as a full disk, into a `StudyError`."""
    try:
        yield
    except KeyboardInterrupt:
        raise StudyError(
            "Interrupted. Run the same command to go on from where it stopped."
        ) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StudyError(
                "The disk is full. Free some space and run the same command to go on."
            ) from None
        raise StudyError(f"A file could not be read or written: {error}") from None


@contextmanager
def plain_errors() -> Iterator[None]:
    """Exit with a problem's message alone. Snakemake would add a traceback even to `SystemExit`."""
    try:
        with in_plain_words():
            yield
    except StudyError as error:
        sys.stdout.flush()
        print(f"\nExaminee stopped:\n{error}", file=sys.stderr, flush=True)
        os._exit(1)

"""Which answers each question drew, and from whom."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps

import numpy as np

from examinee.keys import LETTERS
from examinee.statistics.analysis import NOTE, Results, Unsupported
from examinee.statistics.arrays import TINY
from examinee.statistics.linking import left_out, sentences
from examinee.statistics.sittings import NO_CHOICE, Sittings

NO_CHOICES = "The responses say only right or wrong, and this needs the option that was chosen."


@dataclass(frozen=True)
class Votes:
    """A question has a slot for each answer that it drew, since multi-select allows a thousand."""

    answer: np.ndarray
    """By question and slot: an index into `Sittings.answers`, or `NO_CHOICE` for a spare slot."""
    keyed: np.ndarray
    """By question and slot: whether that answer is right."""
    counts: np.ndarray
    """By model, question and slot: the runs that gave that answer."""
    n_runs: np.ndarray

    @classmethod
    def count(cls, sittings: Sittings) -> "Votes":
        chose = sittings.choice != NO_CHOICE
        model, question, _ = np.nonzero(chose)
        choice = sittings.choice[chose]
        drawn = np.zeros((len(sittings.questions), len(sittings.answers)), bool)
        drawn[question, choice] = True
        slot = drawn.cumsum(axis=1, dtype=np.int16)[question, choice] - 1

        shape = (len(drawn), slot.max(initial=0) + 1)
        answer, keyed = np.full(shape, NO_CHOICE), np.zeros(shape, bool)
        answer[question, slot] = choice
        keyed[question, slot] = sittings.correct[chose] == 1
        counts = np.zeros((len(sittings.models), *shape), np.int16)
        np.add.at(counts, (model, question, slot), np.int16(1))
        return cls(answer, keyed, counts, sittings.n_runs)

    @cached_property
    def shares(self) -> np.ndarray:
        """Each model's one vote on a question, spread over its runs."""
        return self.counts / np.maximum(self.n_runs, 1)[..., None]

    @cached_property
    def majority(self) -> np.ndarray:
        """By model, question and slot: whether more than half of the runs gave that answer."""
        return 2 * self.counts > self.n_runs[..., None]


def choices_known(sittings: Sittings) -> np.ndarray:
    """By model: false if an import says that it answered, but not what."""
    responses = sittings.responses
    untold = (responses["status"] == "answered") & (responses["selected"] == "")
    return ~np.isin(sittings.models, list(responses.loc[untold, "model"].unique()))


def needs_choices(analyse: Callable[[Sittings], Results]) -> Callable[[Sittings], Results]:
    """Keeps an analysis to the models whose choices are known."""

    @wraps(analyse)
    def on_known(sittings: Sittings) -> Results:
        known = choices_known(sittings)
        if known.all():
            return analyse(sittings)
        if not known.any():
            raise Unsupported(NO_CHOICES)
        note = left_out(sittings.models, known, "recording only right or wrong")
        rows = sittings.responses["model"].isin(np.array(sittings.models)[known])
        try:
            result = analyse(
                Sittings.build(sittings.study, sittings.responses[rows], sittings.questions)
            )
        except Unsupported as reason:
            raise Unsupported(sentences(str(reason), note)) from None
        return result | {NOTE: sentences(str(result.get(NOTE, "")), note)}

    return on_known


def first_choice(sittings: Sittings) -> np.ndarray:
    """By model and question: the choice in that model's first run."""
    first = (~np.isnan(sittings.correct)).any(axis=1).argmax(axis=1)
    return sittings.choice[np.arange(len(first)), :, first]


def winners(tally: np.ndarray) -> np.ndarray:
    """The slots, on the last axis, with most votes."""
    return (tally > 0) & (tally >= tally.max(axis=-1, keepdims=True) - TINY)


def chance_vote_is_right(tally: np.ndarray, keyed: np.ndarray) -> np.ndarray:
    """Ties are drawn by lot, and no vote at all is wrong."""
    top = winners(tally)
    return (top & keyed).sum(axis=-1) / np.maximum(top.sum(axis=-1), 1)


def letters_in(answers: Iterable[str]) -> np.ndarray:
    """By answer and letter: whether the answer, or key, includes the letter."""
    rows = [[letter in answer for letter in LETTERS] for answer in answers]
    return np.array(rows, bool).reshape(-1, len(LETTERS))

"""What each question offered: its options, as far as their text is known."""

from dataclasses import dataclass

import pandas as pd

from examinee.ask.shuffle import shown_options
from examinee.keys import LETTERS, accepted
from examinee.layout import Layout


@dataclass(frozen=True)
class Offer:
    options: dict[str, str]
    """Every letter on offer, with its text or ""."""
    n_select: int
    stem: str
    wording: str
    """Stands for the options that a model was shown. Correcting OCR leaves it as it is."""

    def shown(self, order: str) -> dict[str, str]:
        """The options under the letters that a model saw."""
        return shown_options(self.options, order)


def read_offers(questions: pd.DataFrame, layout: Layout) -> list[Offer]:
    """One for each row of `questions`. Typed text is preferred to what OCR found."""
    scanned = _transcripts(questions, layout)
    offers = []
    for typed, found, n_options, n_select, stem, image in zip(
        questions[list(LETTERS)].to_numpy().tolist(),
        scanned[list(LETTERS)].to_numpy().tolist(),
        questions["n_options"],
        questions["key"].map(_most_picks).clip(lower=questions["n_select"]),
        questions["text"].where(questions["text"] != "", scanned["text"].to_numpy()),
        questions["image_digest"],
        strict=True,
    ):
        texts = typed if any(typed) else found
        count = max([n_options, *(place for place, text in enumerate(texts, 1) if text)])
        options = dict(zip(LETTERS[:count], texts, strict=False))
        offers.append(Offer(options, n_select, stem, wording="\n".join([*typed, image])))
    return offers


def _most_picks(key: str) -> int:
    """Under the key `A or BD`, two letters can be right although one is asked for."""
    return max(map(len, accepted(key)))


def _transcripts(questions: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    columns = ["text", *LETTERS]
    if not (questions["image"] != "").any():
        return pd.DataFrame("", index=questions.index, columns=columns)
    found = pd.read_parquet(layout.transcripts, columns=["year", "question", *columns])
    return questions[["year", "question"]].merge(found, how="left")[columns].fillna("")

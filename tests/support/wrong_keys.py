"""Planting wrong keys in a table of responses, and judging a list that should find them."""

import numpy as np
import pandas as pd

IDENTITY = ["year", "question"]


def plant(random, table, share, to_lure=False):
    """The table with some one-letter keys changed, and those questions.

    A slip of the pen lands on any option. A mistaken examiner falls for the commonest wrong answer.
    """
    exam = table.drop_duplicates(IDENTITY).set_index(IDENTITY)["key"]
    single = exam[exam.str.len() == 1]
    chosen = single.sample(max(1, round(share * len(exam))), random_state=random).index
    letters = sorted(set(single))
    counts = pd.crosstab([table["year"], table["question"]], table["selected"])
    counts = counts.reindex(index=chosen, columns=letters, fill_value=0).to_numpy()
    pull = to_lure * counts + random.random(counts.shape)
    pull[exam[chosen].to_numpy(str)[:, None] == letters] = -1
    exam[chosen] = np.array(letters)[pull.argmax(axis=1)]
    return table.drop(columns="key").join(exam, on=IDENTITY), chosen.to_frame(index=False)


def plain_consensus(table):
    """By question: the share of responses on the commonest answer that is not the key."""
    against = table[(table["selected"] != table["key"]) & (table["selected"] != "")]
    most = against.groupby([*IDENTITY, "selected"]).size().groupby(IDENTITY).max()
    return (most / table.groupby(IDENTITY).size()).fillna(0)


def average_precision(score, is_wrong):
    """Questions with the same score enter the list together."""
    levels = pd.Series(is_wrong).groupby(-np.asarray(score)).agg(["sum", "size"])
    precision = levels["sum"].cumsum() / levels["size"].cumsum()
    return (precision * levels["sum"]).sum() / levels["sum"].sum()

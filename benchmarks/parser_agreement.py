"""The parser against another tool's letters on real replies.

    python benchmarks/parser_agreement.py REPLIES.csv [DISAGREEMENTS.csv]

The file has `n_options`, `reply` and `source_letter`, as MMLU-Pro's published model outputs do
once flattened. It has no option texts, so only letters are read.
"""

import sys
import time

import pandas as pd

from examinee.keys import LETTERS
from examinee.score.parser import read_reply


def compare(replies: pd.DataFrame) -> pd.DataFrame:
    readings = [
        read_reply(reply, dict.fromkeys(LETTERS[:count], "")) or ("", "")
        for reply, count in zip(replies["reply"], replies["n_options"], strict=True)
    ]
    table = replies.join(pd.DataFrame(readings, columns=["selected", "rule"]))
    ours, theirs = table["selected"], table["source_letter"]
    table["result"] = pd.Series("different letters", index=table.index).case_when(
        [
            ((ours == "") & (theirs == ""), "neither reads one"),
            (ours == theirs, "same letter"),
            (ours == "", "only the source reads one"),
            (theirs == "", "only we read one"),
        ]
    )
    return table


def main(source: str, disagreements: str | None = None) -> None:
    replies = pd.read_csv(source, keep_default_na=False)
    began = time.process_time()
    table = compare(replies)
    seconds = time.process_time() - began
    agree = table["selected"] == table["source_letter"]
    print(table["result"].value_counts().to_string())
    print(f"Agreement: {agree.sum():,} of {len(table):,} ({agree.mean():.1%}), in {seconds:.1f} s")
    if disagreements:
        table[~agree].to_csv(disagreements, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])

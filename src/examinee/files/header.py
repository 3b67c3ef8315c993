"""Finding the table in a grid: its header, below any title, and its rows, above any totals."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from examinee.errors import MOST_PROBLEMS_SHOWN, StudyError
from examinee.files.cells import shorten
from examinee.files.delimited import HeadingScore

# Given the first rows, the headings of a file that has none; otherwise None.
Headerless = Callable[[list[list[str]]], list[str] | None]

_TOP_ROWS = 30
_TOTALS = re.compile(
    r"((grand |sub)?totals?( \w+)?|sum|score|accuracy|mean|average|per ?cent(age)?"
    r"|(% |n |number )?(in)?correct|exported|generated)\W*",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"(source|notes?|exported|generated)[: ].*|# .*|```", re.I | re.DOTALL)


def find_table(
    path: Path, grid: pd.DataFrame, score: HeadingScore, headerless: Headerless | None
) -> pd.DataFrame:
    """`grid` has no empty rows. The result's headings may be blank or repeated."""
    top = grid.head(_TOP_ROWS).fillna("").to_numpy().tolist()
    filled = [sum(map(bool, row)) for row in top]
    first = next(place for place, count in enumerate(filled) if 2 * count > max(filled))
    if headerless and (names := headerless(top[first:])):
        headings, body = names + [""] * (grid.shape[1] - len(names)), grid.iloc[first:]
        width = len(names)
    else:
        scores = [score(row) if count > 1 else 0 for row, count in zip(top, filled, strict=True)]
        place = scores.index(max(scores)) if max(scores) > max(1, scores[first]) else first
        headings, last = _headings(top, place, score)
        width = int(grid.iloc[place : last + 1].notna().any().sum())
        body = grid.iloc[last + 1 :]
        body = body[~_repeats_header(body, top[place])]
    body = _without_footer(body)
    _check_lengths(path, body, width)
    return body.iloc[:, :width].fillna("").set_axis(headings[:width], axis=1)


def _headings(top: list[list[str]], place: int, score: HeadingScore) -> tuple[list[str], int]:
    """The headings and the row they end on. A model's name may span `Run 1` to `Run 3` below it."""
    row = top[place]
    # `Answer` under each model's name is that model's, and no column of ours.
    known = [n for n, heading in enumerate(row) if score([heading]) and row.count(heading) == 1]
    if place + 1 < len(top):
        below = top[place + 1]
        spans = any(lower and not upper for upper, lower in zip(row, below, strict=True))
        if known and spans and all(below[column] in ("", row[column]) for column in known):
            return _stack(row, below, known), place + 1
    named = [heading for heading in row if heading]
    if place and len(set(named)) < len(named) and sum(map(bool, top[place - 1])) > 1:
        return _stack(top[place - 1], row, known), place
    return row, place


def _stack(upper: list[str], lower: list[str], known: list[int]) -> list[str]:
    headings, group = [], ""
    for column, (above, below) in enumerate(zip(upper, lower, strict=True)):
        group = "" if column in known else above or group
        if group and below and below != above:
            headings.append(f"{group} run {below}" if below.isdecimal() else f"{group} {below}")
        else:
            headings.append(below or above)
    return headings


def _repeats_header(body: pd.DataFrame, header: list[str]) -> pd.Series:
    """Files that were joined end to end keep each one's header."""
    same = pd.Series(True, index=body.index)
    for column, heading in zip(body, header, strict=True):
        if heading and same.any():
            same &= body[column].str.removeprefix("\ufeff") == heading
    return same


def _without_footer(body: pd.DataFrame) -> pd.DataFrame:
    end = len(body)
    for row in body.tail(5).fillna("").to_numpy().tolist()[::-1]:
        cells = [cell for cell in row if cell]
        figures_follow = all(re.fullmatch(r"[\d.,%/ ()]+", cell) for cell in cells[1:])
        is_footnote = len(cells) == 1 and _FOOTNOTE.fullmatch(cells[0])
        if not (is_footnote or (figures_follow and _TOTALS.fullmatch(cells[0]))):
            break
        end -= 1
    return body.iloc[:end]


def _check_lengths(path: Path, body: pd.DataFrame, width: int) -> None:
    """A row may leave out empty cells at its end, but its cells may not have slipped sideways."""
    extra = body.iloc[:, width:].fillna("").ne("").any(axis=1)
    problems = [
        f"{path}, row {row}: there are more cells than the {width} columns. Put quotation marks "
        "around text that holds the separator."
        for row in body.index[extra][:MOST_PROBLEMS_SHOWN]
    ]
    last = body.iloc[:, width - 1]
    if width > 1 and (short := last.isna()).any():
        before = body.iloc[:, width - 2]
        slipped = short & before.isin(last[~short].unique()) & (before != "")
        slipped &= ~before.isin(before[~short].unique()) & (before.str.len() <= 3)
        # Among few rows, a letter may simply not have come up in its own column.
        if (before[~short].str.len() != 1).any():
            problems += [
                f"{path}, row {row}: there are fewer cells than the {width} columns, and "
                f"{shorten(cell)} seems to belong in the last. Add the missing cell."
                for row, cell in before[slipped].head(MOST_PROBLEMS_SHOWN).items()
            ]
    if problems:
        raise StudyError(*problems)

"""Sheets with a column for each model, or for each model and run."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection

import pandas as pd

from examinee.config.sources import ImportSource
from examinee.files.cells import caseless, flag, fold, is_blank
from examinee.files.read import UNNAMED
from examinee.questions.answers import positions, spell
from examinee.questions.sheet import Sheet

# These may hold letters or prose, and still are no model.
_DESCRIPTIVE = re.compile(
    r"(question|sub)?(subject|topic|section|category|special(i?ty)|discipline|domain|system|area"
    r"|difficulty|level|type|format|set|shift|session|paper|exam|block|part|series|version|group"
    r"|chapter|bloom|language|source|reference|date|page|note|comment|remark|explanation|rationale"
    r"|reasoning|prompt|image|id|points|weight|sno|srno|no)s?(name|level|no|file)?\d?"
)
_STATES_A_CHOICE = re.compile(r"answer|option|choice|^\W*[A-Ja-j][.):]", re.IGNORECASE)
_ANSWER_WORD = re.compile(
    r"^(answer|response|reply)[\W_]+|([\s_-]+|'s |\s*\()(answer|ans|response|reply)s?\b\)?", re.I
)
_NAMED_RUN = re.compile(
    r"(.*?)(?:^|[\s_.,:/([-]+)(?:run|rep|repeat|trial|attempt|round|try)[\s_.#-]*(\d{1,4})[)\]]?",
    re.I,
)
_NUMBERED = re.compile(r"(.+?)(\s*[_(\[#]\s*[rR]?|[\s-]+[rR]| )(\d{1,3})[)\]]?")

log = logging.getLogger(__name__)


def classify_columns(
    sheet: Sheet, source: ImportSource, known_models: Collection[str]
) -> tuple[list[str], list[str]]:
    """Of the columns that mean nothing to us: those that hold answers, and those that might."""
    known = set(map(caseless, known_models))
    keys = sheet.rows["key"].head(200).tolist() if "key" in sheet.rows else []
    numeric = source.key_base is not None or any(map(positions, keys))
    found: list[str] = []
    doubtful: list[str] = []
    for heading in sheet.others:
        column = sheet.rows[heading]
        cells = column[~is_blank(column)].head(200).tolist()
        if caseless(heading) in known or _NAMED_RUN.fullmatch(heading):
            found.append(heading)
        elif all(flag(cell) is not None for cell in cells) or _DESCRIPTIVE.fullmatch(fold(heading)):
            continue
        elif 2 * sum(_is_choice(cell, numeric) for cell in cells) >= len(cells):
            (doubtful if UNNAMED.fullmatch(heading) else found).append(heading)
        elif 2 * len(set(cells)) > len(cells) and any(" " in cell for cell in cells):
            doubtful.append(heading)
    return found, [name for name in doubtful if name not in ("column 1", "Unnamed: 0")]


def _is_choice(cell: str, numeric: bool) -> bool:
    return bool(spell(cell) or (numeric and positions(cell)) or _STATES_A_CHOICE.search(cell))


def stack_models(sheet: Sheet, columns: list[str], known_models: Collection[str]) -> Sheet:
    """One row a response. A column that is empty for a whole year was not sat in that year."""
    shared = sheet.rows.drop(columns=columns)
    labels = shared.reindex(columns=["year", "run"], fill_value="")
    sitting = labels.groupby(["year", "run"]).ngroup()
    parts = []
    for heading, (model, run) in _models_and_runs(columns, known_models).items():
        log.info(
            "%s: column '%s' holds the answers of %s.", sheet.path, heading, model or "the model"
        )
        answered = ~is_blank(sheet.rows[heading])
        sat = answered.groupby(sitting).transform("any")
        part = shared.assign(
            model=model,
            selected=sheet.rows[heading],
            source=shared["source"] + f", under '{heading}'",
            _row=shared["source"],
        )
        parts.append((part if "run" in shared and not run else part.assign(run=run or "1"))[sat])
    others = [name for name in sheet.others if name not in columns]
    return Sheet(sheet.path, pd.concat(parts, ignore_index=True), sheet.headings, others)


def _models_and_runs(
    columns: list[str], known_models: Collection[str]
) -> dict[str, tuple[str, str]]:
    """A bare number is a run only if its fellows count from 1, since `Llama 3` is a name."""
    known = set(map(caseless, known_models))
    names = {c: c if caseless(c) in known else _ANSWER_WORD.sub("", c) or c for c in columns}
    found = {column: (name, "") for column, name in names.items()}
    numbered: dict[str, dict[str, re.Match[str]]] = defaultdict(dict)
    for column, name in names.items():
        if caseless(name) in known:
            continue
        if named := _NAMED_RUN.fullmatch(name):
            found[column] = (named[1], named[2])
        elif bare := _NUMBERED.fullmatch(name):
            numbered[bare[1]][column] = bare
    all_numbered = len(numbered) > 1 and sum(map(len, numbered.values())) == len(columns)
    for model, fellows in numbered.items():
        spaced = any(bare[2] == " " for bare in fellows.values())
        runs = [int(bare[3]) for bare in fellows.values()]
        # The first of several columns with one heading has no number.
        runs += [1] * (model in names.values() and not spaced)
        is_plain = not spaced or all_numbered or caseless(model) in known
        if is_plain and len(runs) > 1 and sorted(runs) == list(range(1, len(runs) + 1)):
            found |= {column: (model, bare[3]) for column, bare in fellows.items()}
    return found

"""Sheets with a column for each model, or for each model and run."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection

import pandas as pd

from examinee.config.sources import ImportSource
from examinee.files.cells import caseless, fold, is_blank, is_mark
from examinee.files.read import UNNAMED
from examinee.imports.responses import was_not_asked
from examinee.questions.answers import positions, spell
from examinee.questions.columns import OPTIONS
from examinee.questions.sheet import Sheet

# These may hold letters or prose, and still are no model.
_DESCRIPTIVE = re.compile(
    r"(question|sub)?(subject|topic|section|category|special(i?ty)|discipline|domain|system|area"
    r"|difficulty|level|type|format|set|shift|session|paper|exam|block|part|series|version|group"
    r"|chapter|bloom|language|source|reference|date|page|note|comment|remark|explanation|rationale"
    r"|reasoning|prompt|image|id|points|weight|sno|srno|no)s?(name|level|no|file)?\d?"
    r"|.*(majority|consensus|modal).*|mode"
)
# Beside a model's name, these head something else, unless the cells are bare choices.
_ASIDES = re.compile(
    r".*(explanation|rationale|reasoning|justification|comment|note|remark|objective|link|url"
    r"|time|date|length|count|second|minute|word|token|rating)s?\d?"
)
MARKS = re.compile(
    r".*(correct|marks?|score|accuracy|acc|confidence|match|result|grade)\d{0,2}|right"
)
_STATES_A_CHOICE = re.compile(
    r"(?i:answer|option|choice)[^.?]{0,30}?(\b[A-J]\b|\b[a-j][.)]|: ?[a-j]$)"
    r"|^\W*[A-Ja-j]([.):]| \W)"
)
_ANSWER_WORD = re.compile(
    r"^(answer|response|reply)([\W_]+|$)|([\s_-]+|'s |\s*\()(answer|ans|response|reply)s?\b\)?",
    re.IGNORECASE,
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_RUN_WORD = "(?:run|rep|repeat|trial|attempt|round|try|day|session)"
_RUN = re.compile(
    rf"[(\[]?(?<![^\W_])(?:{_RUN_WORD}[\s_.#-]*(\d{{1,4}})"
    rf"|(\d(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})[\s_-]+{_RUN_WORD})(?![^\W_])[)\]]?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(.+?)(\s*[_(\[#]\s*[rR]?|[\s-]+[rR]| )(\d{1,3})[)\]]?")
_ROWS_JUDGED = 200

log = logging.getLogger(__name__)


def classify_columns(
    sheet: Sheet, source: ImportSource, known_models: Collection[str]
) -> tuple[list[str], list[str]]:
    """Of the columns that mean nothing to us: those that hold answers, and those that might."""
    known = set(map(caseless, known_models))
    keys = sheet.rows["key"].head(_ROWS_JUDGED).tolist() if "key" in sheet.rows else []
    numeric = source.key_base is not None or any(map(positions, keys))
    found: dict[str, bool] = {}
    doubtful: list[str] = []
    for heading in sheet.others:
        rows = sheet.rows[_is_answered(sheet.rows[heading])].head(_ROWS_JUDGED)
        cells, name = rows[heading].tolist(), fold(heading)
        bare = [bool(spell(cell) or (numeric and positions(cell))) for cell in cells]
        is_bare = 2 * sum(bare) >= len(cells)
        if caseless(heading) in known:
            found[heading] = is_bare
        elif all(map(is_mark, cells)) or _DESCRIPTIVE.fullmatch(name):
            continue
        elif MARKS.fullmatch(name):
            doubtful += [heading] * (is_bare and any(map(spell, cells)))
        elif _ASIDES.fullmatch(name) and not (is_bare and any(map(spell, cells))):
            continue
        elif 2 * sum(map(max, bare, _state_choices(rows, heading))) >= len(cells):
            found[heading] = is_bare
        elif _are_varied_words(cells):
            doubtful.append(heading)
    doubtful += filter(UNNAMED.fullmatch, found)
    doubtful = [name for name in doubtful if name not in ("column 1", "Unnamed: 0")]
    named = {name: is_bare for name, is_bare in found.items() if not UNNAMED.fullmatch(name)}
    return _without_replies_already_read(named, known_models), doubtful


def _is_answered(cells: pd.Series) -> pd.Series:
    return ~is_blank(cells) & ~was_not_asked(cells)


def _state_choices(rows: pd.DataFrame, heading: str) -> list[bool]:
    """For each cell, whether it words a choice or is the text of one of its row's options."""
    texts = rows[[name for name in (*OPTIONS, "key") if name in rows]].to_numpy().tolist()
    return [
        bool(_STATES_A_CHOICE.search(cell)) or caseless(cell) in map(caseless, options)
        for cell, options in zip(rows[heading], texts, strict=True)
    ]


def _are_varied_words(cells: list[str]) -> bool:
    """Options' texts differ from row to row, and a subject or a difficulty does not."""
    worded = {cell for cell in cells if re.search(r"[^\W\d_]{2} |^\D+$", cell)}
    return 2 * len(worded) > len(cells)


def _without_replies_already_read(
    is_bare: dict[str, bool], known_models: Collection[str]
) -> list[str]:
    """Beside `GPT answer`, a letter, `GPT response` is the reply that a person read it from."""
    sitters = _models_and_runs(list(is_bare), known_models)
    read = {sitters[heading] for heading in is_bare if is_bare[heading]}
    return [heading for heading in is_bare if is_bare[heading] or sitters[heading] not in read]


def is_run_alone(heading: str) -> bool:
    return _models_and_runs([heading], [])[heading][0] == ""


def stack_models(sheet: Sheet, columns: list[str], known_models: Collection[str]) -> Sheet:
    """One row a response. A column that is empty for a whole year was not sat in that year."""
    shared = sheet.rows.drop(columns=columns)
    labels = shared.reindex(columns=["model", "year", "run"], fill_value="")
    sitting = labels.groupby(["model", "year", "run"]).ngroup()
    parts = []
    for heading, (model, run) in _models_and_runs(columns, known_models).items():
        whose = (model or "the model") + f", run {run}" * bool(run)
        log.info("%s: column '%s' holds the answers of %s.", sheet.path, heading, whose)
        answered = _is_answered(sheet.rows[heading])
        sat = answered.groupby(sitting).transform("any")
        part = shared.assign(
            model=model or labels["model"],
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
    names = {c: c if caseless(c) in known else _ANSWER_WORD.sub("", c) for c in columns}
    found = {column: (name, "") for column, name in names.items()}
    numbered: dict[str, dict[str, re.Match[str]]] = defaultdict(dict)
    for column, name in names.items():
        if caseless(name) in known:
            continue
        if run := _RUN.search(name):
            model = " ".join(name.replace(run[0], " ").split()).strip(" _.,:/-–")
            found[column] = (model, run[1] or _ordinal(run[2]))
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


def _ordinal(word: str) -> str:
    return word[0] if word[0].isdecimal() else str(_ORDINALS.index(word.lower()) + 1)

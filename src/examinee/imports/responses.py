"""The cells of an import that describe a response, checked and typed."""

import hashlib
import re
from collections.abc import Callable

import pandas as pd

from examinee.config.sources import ImportSource
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.cells import by_value, caseless, count, is_blank, labels, number, shorten
from examinee.files.problems import Problems
from examinee.imports.columns import AMOUNTS, COUNTS, DTYPES
from examinee.job import note
from examinee.questions.answers import USUAL_OPTIONS, positions, proven_base, spell
from examinee.questions.identity import DEFAULT_YEAR, loose
from examinee.questions.sheet import Sheet, one_spelling

_OUTCOMES = dict.fromkeys(["failed", "error", "api_error", "timeout"], "failed") | {
    "refused": "refused",
    "truncated": "truncated",
}
_VERDICTS = {"correct", "incorrect", "right", "wrong", "pass", "passed"}
# A person's verdict, typed after the model's choice.
_MARK_AFTER = re.compile(r"\s*([✓✔✅✗✘❌]\ufe0f?|\((in)?correct\)|\((right|wrong)\))$", re.I)
_UNITS = re.compile(r"^(US)?\$|(\$|USD|s|sec|tokens)$", re.IGNORECASE)
# Other files use these headings for other things, such as the prompt or a duration.
_FORMS = {"input": r"text|image|ocr", "time": r"\d{4}-\d\d-\d\d.*", "settings": r"\{.*\}"}


def identify_responses(
    sheet: Sheet, source: ImportSource, study: Study, problems: Problems
) -> None:
    """Give each row its model, year, question and run."""
    rows = sheet.rows
    rows["model"] = one_spelling(_models(sheet, source), study.models)
    if "year" not in rows:
        rows["year"] = rows["task"] if "_file" in rows else DEFAULT_YEAR
    if "question" not in rows:
        # Published tables hold identifiers, and must not hold the question's words.
        rows["question"] = by_value(rows["text"], _digest)
    sheet.check_labels(problems, rows, ["model"])
    # A wide sheet's row is at fault once, and not once for each model.
    in_file = rows.assign(source=rows["_row"]).drop_duplicates("source") if "_row" in rows else rows
    sheet.check_labels(problems, in_file, ["year", "question"])
    rows["run"] = _runs(sheet, source, problems)
    rows["question"] = _one_number_each(rows)


def _digest(text: str) -> str:
    return hashlib.sha256(caseless(text).encode()).hexdigest()[:10] if text else ""


def _models(sheet: Sheet, source: ImportSource) -> pd.Series:
    named = by_value(
        sheet.rows.get("model", sheet.rows["source"].str[:0]), lambda n: " ".join(n.split())
    )
    if not source.model and named.eq("").all():
        raise StudyError(
            f"{sheet.path} does not name its model. Add 'model: NAME' to this import, or "
            "'columns: {model: HEADING}'."
        )
    if source.model and len(set(named.unique()) - {""}) > 1:
        raise StudyError(
            f"{sheet.path} holds several models, so 'model' cannot name them. Remove it, or keep "
            "one with 'filter: {model: NAME}'."
        )
    return pd.Series(source.model, index=named.index, dtype="str") if source.model else named


def _runs(sheet: Sheet, source: ImportSource, problems: Problems) -> pd.Series:
    rows = sheet.rows
    if "run" not in rows or rows["run"].eq("").all():
        return pd.Series(source.run or 1, index=rows.index)
    runs = by_value(labels(rows["run"]), _run_number, "int64")
    sheet.complain(
        problems,
        rows[runs < 0],
        "run",
        lambda row: f"{shorten(row['run'])} is not the number of a run. Number them 1, 2, 3.",
    )
    first = runs[runs >= 0].min()
    return runs + ((source.run - first) if source.run and first >= 0 else int(first == 0))


def _run_number(cell: str) -> int:
    found = re.fullmatch(r"[^\W\d]{0,12}[\s_.#]*(\d{1,6})(st|nd|rd|th)?\.?", cell)
    return int(found[1]) if found else -1


def _one_number_each(rows: pd.DataFrame) -> pd.Series:
    """`7` for one model and `007` for another are one question, unless some run has both."""
    spellings = pd.Series(rows["question"].unique())
    if spellings.map(loose).is_unique:
        return rows["question"]
    bare = by_value(rows["question"], loose)
    cells = rows[["model", "year", "run", "question"]].assign(bare=bare).drop_duplicates()
    if cells.duplicated(["model", "year", "run", "bare"]).any():
        return rows["question"]
    return rows["question"].groupby([rows["year"], bare]).transform("first")


def read_responses(
    sheet: Sheet, source: ImportSource, n_options: pd.Series, base: int | None
) -> pd.DataFrame:
    """The sheet's rows under `DTYPES`. `base` is the number of option A, if the keys showed it."""
    has_replies = "reply" in sheet.rows
    text = [name for name in ("status", *DTYPES) if name not in ("run", "has_reply")]
    rows = sheet.rows.assign(**{name: "" for name in text if name not in sheet.rows})
    given = rows["selected"].mask(is_blank(rows["selected"]), "")
    selected = _selections(sheet, given, n_options, base, source.key_base is not None)
    rows = rows.assign(
        selected=selected,
        has_reply=(selected == "") & has_replies,
        outcome=_outcomes(rows["status"], selected),
        **{name: rows[name].where(rows[name].str.fullmatch(f), "") for name, f in _FORMS.items()},
        **{name: _amounts(sheet, rows, name, number) for name in AMOUNTS},
        **{name: _amounts(sheet, rows, name, count).round() for name in COUNTS},
    )
    empty = (selected == "") & (rows["reply"] == "") & (rows["outcome"] == "replied")
    empty &= rows["status"] != "unreadable"
    if source.blank == "not_asked":
        rows = rows[~empty]
    elif empty.any() and not source.blank:
        note(
            f"{sheet.path}: {empty.sum():,} empty answers count as wrong, the first at "
            f"{rows.loc[empty, 'source'].iloc[0]}. Add 'blank: not_asked' to this import if "
            "those questions were not asked, or 'blank: wrong' to confirm."
        )
    return rows.loc[~was_not_asked(rows["selected"]), list(DTYPES)].astype(DTYPES)


def was_not_asked(answers: pd.Series) -> pd.Series:
    return answers.str.fullmatch(r"\W*not[ _](?:asked|tested|run)\W*", case=False)


def _outcomes(statuses: pd.Series, selected: pd.Series) -> pd.Series:
    """A failed call is not scored, so `failed` in the sense of `wrong` must not pass for one."""
    outcomes = by_value(statuses, lambda status: _OUTCOMES.get(caseless(status), "replied"))
    are_marks = any(caseless(status) in _VERDICTS for status in statuses.unique())
    chose = by_value(selected, lambda cell: bool(spell(cell)), "bool")
    return outcomes.mask((chose | are_marks) & (outcomes == "failed"), "replied")


def _amounts(
    sheet: Sheet, rows: pd.DataFrame, name: str, read: Callable[[str], float]
) -> pd.Series:
    values = by_value(rows[name], lambda cell: read(_UNITS.sub("", cell)), "float64")
    usable = values.between(0, 1e12)
    if len(unusable := rows.loc[~usable & ~is_blank(rows[name]), ["source", name]]):
        place, cell = unusable.iloc[0]
        note(
            f"{place}, column '{sheet.headings.get(name, name)}': {shorten(cell)} is not a number, "
            f"so it counts as unknown ({len(unusable):,} such cells)."
        )
    return values.where(usable)


def _selections(
    sheet: Sheet, cells: pd.Series, n_options: pd.Series, base: int | None, is_stated: bool
) -> pd.Series:
    """Anything but letters or option numbers stays as it is, for the parser of replies."""
    numeric = by_value(cells, lambda cell: bool(positions(cell)), "bool")
    if not is_stated and 2 * numeric.sum() > cells.ne("").sum():
        pairs = pd.DataFrame({"cell": cells, "count": n_options})[numeric].drop_duplicates()
        if base is None:
            base = proven_base(sheet.path, "answers", pairs.itertuples(index=False, name=None))
        else:
            _refuse_other_base(sheet, pairs, base)

    def selected(cell: str) -> str:
        unmarked = _MARK_AFTER.sub("", cell) if len(cell) < 30 else cell
        return spell(unmarked, base if positions(unmarked) else None) or cell

    return by_value(cells, selected)


def _refuse_other_base(sheet: Sheet, pairs: pd.DataFrame, base: int) -> None:
    """A bank's keys may count from 0 while the model was shown options 1 to 4."""
    places = [
        (number - base, count or USUAL_OPTIONS)
        for cell, count in pairs.itertuples(index=False, name=None)
        for number in positions(cell)
    ]
    too_high = any(p == n for p, n in places) and all(p for p, _ in places)
    too_low = any(p < 0 for p, _ in places) and all(p < n - 1 for p, n in places)
    if too_high or too_low:
        raise StudyError(
            f"{sheet.path}: the keys count from {base}, but the answers seem to count from "
            f"{1 - base}. Write one of them as letters, or add 'key_base: {base}' if both count "
            f"from {base}."
        )

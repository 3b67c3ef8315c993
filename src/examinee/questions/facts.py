"""What a row says about its question, whether it is in a key, a bank or an import."""

import math

import pandas as pd

from examinee.config.sources import QuestionSource, TableSource
from examinee.files.cells import NO_VALUE, by_value, caseless, flag, fold, number, shorten
from examinee.files.problems import Problems
from examinee.questions.answers import ANNULLED, USUAL_OPTIONS, options_needed, picks, read_keys
from examinee.questions.columns import DTYPES, IDENTITY, OPTIONS
from examinee.questions.headings import QUESTION_ALIASES
from examinee.questions.identity import Lookup, identities
from examinee.questions.options import spread_options
from examinee.questions.sheet import Sheet, one_spelling, open_sheet


def read_facts(
    sheet: Sheet, rows: pd.DataFrame, source: TableSource, problems: Problems
) -> tuple[pd.DataFrame, int | None]:
    """`rows` with typed facts, and the number of option A if its keys are numbers.

    Faults in options and keys are only marked, since they matter only in rows that are used.
    """
    has_keys = "key" in rows
    absent = [n for n in ("key", "left_out", "has_figure", "human_accuracy") if n not in rows]
    to_ask = isinstance(source, QuestionSource)
    rows = spread_options(rows.assign(**dict.fromkeys(absent, "")), source.options, to_ask)
    keys, base = read_keys(sheet.path, rows, source.key_base)
    reasons = by_value(rows["left_out"], _reason_given)
    rows = rows.assign(
        key=keys["key"],
        key_problem=keys["key_problem"].mask(
            keys["key_problem"] == "", _clashes(rows, keys["key"])
        ),
        left_out=reasons.where(reasons != "", keys["left_out"] if has_keys else ""),
        has_figure=by_value(rows["has_figure"], flag, "boolean"),
        human_accuracy=_fractions(sheet, rows, problems),
    )
    return rows, base


def _clashes(rows: pd.DataFrame, keys: pd.Series) -> pd.Series:
    """MedQA and its like give the right option twice: by its letter, and by its text."""
    clashes = pd.Series("", index=rows.index, dtype="str")
    for column in (name for name in rows.columns if fold(name) == "answer"):
        by_letter = pd.DataFrame({k: (rows[k] == rows[column]) & (rows[k] != "") for k in OPTIONS})
        agrees = pd.DataFrame({k: by_letter[k] & keys.str.contains(k) for k in OPTIONS})
        # `B` may be the key again, and not the text of an option.
        differs = by_letter.any(axis=1) & ~agrees.any(axis=1) & (rows[column] != keys)
        clashes[differs & (keys != "")] = f"the column '{column}' names another option. Mend one."
    return clashes


def _reason_given(cell: str) -> str:
    if caseless(cell) in NO_VALUE or flag(cell) is False:
        return ""
    return ANNULLED if flag(cell) else cell


def report_faults(sheet: Sheet, rows: pd.DataFrame, problems: Problems) -> pd.DataFrame:
    """Name the faults that `read_facts` marked, and drop the marks."""
    used = rows[rows["left_out"] == ""]
    faulty = used["option_problem"] != ""
    column = sheet.headings.get("options", "")
    problems.add_rows(used[faulty], column, lambda row: row["option_problem"])
    unkeyed = used[~faulty & (used["key_problem"] != "")]
    sheet.complain(problems, unkeyed, "key", lambda row: row["key_problem"])
    return rows.drop(columns=["option_problem", "key_problem"])


def assumed_options(keys: pd.Series) -> int:
    """The count of options for questions that do not state theirs."""
    return max([USUAL_OPTIONS, *map(options_needed, keys.unique())])


def as_questions(rows: pd.DataFrame) -> pd.DataFrame:
    """All of our columns, in order and typed, and then the user's."""
    rows = rows.assign(n_select=by_value(rows["key"], picks, "int64"))
    others = [name for name in rows if name not in DTYPES]
    dtypes = DTYPES | dict.fromkeys(others, "str")
    rows = rows.reindex(columns=list(dtypes)).astype(dtypes)
    rows = rows.fillna({name: "" for name, dtype in dtypes.items() if dtype == "str"})
    # `Renal` and `renal` would be two subgroups.
    return rows.assign(**{str(name): one_spelling(rows[name]) for name in others})


def _fractions(sheet: Sheet, rows: pd.DataFrame, problems: Problems) -> pd.Series:
    """A column is in per cent if any of its bare values is above 1."""
    cells = rows["human_accuracy"]
    values = by_value(cells, lambda cell: number(cell.rstrip("%％")), "float64")
    marked = cells.str.endswith(("%", "％"))
    values = values.mask(marked | (values[~marked].max() > 1), (values / 100).round(12))
    stated = by_value(cells, lambda cell: caseless(cell) not in NO_VALUE, "bool")
    sheet.complain(
        problems,
        rows[stated & ~values.between(0, 1)],
        "human_accuracy",
        lambda row: f"{shorten(row['human_accuracy'])} is neither a per cent nor a fraction.",
    )
    return values


def with_human_accuracy(rows: pd.DataFrame, source: TableSource, problems: Problems) -> pd.Series:
    """The `human_accuracy` of `rows`, taken from the source's file of it where that has one."""
    if not (path := source.human_accuracy):
        return rows["human_accuracy"]
    aliases = {name: QUESTION_ALIASES[name] for name in (*IDENTITY, "human_accuracy")}
    aliases["human_accuracy"] = [
        *aliases["human_accuracy"],
        "accuracy",
        "percent_correct",
        "correct",
    ]
    sheet = open_sheet(path, TableSource(), aliases)
    for name in ("question", "human_accuracy"):
        if name not in sheet.rows:
            problems.append(f"{path} needs a column '{name}'.")
            return rows["human_accuracy"]
    given = sheet.rows if "year" in sheet.rows else sheet.rows.assign(year="")
    lookup = Lookup.of(rows)
    found = [lookup.candidates(*identity) for identity in identities(given)]
    given = given.assign(
        value=_fractions(sheet, given, problems),
        place=[places[0] if len(places) == 1 else math.nan for places in found],
    )
    doubtful = given[[len(places) > 1 for places in found]]
    sheet.complain(
        problems, doubtful, "question", lambda _: "this fits several years. Add its year."
    )
    given = given.dropna(subset="place")
    repeated = given[given["place"].duplicated()]
    sheet.complain(problems, repeated, "question", lambda _: "this question is listed twice.")
    if not any(found):
        problems.append(f"{path}: no year and question here match those of the study.")
    values = given.drop_duplicates("place").set_index("place")["value"].reindex(range(len(rows)))
    return values.set_axis(rows.index).fillna(rows["human_accuracy"])

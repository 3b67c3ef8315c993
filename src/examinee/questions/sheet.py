"""A person's table under our column names."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.config.sources import TableSource
from examinee.errors import StudyError, suggest
from examinee.files.cells import by_value, caseless, flag, fold, is_blank, labels
from examinee.files.header import Headerless
from examinee.files.problems import Problems, some
from examinee.files.read import UNNAMED, read_columns, refuse_repeats
from examinee.questions.answers import ANNULLED, says_annulled
from examinee.questions.columns import IDENTITY, OPTIONS, OWN_COLUMNS
from examinee.questions.headings import Aliases, recognise

_LONGEST_LABEL = 200
_LATER_KEY = re.compile(r"(final|new)(answer)?key|(revised|corrected|updated)(answer|key)+")
_REMARKS = re.compile(r"status|remarks?|notes?|comments?")
# Two columns of these are a doubt. Any other may recur, as `Time` beside each model does.
_ONLY_ONCE = {*OWN_COLUMNS, "options", "model", "run", "selected", "reply"}


@dataclass
class Sheet:
    path: Path
    rows: pd.DataFrame
    """Text cells, with each row's place in `source`."""
    headings: dict[str, str] = field(default_factory=dict)
    """The file's heading for each of our names that it has."""
    others: list[str] = field(default_factory=list)
    """The columns that mean nothing to us."""

    def complain(
        self, problems: Problems, rows: pd.DataFrame, name: str, describe: Callable[[Any], str]
    ) -> None:
        problems.add_rows(rows, self.headings.get(name, name), describe)

    def lacks(self, name: str, remedy: str = "") -> StudyError:
        found = some([*self.headings.values(), *self.others])
        return StudyError(
            f"{self.path} has no column for '{name}' (it has: {found}). Put a header above the "
            f"table, or name the column with 'columns: {{{name}: HEADING}}'{remedy}."
        )

    def check_labels(self, problems: Problems, rows: pd.DataFrame, names: Collection[str]) -> None:
        for name in names:
            empty = is_blank(rows[name]) | rows[name].str.fullmatch(r"#[A-Z/0]+[!?]")
            self.complain(problems, rows[empty], name, lambda _: "this has no value. Fill it in.")
            self.complain(
                problems,
                rows[rows[name].str.len() > _LONGEST_LABEL],
                name,
                lambda _: f"a label may have {_LONGEST_LABEL} characters at most.",
            )


def open_sheet(
    path: Path,
    source: TableSource,
    aliases: Aliases,
    *,
    headerless: Headerless | None = None,
    reserved: Collection[str] = (),
) -> Sheet:
    """`reserved` headings are left as they are, whatever they look like."""
    ours = [*aliases, *OPTIONS]
    mapping = _mapping(path, source.columns, ours)
    expected = [alias for names in aliases.values() for alias in names]
    cells = read_columns(path, [*expected, *mapping.values(), *reserved], source.sheet, headerless)
    if cells.empty:
        raise StudyError(f"{path} has a header but no rows.")
    given = {name: find_heading(path, cells, heading) for name, heading in mapping.items()}
    kept = [find_heading(path, cells, heading) for heading in reserved]
    headings = recognise(cells.drop(columns=kept), aliases, given)
    refuse_repeats(path, cells, [h for name, h in headings.items() if name in _ONLY_ONCE])
    if "key" in headings and "key" not in given:
        _refuse_later_key(path, cells, headings["key"])
    if "question" in headings:
        cells = cells[~_is_subheading(cells, headings["question"])]

    taken = {*ours, *OWN_COLUMNS}
    others = {
        f"{heading} (file)" if heading in taken else heading: heading
        for heading in cells.columns
        if heading not in headings.values()
    }
    rows = pd.DataFrame({name: cells[heading] for name, heading in (headings | others).items()})
    place = f"{path}, sheet '{source.sheet}'" if source.sheet else str(path)
    rows["source"] = f"{place}, row " + rows.index.astype("str")
    for name in IDENTITY:
        if name in rows:
            rows[name] = labels(rows[name])
    if "year" in rows:
        rows["year"] = one_spelling(rows["year"])
    if "vignette" in rows:
        rows["text"] = with_vignettes(rows.pop("vignette"), rows.get("text"))
    for remarks in (name for name in others if _REMARKS.fullmatch(fold(name))):
        if (annulled := by_value(rows[remarks], says_annulled, "bool")).any():
            rows["left_out"] = rows.get("left_out", "")
            rows.loc[annulled, "left_out"] = ANNULLED
    return Sheet(path, rows, headings, list(others))


def with_vignettes(vignettes: pd.Series, stems: pd.Series | None) -> pd.Series:
    if stems is None:
        return vignettes
    texts = [
        stem if case in stem else case if stem in case else f"{case}\n\n{stem}"
        for case, stem in zip(vignettes.tolist(), stems.tolist(), strict=True)
    ]
    return pd.Series(texts, index=stems.index, dtype="str")


def _refuse_later_key(path: Path, cells: pd.DataFrame, key: str) -> None:
    for heading in cells.columns:
        later = cells[heading]
        if _LATER_KEY.fullmatch(fold(heading)) and (later.ne("") & later.ne(cells[key])).any():
            raise StudyError(
                f"{path}: the columns '{key}' and '{heading}' give different keys. Make one of "
                "them complete, and name it with 'columns: {key: HEADING}'."
            )


def _is_subheading(cells: pd.DataFrame, question: str) -> pd.Series:
    """A subject's name, alone on its row among numbered questions."""
    alone = by_value(cells[question], lambda cell: not re.search(r"\d|^$", cell), "bool")
    if not 0 < 2 * alone.sum() < len(cells):
        return alone & False
    return alone & cells.drop(columns=question).eq("").all(axis=1)


def _mapping(path: Path, columns: dict[str, str], ours: list[str]) -> dict[str, str]:
    known = {fold(name): name for name in ours}
    mapping = {}
    for left, right in columns.items():
        # Either way round is plain enough.
        name, heading = (left, right) if fold(left) in known else (right, left)
        if fold(name) not in known:
            raise StudyError(f"{path}: '{left}' in 'columns' is not ours.{suggest(left, ours)}")
        mapping[known[fold(name)]] = heading
    return mapping


def find_heading(path: Path, cells: pd.DataFrame, wanted: str) -> str:
    matches = [heading for heading in cells.columns if fold(heading) == fold(wanted)]
    if not matches:
        raise StudyError(f"{path} has no column '{wanted}'.{suggest(wanted, list(cells.columns))}")
    return wanted if wanted in matches else matches[0]


def one_spelling(column: pd.Series, preferred: Collection[str] = ()) -> pd.Series:
    """Values that differ only in case or spacing take the preferred, or the commonest, form."""

    def form(value: str) -> str:
        return caseless(value).rstrip(".")

    spelling: dict[str, str] = {}
    for value in [*preferred, *column.value_counts().index]:
        spelling.setdefault(form(value), value)
    return by_value(column, lambda value: spelling[form(value)])


def passes_filter(sheet: Sheet, source: TableSource) -> pd.Series:
    rows = sheet.rows
    renamed = [(name, h) for name, h in sheet.headings.items() if name in rows and h not in rows]
    named = rows.assign(**{h: rows[name] for name, h in renamed})
    kept = pd.Series(True, index=rows.index)
    for name, values in source.filter.items():
        cells = labels(named[find_heading(sheet.path, named, name)])
        kept &= by_value(cells, _filter_test(sheet.path, name, values, cells), "bool")
    if not kept.any():
        raise StudyError(f"{sheet.path}: no row meets all the conditions of 'filter'.")
    return kept


def _filter_test(path: Path, name: str, values: list[str], cells: pd.Series) -> Callable:
    present = cells.unique().tolist()
    are_flags = all(flag(cell) is not None for cell in present if cell)
    compared = flag if are_flags and all(flag(v) is not None for v in values) else caseless
    offered = set(map(compared, present))
    for value in values:
        if compared(value) not in offered:
            nearest = suggest(value, present[:1000])
            raise StudyError(f"{path}: 'filter' finds no '{value}' in column '{name}'.{nearest}")
    wanted = set(map(compared, values))
    return lambda cell: compared(cell) in wanted


def fill_year(sheet: Sheet, year: str | None) -> None:
    """Give the source's year to rows without one; with neither, the column stays absent."""
    if year and "year" in sheet.rows:
        given = sheet.rows["year"]
        if other := [v for v in given.unique() if v and caseless(v) != caseless(year)]:
            raise StudyError(
                f"{sheet.path} gives the year '{other[0]}', but the config says '{year}'. Remove "
                "'year' from the config, or choose a year with 'filter'."
            )
    if year:
        sheet.rows["year"] = year


def descriptive(columns: list[str]) -> list[str]:
    """The user's columns that go on with a question. An explanation would give its answer away."""
    dropped = {"exp", "explanation", "rationale", "cotcontent", "metamapphrases", "answer", "id"}
    return [name for name in columns if fold(name) not in dropped and not UNNAMED.fullmatch(name)]

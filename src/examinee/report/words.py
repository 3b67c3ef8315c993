"""Phrases that many sentences and captions share."""

import re
from collections.abc import Iterable

from examinee.report.numbers import Format, count, count_or_none, p_is, points, with_interval
from examinee.report.tables import Row, Tables

_SPELLED = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(names: Iterable[str], most: int = 6, joint: str = "and") -> str:
    """`A, B and C`, or `A, B and 12 others` past `most` names."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{count(len(items) - most + 1)} others"]
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{count(n)} {agree(n, noun, plural or noun + 's')}"


def agree(n: int, one: str, many: str) -> str:
    return one if n == 1 else many


def out_of(n: int, total: int, noun: str) -> str:
    """`3 of the 14 pairs`, `all 14 pairs`, `none of the 14 pairs` or `the one pair`."""
    if total == 1:
        return f"the one {noun}" if n else f"no {noun}"
    if n == total:
        return f"both {noun}s" if n == 2 else f"all {counted(n, noun)}"
    return f"{count_or_none(n)} of the {counted(total, noun)}"


def opening(text: str) -> str:
    """Words that start a sentence, which journals do not allow a numeral to do."""
    first, space, rest = text.partition(" ")
    if not first[:1].isdigit():
        return capital(text)
    if first.isdigit() and int(first) < len(_SPELLED):
        return capital(_SPELLED[int(first)]) + space + rest
    return f"In all, {text}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def question_name(row: Row) -> str:
    return f"{row.year}/{row.question}"


def year_noun(tables: Tables) -> str:
    """`year` is any label, and a study's may be subjects or steps."""
    dated = all(re.match(r"(19|20)\d\d(?!\d)", year) for year in tables.years)
    return "year" if dated else "section"


def route_name(route: str) -> str:
    return {"ocr": "OCR text", "image": "images", "": "an unstated input"}.get(route, route)


def family_of_tests(tables: Tables, family: str) -> str:
    """Names the correction behind a paired verdict; `family` is `reference` or `all pairs`."""
    (summary,) = tables.rows("comparison_summary")
    if summary.n_pairs == 1:
        return "the only comparison, so uncorrected"
    if family == "reference":
        planned = counted(summary.n_comparisons, "planned comparison")
        return f"corrected over the {planned} with {summary.reference}"
    return f"corrected over all {count(summary.n_pairs)} pairs"


def correction(row: Row) -> str:
    """Names the family of a row from a table of tests."""
    alone = row.test_family == "a single test"
    return "the only test, so uncorrected" if alone else f"corrected over {row.test_family}"


def tested(row: Row) -> str:
    """The p of a row from a table of tests, with its family."""
    return f"{p_is(row.p_adjusted)}, {correction(row)}"


def difference(value: float, low: float | None, high: float | None) -> str:
    """`+1.9 points (95% CI −2.8 to +6.7)`."""
    estimate, space, rest = with_interval(value, low, high, points).partition(" ")
    return f"{estimate} points{space}{rest}"


def spread(rows: Iterable[Row], column: str, form: Format) -> str:
    """`between 61% (A) and 98% (B)` over models, the one value if they share it, or nothing."""
    values = sorted(
        (getattr(row, column), row.model) for row in rows if getattr(row, column) is not None
    )
    if not values:
        return ""
    low, high = (form(value) for value, _ in (values[0], values[-1]))
    if low == high:
        return f"{low} for {listed((model for _, model in values), 3)}"
    at_low, at_high = (
        listed((model for value, model in values if value == end), 2)
        for end, _ in (values[0], values[-1])
    )
    return f"between {low} ({at_low}) and {high} ({at_high})"

"""How numbers are written in sentences, tables and charts. `None` is a missing number."""

import math
from collections.abc import Callable
from typing import Any

from examinee.files.published import Kind

MISSING = "–"
Format = Callable[[Any], str]
_ALPHA = 0.05


def number(value: float | None, digits: int = 2) -> str:
    if value is None:
        return MISSING
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return f"{value:z,.{digits}f}".replace("-", "−")


def count(value: float | None) -> str:
    return number(value, 0)


def count_or_none(value: int) -> str:
    return count(value) if value else "none"


def percent(share: float | None, digits: int = 1) -> str:
    """Rounding never makes a share look perfect, or nil, when it is not."""
    if share is None:
        return MISSING
    step = 10**-digits
    if 0 < share * 100 <= step / 2:
        return f"<{number(step, digits)}%"
    if 100 - step / 2 <= share * 100 < 100 - 1e-9:
        return f">{number(100 - step, digits)}%"
    return f"{number(share * 100, digits)}%"


def whole_percent(share: float | None) -> str:
    return percent(share, 0)


def points(difference: float | None, digits: int = 1) -> str:
    """A difference of two shares, in percentage points, with its sign."""
    if difference is None:
        return MISSING
    text = number(difference * 100, digits)
    return f"+{text}" if round(difference * 100, digits) > 0 else text


def gap(difference: float) -> str:
    """The size of a difference, for a sentence that gives its direction in words."""
    return f"{number(abs(difference) * 100, 1)} points"


def ratio(value: float | None) -> str:
    """An odds ratio, which can be far from 1 on either side."""
    if value is not None and value < 0.001:
        return "<0.001"
    if value is not None and value > 1000:
        return ">1,000"
    return number(value, 3 if value is not None and value < 0.1 else 2)


def p_value(p: float | None) -> str:
    """Three decimals, and more where rounding would carry a p below 0.05 up to it."""
    if p is None:
        return MISSING
    if p < 0.001:
        return "<0.001"
    digits = 3
    while p < _ALPHA <= round(p, digits) and digits < 8:
        digits += 1
    return number(p, digits)


def p_is(p: float) -> str:
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def usd(amount: float | None) -> str:
    if amount is None:
        return MISSING
    if 0 < amount < 0.0001:
        return "<$0.0001"
    return f"${number(amount, 4 if 0 < amount < 0.1 else 2)}"


def flag(value: bool | None) -> str:
    return MISSING if value is None else "yes" if value else "no"


def interval(low: float | None, high: float | None, form: Format) -> str:
    return MISSING if low is None or high is None else f"{form(low)} to {form(high)}"


def with_interval(value: float, low: float | None, high: float | None, form: Format) -> str:
    """`89.8% (95% CI 83.5% to 93.9%)`, or the estimate alone if it has no interval."""
    if low is None or high is None:
        return form(value)
    return f"{form(value)} (95% CI {interval(low, high, form)})"


FORMATS: dict[Kind, Format] = {
    "text": str,
    "count": count,
    "flag": flag,
    "number": number,
    "share": percent,
    "points": points,
    "p": p_value,
    "usd": usd,
}

"""An axis of numbers, whose ends are fixed here so that labels can be placed against it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import altair as alt

from examinee.report import numbers
from examinee.report.figures.plots.lettering import SMALL, wrap

Unit = Literal["share", "points", "number", "count", "usd", "ratio", "p"]
_FORMATS: dict[Unit, numbers.Format] = {**numbers.FORMATS, "ratio": numbers.ratio}  # type: ignore[dict-item]
_TICK_LABELS: dict[Unit, str] = {
    "share": "format(datum.value, '.3~%')",
    "points": "datum.value ? format(datum.value * 100, '+.3~f') : '0'",
    "usd": "format(datum.value, '$,.5~f')",
}
# A plot with no intervals would make noise look like a trend on an axis shorter than this.
LEAST_SHARE = 0.15
_PLAIN_TICKS = "format(datum.value, ',.6~f')"


@dataclass(frozen=True)
class Measure:
    """What an axis shows."""

    title: str
    unit: Unit = "share"
    log: bool = False
    include: tuple[float, ...] = ()
    """Values that the axis must reach, whatever the data."""

    def format(self, value: float | None) -> str:
        return _FORMATS[self.unit](value)

    def span(
        self,
        values: Iterable[float | None],
        length: float,
        margin: float = 0.03,
        least_share: float = 0,
    ) -> "Span":
        """Fit the axis to `values`, over `length` pixels."""
        shown = [v for v in (*values, *self.include) if v is not None and math.isfinite(v)]
        flat = [math.log10(v) for v in shown if v > 0] if self.log else shown
        low, high = min(flat, default=0.0), max(flat, default=1.0)
        if self.unit == "share" and high - low < least_share:
            low = min(max(0, (low + high - least_share) / 2), 1 - least_share)
            high = low + least_share
        room = (high - low) * margin or (0.05 if self.unit in ("share", "points") else 0.5)
        return Span(self, low - room, high + room, length)


@dataclass(frozen=True)
class Span:
    """`low` and `high` are powers of ten on a log axis."""

    measure: Measure
    low: float
    high: float
    length: float

    def pixel(self, value: float) -> float:
        """Distance from the low end."""
        flat = math.log10(value) if self.measure.log else value
        return (flat - self.low) / (self.high - self.low) * self.length

    def clip(self, value: float) -> float:
        return min(max(value, self._value(self.low)), self._value(self.high))

    def x(self, field: str, room: float | None = None, **axis: Any) -> alt.X:
        """`room` is the width that a centred title may take."""
        return alt.X(f"{field}:Q", **self._channel(62, room or self.length, axis))

    def y(self, field: str, **axis: Any) -> alt.Y:
        return alt.Y(f"{field}:Q", **self._channel(45, self.length, axis))

    def _value(self, flat: float) -> float:
        return 10**flat if self.measure.log else flat

    def _channel(self, spacing: int, room: float, axis: dict[str, Any]) -> dict[str, Any]:
        domain = [self._value(self.low), self._value(self.high)]
        kind = {"type": "log"} if self.measure.log else {"zero": False}
        return {
            "scale": {"domain": domain, "nice": False, **kind},
            "axis": {
                "title": wrap(self.measure.title, room, SMALL),
                "values": self._ticks(max(4, int(self.length / spacing))),
                "labelExpr": _TICK_LABELS.get(self.measure.unit, _PLAIN_TICKS),
                **axis,
            },
        }

    def _ticks(self, most: int) -> list[float]:
        if self.measure.log and self.high - self.low > 0.8:
            return self._log_ticks(most)
        low, high = self._value(self.low), self._value(self.high)
        if self.measure.unit == "share":
            high = min(high, 1.0)
        power = 10.0 ** math.floor(math.log10((high - low) / most))
        # Quarters keep a short axis from having a single tick.
        multiples = (
            (1, 2, 2.5, 5, 10) if most < 6 and self.measure.unit != "count" else (1, 2, 5, 10)
        )
        step = next(power * n for n in multiples if (high - low) / (power * n) <= most)
        if self.measure.unit == "count":
            step = max(step, 1)
        steps = range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)
        return [round(n * step, 10) for n in steps]

    def _log_ticks(self, most: int) -> list[float]:
        powers = range(math.floor(self.low), math.ceil(self.high) + 1)
        for multiples in ((1, 2, 5), (1, 3), (1,)):
            ticks = [n * 10.0**power for power in powers for n in multiples]
            ticks = [tick for tick in ticks if self.low <= math.log10(tick) <= self.high]
            if len(ticks) <= most:
                break
        return ticks[:: -math.ceil(len(ticks) / most)]

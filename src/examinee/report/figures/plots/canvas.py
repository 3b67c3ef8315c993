"""The layers of one chart.

Users' text reaches Vega only as values in data rows. Field names and expressions are always ours,
so a dot, a bracket or a quote in a model's name means nothing to it.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

import altair as alt
from altair.utils.schemapi import debug_mode

from examinee.report.figures.plots.lettering import FONT, SIZE, SMALL, shorten, text_width
from examinee.report.palette import FAINT, GRID, INK, MUTED, Look

Spec = dict[str, Any]
KEY_LINE = 18
NARROW = 480

_CONFIG = {
    "font": FONT,
    "aria": False,
    "view": {"stroke": None},
    "axis": {
        "domain": False,
        "ticks": False,
        "gridColor": GRID,
        "labelColor": MUTED,
        "labelFontSize": SMALL,
        "labelPadding": 6,
        "labelFlush": False,
        "titleColor": MUTED,
        "titleFontSize": SMALL,
        "titleFontWeight": "normal",
        "titlePadding": 8,
    },
    "legend": {"labelColor": MUTED, "titleColor": MUTED, "titleFontWeight": "normal"},
}


class Plot(Protocol):
    @property
    def alt(self) -> str: ...

    def spec(self, width: int) -> Spec: ...


def unvalidated() -> AbstractContextManager[None]:
    """Validation takes longer than all the rest; the tests hold every chart to the schema."""
    return debug_mode(False)


def from_row(*properties: str) -> dict[str, Any]:
    """Mark properties that each data row gives for itself."""
    return {name: alt.ExprRef(f"datum.{name}") for name in properties}


def symbol(look: Look, size: int = 70) -> dict[str, Any]:
    fill = "white" if look.hollow else look.colour
    return {"shape": look.shape, "stroke": look.colour, "fill": fill, "size": size}


def symbols(chart: alt.Chart, *properties: str) -> alt.Chart:
    """Points, from rows that hold a `symbol`."""
    style = from_row("shape", "stroke", "fill", "size", *properties)
    return chart.mark_point(opacity=1, strokeWidth=1.3, **style)


class Canvas:
    """Positions are pixels from the top left corner of the plotting area."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = round(width), round(height)
        self.layers: list[alt.Chart] = []
        self._datasets: dict[str, Sequence[dict[str, Any]]] = {}
        self._texts: list[dict[str, Any]] = []
        self._lines: list[dict[str, Any]] = []
        self._keys: list[dict[str, Any]] = []

    def chart(self, rows: Sequence[dict[str, Any]]) -> alt.Chart:
        """Rows go round Altair, which is slow to walk them."""
        digest = hashlib.sha256(json.dumps(rows, allow_nan=False).encode()).hexdigest()
        name = f"rows-{digest[:12]}"
        self._datasets[name] = rows
        # Vega-Lite fails on a layer with no encoding, even if its rows place it.
        return alt.Chart(alt.NamedData(name), encoding=alt.FacetedEncoding())

    def text(self, text: str, x: float, y: float, align: str = "left", **style: Any) -> None:
        plain = {"fill": INK, "fontSize": SIZE, "fontWeight": "normal", "angle": 0}
        self._texts.append({"text": text, **_rounded(x=x, y=y), "align": align, **plain, **style})

    def remark(self, text: str, x: float, y: float, align: str = "left") -> None:
        self.text(text, x, y, align, fill=MUTED, fontSize=SMALL)

    def line(
        self, x: float, y: float, x2: float, y2: float, stroke: str = FAINT, dashed: bool = False
    ) -> None:
        dash = [4, 3] if dashed else [1, 0]
        self._lines.append(
            {**_rounded(x=x, y=y, x2=x2, y2=y2), "stroke": stroke, "strokeDash": dash}
        )

    def key(self, looks: Iterable[Look], left: float, bottom: float, width: float) -> None:
        """A legend that flows over as many lines as it needs, and ends at `bottom`."""
        placed, x, line = [], 0.0, 0
        for look in dict.fromkeys(looks):
            name = shorten(look.name, width - 20, SMALL)
            room = text_width(name, SMALL) + 30
            if x and x + room - 12 > width:
                x, line = 0, line + 1
            placed.append((look, name, left + x, line))
            x += room
        for look, name, start, own_line in placed:
            y = bottom - (line - own_line + 0.5) * KEY_LINE
            self._keys.append({**_rounded(x=start + 6, y=y), **symbol(look, 60)})
            self.remark(name, start + 16, y)

    def spec(self) -> Spec:
        layers = list(self.layers)
        if self._lines:
            rules = self.chart(self._lines).mark_rule(**from_row("stroke", "strokeDash"))
            ends = {name: alt.value(end) for name, end in from_row("x", "y", "x2", "y2").items()}
            layers.insert(0, rules.encode(**ends))
        if self._keys:
            layers.append(symbols(self.chart(self._keys), "x", "y"))
        if self._texts:
            style = from_row("x", "y", "align", "fill", "fontSize", "fontWeight", "angle")
            texts = self.chart(self._texts).mark_text(baseline="middle", **style)
            layers.append(texts.encode(text="text:N"))
        chart = alt.layer(*layers, width=self.width, height=self.height, padding=2)
        spec = chart.to_dict(validate=False)
        return spec | {"background": "white", "config": _CONFIG, "datasets": self._datasets}


def _rounded(**positions: float) -> dict[str, float]:
    return {name: round(position, 1) for name, position in positions.items()}

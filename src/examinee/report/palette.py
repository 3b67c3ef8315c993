"""Colours. A family keeps one colour and one shape in every chart."""

from typing import NamedTuple

from examinee.report.tables import Tables

INK = "#1c2530"
MUTED = "#5a6572"
FAINT = "#9aa4af"
GRID = "#e4e8ec"
ACCENT = "#17507d"
WARNING = "#b4500f"
RISING = ["#f4f8fb", "#b9d5e8", "#5b9bc6", "#17507d"]
DIVERGING = ["#a8480c", "#eab489", "#fbfaf8", "#97c0dd", "#17507d"]
TWO_SIDED = ["#a8480c", "#f6d5b8", "#c3dcee", "#17507d"]

# Okabe and Ito's colour-blind-safe set without its pale yellow, then three of Paul Tol's.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#222222"),
    *("#882255", "#999933", "#332288"),
)
# Seven shapes against ten colours: no two of the first 70 families look alike.
_SHAPES = (
    *("circle", "square", "diamond", "triangle-up"),
    *("triangle-down", "cross", "triangle-right"),
)


class Look(NamedTuple):
    name: str
    colour: str
    shape: str = "circle"
    hollow: bool = False


def family_looks(tables: Tables) -> dict[str, Look]:
    """Given out in alphabetical order, so that a change in the scores changes no colour."""
    families = sorted(set(tables.family.values()), key=lambda name: (name.casefold(), name))
    return {
        family: Look(family, _COLOURS[place % len(_COLOURS)], _SHAPES[place % len(_SHAPES)])
        for place, family in enumerate(families)
    }


def model_looks(tables: Tables) -> dict[str, Look]:
    looks = family_looks(tables)
    return {model: looks[family] for model, family in tables.family.items()}

"""Whether models favour a letter."""

from collections.abc import Iterator

from examinee.report.figures import Figure, model_cells
from examinee.report.figures.plots.heat import HeatMap
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.verdicts import verdict_plot
from examinee.report.numbers import percent
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import correction, difference, listed, tested

_GAP = Measure("Chosen minus keyed (points)", "points")
_MOST_ROWS = 40


def findings(tables: Tables) -> Iterator[str]:
    if gaps := [row for row in tables.rows("option_bias") if row.bias]:
        widest = max(gaps, key=lambda row: abs(row.bias))
        yield (
            f"The widest gap between the letters chosen and the letters keyed was for "
            f"{widest.model}, which chose {widest.option} in {percent(widest.share)} of answers "
            f"where the key had it in {percent(widest.key_share)}."
            + " Plain error can give such a gap."
            * bool(widest.confounded)
        )
    if rows := [row for row in tables.best_first("position_bias") if row.p_adjusted is not None]:
        if shown := [row for row in rows if row.significant]:
            most = max(shown, key=lambda row: abs(row.bias))
            yield (
                "With options shuffled, a preference for a position was shown for "
                f"{listed(dict.fromkeys(row.model for row in shown))}. The largest was for "
                f"{most.model} on {most.option}: {difference(most.bias, most.ci_low, most.ci_high)}"
                f"; {tested(most)}."
            )
        else:
            yield (
                "With options shuffled, no model was shown to prefer a position "
                f"({correction(rows[0])})."
            )


def figures(tables: Tables) -> Iterator[Figure]:
    if cells := model_cells(tables.best_first("option_bias"), "option", "bias", _GAP):
        models = list(dict.fromkeys(model for model, _ in cells))
        yield Figure(
            "option_bias",
            "Letters chosen against letters keyed",
            "Each cell is the share of a model's answers on a letter, minus the share of keys on "
            "it. Blue letters were chosen more often than they were right. No cell is a test.",
            HeatMap(models, sorted({letter for _, letter in cells}), cells, _GAP),
        )
    rows = [row for row in tables.best_first("position_bias") if row.p_adjusted is not None]
    if not rows:
        return
    which = "Each position"
    if len(rows) > _MOST_ROWS:
        which = "Each model's most favoured position"
        favourite = {row.model: row for row in sorted(rows, key=lambda row: row.bias)}
        rows = [row for row in rows if row is favourite[row.model]]
    yield Figure(
        "position_bias",
        "Preference for a position, with options shuffled",
        f"{which}, with its uncorrected 95% interval. A filled mark is significant "
        f"({correction(rows[0])}).",
        verdict_plot(
            tables,
            rows,
            "bias",
            _GAP.title,
            "No preference",
            lambda row: ("", f"{row.model}: {row.option}"),
        ),
    )


TOPIC = Topic(
    "letters",
    "Option bias",
    ("option_bias", "position_bias"),
    findings,
    figures,
    {
        "position_bias": "model option bias ci_low p_adjusted significant",
        "option_bias": "model option share key_share bias",
    },
)

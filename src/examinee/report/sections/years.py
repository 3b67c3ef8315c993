"""Accuracy by year, for models and for families."""

from collections import Counter
from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, estimate, model_cells
from examinee.report.figures.plots.dots import Dot, DotPlot, DotRow
from examinee.report.figures.plots.heat import Cell, HeatMap
from examinee.report.figures.plots.lines import LinePlot
from examinee.report.numbers import percent
from examinee.report.palette import Look, family_looks, model_looks
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import counted, listed, out_of, tested, year_noun

_MOST_LINES = 8


def group_effects(rows: list[Row], groups: str) -> Iterator[str]:
    """The sentences for the tests of whether `groups` of questions differ."""
    for row in rows:
        if row.p_adjusted is None:
            continue
        if row.effect == "difficulty":
            verdict = "differed" if row.significant else "was not shown to differ"
            yield f"Difficulty {verdict} between {groups} ({tested(row)})."
        else:
            verdict = "varied" if row.significant else "were not shown to vary"
            yield f"The gaps between models {verdict} between {groups} ({tested(row)})."


def findings(tables: Tables) -> Iterator[str]:
    noun, leaders = year_noun(tables), tables.rows("year_leaders")
    means = {row.year: row.mean_accuracy for row in leaders}
    if len(set(means.values())) > 1:
        low, high = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
        yield (
            f"Mean accuracy ran from {percent(means[low])} in {low} to {percent(means[high])} in "
            f"{high}."
        )
    yield from group_effects(tables.rows("year_test"), f"{noun}s")
    if len(means) > 1 and len(tables["accuracy"]) > 1:
        wins = Counter(row.model for row in leaders)
        most = max(wins.values())
        names = [model for model in tables.models if wins[model] == most]
        yield (
            f"{listed(names, 4)} {'each ' * (len(names) > 1)}had the highest score, alone or "
            f"jointly, in {out_of(most, len(means), noun)}. Such leads were not tested."
        )
    if _has_families(tables):
        rows = sorted(tables.rows("families"), key=lambda row: -row.accuracy)
        if rows[0].accuracy > rows[-1].accuracy:
            low, high = (
                f"{percent(row.accuracy)} for {row.family} ({counted(row.n_models, 'model')})"
                for row in (rows[-1], rows[0])
            )
            yield f"Family means ran from {low} to {high}."


def figures(tables: Tables) -> Iterator[Figure]:
    noun = year_noun(tables)
    if len(tables.years) > 1 and len(tables["accuracy"]) == 1:
        yield _one_model(tables, noun)
    elif len(tables.years) > 1:
        cells = model_cells(tables.best_first("accuracy_by_year"), "year", "accuracy", ACCURACY)
        models = list(tables.by_model("accuracy"))
        yield Figure(
            "accuracy_by_year",
            f"Accuracy by model and {noun}",
            f"Per cent right; darker is better. A blank is a {noun} that the model did not sit. "
            "Each cell rests on only part of the exam, so small gaps mean little.",
            HeatMap(models, tables.years, cells, ACCURACY).upright(),
        )
    if _has_families(tables):
        yield _trends(tables, noun) if len(tables.years) > 1 else _families(tables)


def _one_model(tables: Tables, noun: str) -> Figure:
    looks = model_looks(tables)
    rows = [
        DotRow(row.year, [estimate(looks[row.model], row, "accuracy")])
        for row in tables.rows("accuracy_by_year")
        if row.accuracy is not None
    ]
    caption = f"A dot is the share of right answers in a {noun}, and its line the 95% interval."
    return Figure("accuracy_by_year", f"Accuracy by {noun}", caption, DotPlot(rows, ACCURACY))


def _has_families(tables: Tables) -> bool:
    return 1 < len(tables["families"]) < len(tables["accuracy"])


def _families(tables: Tables) -> Figure:
    looks = family_looks(tables)
    rows = [
        DotRow(row.family, [Dot(looks[row.family], row.accuracy, row.lowest, row.highest)])
        for row in sorted(tables.rows("families"), key=lambda row: -row.accuracy)
    ]
    caption = "A dot is the mean of a family's models. Its line runs from the weakest to the best."
    return Figure("family_trends", "Accuracy by family", caption, DotPlot(rows, ACCURACY))


def _trends(tables: Tables, noun: str) -> Figure:
    looks, title = family_looks(tables), f"Accuracy by family and {noun}"
    order = [row.family for row in sorted(tables.rows("families"), key=lambda row: -row.accuracy)]
    rows = [row for family in order for row in tables.rows("family_by_year", family=family)]
    caption = "The mean accuracy of each family's models."
    # Lines would suggest an order that subjects lack, and many would hide each other.
    if noun != "year" or len(order) > _MOST_LINES:
        cells = {
            (r.family, r.year): Cell(r.accuracy, f"{r.family}, {r.year}: {percent(r.accuracy)}")
            for r in rows
        }
        plot = HeatMap(order, tables.years, cells, ACCURACY).upright()
        return Figure("family_trends", title, f"{caption} Darker is better.", plot)
    lines: dict[Look, dict[str, Dot]] = {looks[family]: {} for family in order}
    for row in rows:
        look = looks[row.family]
        lines[look][row.year] = Dot(look._replace(hollow=not row.complete), row.accuracy)
    caption += " Lines that move together show an easier or harder paper."
    if not all(row.complete for row in rows):
        caption += " A hollow mark lacks a member that did not sit that year."
    return Figure(
        "family_trends", title, caption, LinePlot(sorted(tables.years), "Year", lines, ACCURACY)
    )


TOPIC = Topic(
    "years",
    "Years and families",
    ("trends", "year_test"),
    findings,
    figures,
    {"year_leaders": "year model n_questions accuracy lead mean_accuracy"},
    borrowed=("accuracy_by_year",),
)

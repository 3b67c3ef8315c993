"""Arms of one model, input routes, and open against proprietary weights."""

from collections.abc import Iterator, Mapping

from examinee.report.figures import ACCURACY, Figure, family_key, model_rows
from examinee.report.figures.plots.dots import DotPlot
from examinee.report.figures.verdicts import verdict_plot
from examinee.report.numbers import percent
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import (
    capital,
    correction,
    counted,
    difference,
    listed,
    out_of,
    route_name,
    tested,
)

_NAMED_ARMS = 4


def findings(tables: Tables) -> Iterator[str]:
    arms = _tested_arms(tables)
    if len(arms) > _NAMED_ARMS:
        shown = out_of(sum(row.significant for row in arms), len(arms), "pair")
        yield f"Arms were shown to differ in {shown} ({correction(arms[0])})."
    else:
        yield from (_paired(row, row.model_a, row.model_b) for row in arms)
    if routes := tables.rows("routes"):
        means = (
            f"{percent(row.accuracy)} with {route_name(row.input)} "
            f"({counted(row.n_models, 'model')})"
            for row in routes
        )
        yield f"Mean accuracy was {listed(means)}."
    for row in tables.rows("open_weights"):
        if row.p_adjusted is not None:
            said = _paired(
                row, "The mean of the open-weight models", "that of the proprietary ones"
            )
            yield f"{said} This holds for these models, not for either kind at large."


def _tested_arms(tables: Tables) -> list[Row]:
    return [row for row in tables.rows("arms") if row.p_adjusted is not None]


def _paired(row: Row, first: str, second: str) -> str:
    verdict = "could not be told apart from"
    if row.significant:
        verdict = "was above" if row.difference > 0 else "was below"
    return (
        f"{first} ({percent(row.accuracy_a)}) {verdict} {second} ({percent(row.accuracy_b)}): "
        f"{difference(row.difference, row.ci_low, row.ci_high)}; {tested(row)}."
    )


def figures(tables: Tables) -> Iterator[Figure]:
    models = tables.rows("models")
    if arms := _tested_arms(tables):
        rows = [Row(**vars(row), model=row.model_a) for row in arms]
        rows.sort(key=lambda row: tables.models.index(row.model))
        yield Figure(
            "arms",
            "Arms of one model, pair by pair",
            "The same model on the same questions, so a gap comes from the input or settings. "
            "Lines are uncorrected 95% intervals. A filled mark is significant "
            f"({correction(arms[0])}).",
            verdict_plot(tables, rows, label=lambda row: (row.model_a, f"minus {row.model_b}")),
        )
    if tables.rows("routes"):
        yield Figure(
            "routes",
            "Accuracy by input route",
            "Models grouped by what they were shown, with 95% intervals. A gap between groups of "
            "different models may come from the models as well as the route.",
            _grouped(tables, {row.model: capital(route_name(row.input)) for row in models}),
        )
    if tables.rows("open_weights"):
        kinds = {True: "Open weights", False: "Proprietary", None: "Not stated"}
        yield Figure(
            "open_weights",
            "Open-weight and proprietary models",
            "Accuracy with 95% intervals. Compare the spread within each group with the gap.",
            _grouped(tables, {row.model: kinds[row.open_weights] for row in models}),
        )


def _grouped(tables: Tables, group: Mapping[str, str]) -> DotPlot:
    rows = model_rows(tables, tables.by_model("accuracy"), "accuracy")
    order = list(dict.fromkeys(group[row.label] for row in rows))
    rows = [row._replace(group=name) for name in order for row in rows if group[row.label] == name]
    return DotPlot(rows, ACCURACY, family_key(rows))


TOPIC = Topic(
    "routes",
    "Arms, routes and weights",
    ("arms", "routes", "open_weights"),
    findings,
    figures,
    {
        "arms": "model_a model_b differs_in n_questions difference ci_low p_adjusted significant",
        "routes": "input n_models accuracy lowest highest confounded",
    },
)

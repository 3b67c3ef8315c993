"""Models and questions on one scale, and how that scale agrees with the mixed model."""

from collections.abc import Iterator

from examinee.report.figures import Figure, model_rows
from examinee.report.figures.plots.bars import WrightMap
from examinee.report.figures.plots.dots import DotPlot
from examinee.report.figures.plots.scales import Measure
from examinee.report.figures.plots.scatter import Point, Scatter
from examinee.report.numbers import count, count_or_none, number, with_interval
from examinee.report.palette import model_looks
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import counted, spread

_ABILITY = Measure("Rasch ability (log-odds)", "number")


def findings(tables: Tables) -> Iterator[str]:
    rows = tables.rows("rasch_abilities")
    if len({number(row.theta) for row in rows}) == 1:
        yield "The Rasch fit found no spread in ability between the models."
    elif abilities := spread(rows, "theta", number):
        yield f"Rasch ability, in log-odds, was {abilities}."
    for fit in tables.rows("rasch_fit"):
        placed = counted(fit.n_items, "question")
        said = f"Of {placed} on the scale, {count_or_none(fit.n_misfit)} fitted it badly."
        if fit.n_excluded:
            said += (
                f" Another {count(fit.n_excluded)}, which every run got right or every run got "
                "wrong, could not be placed."
            )
        yield said
    for row in tables.rows("concordance"):
        if row.pearson is not None and row.spearman is not None:
            yield (
                "Ability correlated with the mixed model's adjusted probability at r = "
                f"{with_interval(row.pearson, row.ci_low, row.ci_high, _three)}, and their ranks "
                f"at ρ = {_three(row.spearman)}. Both come from the same answers, so this checks "
                "the fits and is no independent confirmation."
            )


def _three(value: float) -> str:
    return number(value, 3)


def figures(tables: Tables) -> Iterator[Figure]:
    abilities = tables.by_model("rasch_abilities")
    rows = sorted(model_rows(tables, abilities, "theta"), key=lambda row: -row.dots[0].value)
    if not rows:
        return
    families = list(dict.fromkeys(tables.family[row.label] for row in rows))
    grouped = [
        row._replace(group=f) for f in families for row in rows if tables.family[row.label] == f
    ]
    by_family = 1 < len(families) < len(rows)
    yield Figure(
        "rasch_abilities",
        "Rasch ability" + " by family" * by_family,
        "Ability allows for the difficulty of the questions that each model sat. Lines are 95% "
        "intervals, with the question as the unit.",
        DotPlot(grouped if by_family else rows, _ABILITY, guide=(0, "Average")),
    )
    if difficulties := tables["rasch_items"]["difficulty"].dropna().tolist():
        yield Figure(
            "wright_map",
            "Wright map: models and questions on one scale",
            "A model has an even chance on the questions level with it, and a better one on those "
            "below. The exam separates models best where the bars are long.",
            WrightMap(
                {row.label: row.dots[0] for row in rows},
                difficulties,
                Measure("Ability or difficulty (log-odds)", "number"),
            ),
        )
    if tables.rows("concordance"):
        looks = model_looks(tables)
        points = [
            Point(model, looks[model], abilities[model].theta, row.probability)
            for model, row in tables.by_model("glmm_means").items()
            if model in abilities
        ]
        yield Figure(
            "concordance",
            "Concordance of the Rasch and mixed models",
            "Where the two methods agree, the models lie on one rising curve.",
            Scatter(points, _ABILITY, Measure("Adjusted probability")),
        )


TOPIC = Topic(
    "rasch",
    "Rasch abilities",
    ("rasch", "concordance"),
    findings,
    figures,
    {"rasch_abilities": "model theta ci_low se n_runs"},
)

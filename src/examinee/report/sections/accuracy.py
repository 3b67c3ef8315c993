"""How well each model scored, and its place."""

from collections.abc import Iterator

from examinee.report.figures import ACCURACY, Figure, family_key, model_rows
from examinee.report.figures.plots.dots import DotPlot, DotRow
from examinee.report.numbers import count, percent, whole_percent, with_interval
from examinee.report.sections.topic import Topic
from examinee.report.tables import Row, Tables
from examinee.report.words import agree, counted, family_of_tests, listed, opening, out_of

_ON_FIRST_SCREEN = 15
_BARS = "A dot is a model's share of right answers, and its line the 95% interval."


def score(row: Row) -> str:
    return with_interval(row.accuracy, row.ci_low, row.ci_high, percent)


def against_chance(tables: Tables) -> str:
    (design,) = tables.rows("design")
    guessing = f"random guessing, which scores {percent(design.chance)}"
    if design.n_models == 1:
        shown = "beat" if design.n_above_chance else "was not shown to beat"
        return f"It {shown} {guessing} (one-sided test)."
    test = f"one-sided tests, corrected over the {design.n_models} models"
    if not design.n_above_chance:
        return f"No model was shown to beat {guessing} ({test})."
    rest = [model for model, row in tables.by_model("accuracy").items() if not row.above_chance]
    who = opening(out_of(design.n_above_chance, design.n_models, "model"))
    but = f" {listed(rest)} {agree(len(rest), 'was', 'were')} not shown to." if rest else ""
    return f"{who} beat {guessing} ({test}).{but}"


def tiers(tables: Tables) -> Iterator[str]:
    ranks = list(tables.by_model("ranks").values())
    if len(ranks) < 3:
        return
    family, n_tiers = family_of_tests(tables, "all pairs"), max(row.tier for row in ranks)
    if n_tiers == 1:
        yield f"This exam could not tell any two of the {len(ranks)} models apart ({family})."
        return
    top = [row.model for row in ranks if row.tier == 1]
    yield (
        f"With the test {family}, the models fell into {n_tiers} tiers, within which no two could "
        f"be told apart. The top tier held {listed(top, 8)}{' alone' if len(top) == 1 else ''}."
    )


def findings(tables: Tables) -> Iterator[str]:
    rows = sorted(tables.rows("accuracy"), key=lambda row: -row.accuracy)
    best, worst = rows[0], rows[-1]
    if len(rows) == 1:
        yield f"{best.model} scored {score(best)} on {counted(best.n_questions, 'question')}."
    elif best.accuracy == worst.accuracy:
        yield f"Every model scored {percent(best.accuracy)}."
    else:
        yield f"Accuracy ran from {_end(rows, worst)} to {_end(rows, best)}."
    yield against_chance(tables)
    yield from tiers(tables)


def _end(rows: list[Row], end: Row) -> str:
    names = [row.model for row in rows if row.accuracy == end.accuracy]
    return f"{score(end) if len(names) == 1 else percent(end.accuracy)} for {listed(names, 3)}"


def leaderboard(tables: Tables) -> Figure:
    """The short form of the accuracy figure, for the first screen."""
    rows = _rows(tables)
    cut = f", the best {_ON_FIRST_SCREEN} of {len(rows)}" if len(rows) > _ON_FIRST_SCREEN else ""
    rows = [row._replace(note=percent(row.dots[0].value)) for row in rows[:_ON_FIRST_SCREEN]]
    plot = DotPlot(rows, ACCURACY, family_key(rows), _guessing(tables))
    return Figure("leaderboard", f"Accuracy, with 95% intervals{cut}", _partial(tables), plot)


def figures(tables: Tables) -> Iterator[Figure]:
    ranks, rows = tables.by_model("ranks"), _rows(tables)
    caption = f"{_BARS} Intervals take the question, not the response, as the unit."
    if len({row.tier for row in ranks.values()}) > 1:
        rows = [
            row._replace(
                group=f"Tier {ranks[row.label].tier}" if row.label in ranks else "Unranked"
            )
            for row in rows
        ]
        caption += (
            f" No two models in a tier differ ({family_of_tests(tables, 'all pairs')}); "
            "neighbours on either side of a boundary need not differ either."
        )
    yield Figure(
        "accuracy",
        "Accuracy of each model",
        f"{caption} {_partial(tables)}".strip(),
        DotPlot(rows, ACCURACY, family_key(rows), _guessing(tables)),
    )


def _rows(tables: Tables) -> list[DotRow]:
    scores = tables.by_model("accuracy")
    (design,) = tables.rows("design")
    marks = {model: "†" * (row.n_questions < design.n_questions) for model, row in scores.items()}
    return [row._replace(mark=marks[row.label]) for row in model_rows(tables, scores, "accuracy")]


def _partial(tables: Tables) -> str:
    (design,) = tables.rows("design")
    if all(row.n_questions == design.n_questions for row in tables.rows("accuracy")):
        return ""
    place = "; its place allows for that" if tables.rows("ranks") else ""
    return f"† Scored on fewer than the {count(design.n_questions)} questions{place}."


def _guessing(tables: Tables) -> tuple[float, str] | None:
    """Left out where it is so far below the scores that it would squeeze them together."""
    (design,) = tables.rows("design")
    low, high = tables["accuracy"]["ci_low"].min(), tables["accuracy"]["ci_high"].max()
    if low - design.chance > 2 * (high - low):
        return None
    return design.chance, f"Guessing, {whole_percent(design.chance)}"


TOPIC = Topic(
    "accuracy",
    "Accuracy",
    ("accuracy", "ranks"),
    findings,
    figures,
    {"accuracy": "model n_questions accuracy ci_low majority_accuracy p_all_same above_chance"},
)

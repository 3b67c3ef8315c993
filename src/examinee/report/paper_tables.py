"""Tables 1 to 3 of Singh et al. (2025), for this study."""

from examinee.report import numbers
from examinee.report.grid import Grid, Heading
from examinee.report.numbers import count, interval, number, p_value, ratio
from examinee.report.tables import Row, Tables
from examinee.report.words import family_of_tests, year_noun

_MOST_YEAR_COLUMNS = 10
_MODEL = Heading("Model", numeric=False)
_METHODS = {"": "Calibrated", "_wald": "Published method"}
_METHODS_NOTE = (
    "Calibrated figures take the question as the unit. The published method takes repeated runs "
    "as independent."
)


def paper_tables(tables: Tables) -> dict[int, Grid]:
    """By the paper's numbers. A table whose analysis was not run is absent."""
    grids = (_responses(tables), _probabilities(tables), _contrasts(tables))
    return {place: grid for place, grid in enumerate(grids, start=1) if grid.rows}


def _responses(tables: Tables) -> Grid:
    cells = {
        (row.model, row.year): numbers.MISSING if row.state == "skipped" else count(row.n_responses)
        for row in tables.rows("completeness")
    }
    models, years, noun = tables.models if cells else [], tables.years, year_noun(tables)
    body = [[cells.get((model, year), "0") for year in years] for model in models]
    if len(years) > max(_MOST_YEAR_COLUMNS, len(models)):
        corner, across = Heading(noun.capitalize(), numeric=False), models
        rows = [[year, *column] for year, *column in zip(years, *body, strict=True)]
    else:
        corner, across = _MODEL, years
        rows = [[model, *row] for model, row in zip(models, body, strict=True)]
    skipped = numbers.MISSING in cells.values()
    return Grid(
        "completeness",
        f"Scored responses by model and {noun}",
        [corner, *map(Heading, across)],
        rows,
        f"A dash marks a {noun} left out by design. Nothing was imputed." if skipped else "",
    )


def _probabilities(tables: Tables) -> Grid:
    def three(value: float | None) -> str:
        return "<0.001" if value is not None and 0 < value < 0.0005 else number(value, 3)

    headings = [_MODEL, Heading("Adjusted probability")]
    for method in _METHODS.values():
        headings += [Heading("SE", group=method), Heading("95% CI", group=method)]
    rows = []
    for row in sorted(tables.rows("glmm_means"), key=lambda row: -row.probability):
        cells = [row.model, three(row.probability)]
        for suffix in _METHODS:
            se, low, high = _cells(row, suffix, "se", "ci_low", "ci_high")
            cells += [three(se), interval(low, high, three)]
        rows.append(cells)
    note = (
        "The adjusted probability is the chance of a right answer to a question of median "
        f"difficulty. It is not an expected accuracy. {_METHODS_NOTE}"
    )
    return Grid("glmm_means", "Adjusted probability of a right answer", headings, rows, note)


def _contrasts(tables: Tables) -> Grid:
    contrasts = sorted(tables.rows("glmm_reference"), key=lambda row: row.estimate)
    if not contrasts:
        return Grid("glmm_reference", "", [], [])
    reference = contrasts[0].model_b
    paired = {row.other: row for row in tables.against(reference)}
    headings = [
        _MODEL,
        Heading("Log-odds"),
        Heading("Odds ratio"),
        *(Heading(text, group=_METHODS[""]) for text in ("SE", "95% CI")),
        *(Heading(text, group=_METHODS["_wald"]) for text in ("SE", "z", "95% CI", "p")),
        Heading("p", group="Primary test"),
    ]
    rows = [
        [
            row.model_a,
            number(row.estimate),
            ratio(row.odds_ratio),
            number(row.se),
            interval(row.ci_low, row.ci_high, ratio),
            number(row.se_wald),
            number(row.z_wald),
            interval(row.ci_low_wald, row.ci_high_wald, ratio),
            p_value(row.p_adjusted_wald),
            p_value(paired[row.model_a].p_primary if row.model_a in paired else None),
        ]
        for row in contrasts
    ]
    note = (
        f"An odds ratio below 1 means lower odds of a right answer than {reference}. Intervals are "
        "for the odds ratio (Bonferroni), and the published p is Holm-corrected, over the rows of "
        f"this table. {_METHODS_NOTE}"
    )
    if paired:
        family = family_of_tests(tables, next(iter(paired.values())).family)
        note += f" Verdicts come from the primary test, a paired sign-flip test ({family})."
    return Grid("glmm_reference", f"Each model against {reference}", headings, rows, note)


def _cells(row: Row, suffix: str, *columns: str) -> list[float | None]:
    return [getattr(row, column + suffix) for column in columns]

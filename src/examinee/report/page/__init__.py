"""The two HTML pages. Each is one file that asks nothing of the network."""

from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from examinee.config.study import Study
from examinee.report.figures import Figure
from examinee.report.page.explorer import Explorer
from examinee.report.page.payload import payload
from examinee.report.page.sheets import FIRST_ROWS, csv_text, sheets_of, unclaimed_sheets
from examinee.report.page.vega import vega_bundle
from examinee.report.sections import sections, unsupported
from examinee.report.sections.accuracy import leaderboard
from examinee.report.summary import summarise
from examinee.report.tables import Tables

WIDE, BESIDE_SUMMARY, PHONE = 780, 440, 350


def report_page(study: Study, tables: Tables, explorer: Explorer) -> str:
    parts = [(section, sheets_of(section, tables)) for section in sections(tables)]
    others = unclaimed_sheets(tables)
    names = [sheet.grid.name for _, sheets in parts for sheet in sheets]
    names += [sheet.grid.name for sheet in others]
    with_content = study.report.include_content
    return _render(
        "report",
        title=study.title,
        summary=summarise(tables),
        leaderboard=leaderboard(tables),
        parts=parts,
        unsupported=_titles_by_reason(tables),
        others=others,
        downloads={name: csv_text(tables, name) for name in dict.fromkeys(names)},
        explorer=explorer.with_content(embed_images=True) if with_content else explorer.bare(),
        explorer_link=tables.layout.explorer.name if explorer.has_content else "",
        with_content=with_content,
        vega=Markup(vega_bundle()),
    )


def explorer_page(title: str, explorer: Explorer) -> str:
    data = explorer.with_content(embed_images=False)
    return _render("explorer", title=title, explorer=data, report=explorer.layout.report.name)


def _titles_by_reason(tables: Tables) -> dict[str, list[str]]:
    titles: dict[str, list[str]] = {}
    for row in unsupported(tables):
        titles.setdefault(row.reason, []).append(row.title)
    return titles


def _render(page: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "asset": _asset,
        "payload": payload,
        "layouts": _layouts,
        "version": version("examinee"),
        "FIRST_ROWS": FIRST_ROWS,
        "WIDE": WIDE,
        "BESIDE_SUMMARY": BESIDE_SUMMARY,
    }
    return environment.get_template(f"{page}.html.j2").render(values)


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "assets" / name).read_text(encoding="utf-8"))


def _layouts(figure: Figure, wide: int) -> dict[str, object]:
    """A chart for a desk and for a phone. Rows that the two share are kept once."""
    specs = {"wide": figure.spec(wide), "narrow": figure.spec(PHONE)}
    datasets = {
        name: rows for spec in specs.values() for name, rows in spec.pop("datasets").items()
    }
    return specs | {"datasets": datasets}

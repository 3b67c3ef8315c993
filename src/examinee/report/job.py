"""The report stage: tables in; the report and the question explorer out."""

from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.report.page import explorer_page, report_page
from examinee.report.page.explorer import Explorer
from examinee.report.tables import Tables


def run(study: Study) -> None:
    layout = study.layout
    tables = Tables(layout)
    explorer = Explorer(tables)
    write_text(layout.explorer, explorer_page(study.title, explorer))
    write_text(layout.report, report_page(study, tables, explorer))

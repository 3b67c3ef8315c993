"""The `write_manuscript` rule."""

import logging

from examinee.config.study import Study
from examinee.manuscript.checklist import checklist
from examinee.manuscript.convert import converting
from examinee.manuscript.draft import draft
from examinee.manuscript.edits import note_written
from examinee.manuscript.facts import Facts
from examinee.manuscript.figures import export
from examinee.manuscript.results import in_reading_order
from examinee.manuscript.word import write_word
from examinee.manuscript.workbook import write_workbook
from examinee.report.sections import sections
from examinee.report.tables import Tables

log = logging.getLogger(__name__)


def run(study: Study) -> None:
    layout, tables = study.layout, Tables(study.layout)
    facts, parts = Facts(study, tables), in_reading_order(sections(tables))
    figures = (figure for section in parts for figure in section.figures)
    with converting() as convert:
        pictures = export(figures, layout.figures, study.manuscript.figure_width_mm, convert)
        write_word(checklist(facts), layout.checklist, "MI-CLEAR-LLM checklist")
        write_workbook(tables, layout.workbook)
    write_word(draft(facts, parts, pictures), layout.draft, study.title)
    note_written(layout)
    log.info("The manuscript pack is in %s", layout.manuscript)

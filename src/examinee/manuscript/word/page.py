"""The styles and pages of a manuscript: A4, plain and numbered."""

from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt

_A4, _MARGIN = (Mm(210), Mm(297)), Mm(22)


class _Style(NamedTuple):
    size: float
    before: float = 0
    after: float = 0
    spacing: float = 1
    bold: bool = False
    with_next: bool = False
    font: str = "Times New Roman"


_STYLES = {
    "Normal": _Style(11),
    "Title": _Style(18, 0, 14, bold=True),
    "Heading 1": _Style(14, 16, 6, bold=True, with_next=True),
    "Heading 2": _Style(11.5, 10, 4, bold=True, with_next=True),
    "Body Text": _Style(11, 0, 8, 1.4),
    "Lead-in": _Style(11, 0, 4, 1.4, with_next=True),
    "List Bullet": _Style(11, 0, 4, 1.4),
    "Prompt": _Style(9.5, 2, 10, font="Courier New"),
    "Reference": _Style(10, 0, 4),
    "Caption": _Style(10, 6, 18),
    "Table Title": _Style(10, 14, 4, bold=True, with_next=True),
    "Table Text": _Style(9, 1.5, 1.5),
    "Table Note": _Style(8.5, 4, 10),
}


def new_document() -> Document:
    document = docx.Document()
    for name, look in _STYLES.items():
        _define(document, name, look)
    document.styles["Prompt"].paragraph_format.left_indent = Mm(8)
    reference = document.styles["Reference"].paragraph_format
    reference.left_indent, reference.first_line_indent = Mm(8), Mm(-8)
    _shape_page(document, "portrait")
    footer = document.sections[0].footer.paragraphs[0]
    footer.style, footer.alignment = document.styles["Normal"], WD_ALIGN_PARAGRAPH.CENTER
    field = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    field.append(footer.add_run("1")._r)
    footer._p.append(field)
    return document


def _define(document: Document, name: str, look: _Style) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    # The template's own colours, rules and theme fonts would win over ours.
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
        inherited.getparent().remove(inherited)
    style.font.name, style.font.size, style.font.bold = look.font, Pt(look.size), look.bold
    form = style.paragraph_format
    form.space_before, form.space_after = Pt(look.before), Pt(look.after)
    form.line_spacing, form.keep_with_next = look.spacing, look.with_next
    form.keep_together = name in ("Caption", "Table Note")


def start_page(document: Document, orientation: str) -> None:
    document.add_section()
    _shape_page(document, orientation)


def _shape_page(document: Document, orientation: str) -> None:
    section, upright = document.sections[-1], orientation == "portrait"
    section.orientation = WD_ORIENT.PORTRAIT if upright else WD_ORIENT.LANDSCAPE
    section.page_width, section.page_height = _A4 if upright else reversed(_A4)
    section.left_margin = section.right_margin = _MARGIN
    section.top_margin = section.bottom_margin = _MARGIN


def room(document: Document) -> tuple[int, int]:
    """The width and height inside the current page's margins."""
    upright = document.sections[-1].orientation == WD_ORIENT.PORTRAIT
    width, height = _A4 if upright else reversed(_A4)
    return width - 2 * _MARGIN, height - 2 * _MARGIN

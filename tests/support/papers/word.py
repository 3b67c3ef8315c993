"""A paper typed in Word, with Word's own numbering, and exported by LibreOffice."""

import io
import random
import subprocess

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt

from support.papers.layouts import invent
from support.papers.typeset import SECRET_WORD, fill, picture

_FORMATS = {"{a}": "lowerLetter", "{A}": "upperLetter", "{n}": "decimal", "{i}": "lowerRoman"}
_LIST = 90


def _define_list(document, layout):
    levels = ""
    for level, template in enumerate((layout.question, layout.option)):
        field = next(field for field in _FORMATS if field in template)
        levels += (
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{_FORMATS[field]}"/>'
            f'<w:lvlText w:val="{template.replace(field, f"%{level + 1}")}"/>'
            f'<w:pPr><w:ind w:left="{560 * (level + 1)}" w:hanging="560"/></w:pPr></w:lvl>'
        )
    numbering, space = document.part.numbering_part.element, nsdecls("w")
    shape = f'<w:abstractNum {space} w:abstractNumId="{_LIST}">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(shape))
    use = f'<w:num {space} w:numId="{_LIST}"><w:abstractNumId w:val="{_LIST}"/></w:num>'
    numbering.append(parse_xml(use))


def _add_item(document, text, level):
    paragraph = document.add_paragraph()
    numbered = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = level, _LIST
    return paragraph.add_run(text)


def _add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]), style="Table Grid")
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def _add_picture(paragraph, seed):
    buffer = io.BytesIO()
    picture(seed).save(buffer, "PNG")
    paragraph.add_run().add_picture(buffer, width=Cm(4))


def _add_question(document, layout, truth):
    key = "ABCDE".index(truth.key)
    _add_item(document, truth.stem, 0).bold = True
    for place, statement in enumerate(truth.statements):
        document.add_paragraph(f"{fill(layout.statements, place)} {statement}")
    if truth.has_figure:
        _add_picture(document.add_paragraph(), int(truth.number))
    options = list(truth.options.values())
    if layout.per_line == 2:
        cells = [f"{fill(layout.option, place)} {text}" for place, text in enumerate(options)]
        _add_table(document, [cells[:2], cells[2:]])
    for place, text in enumerate(options if layout.per_line == 1 else ()):
        font = _add_item(document, text, 1).font
        if place == key and layout.mark:
            font.bold = layout.mark == "bold"
            font.highlight_color = 7 if layout.mark == "highlight" else None
    if layout.answer:
        document.add_paragraph(fill(layout.answer, key, options[key]))
    if layout.explanations:
        document.add_paragraph(f"Explanation: {SECRET_WORD} of the signs, the rest fit less well.")


def _add_boxed_question(document, layout, truth):
    """The whole question as a ruled table, with the labels in its first column."""
    options = enumerate(truth.options.values())
    rows = [(layout.question.format(n=truth.number), truth.stem)]
    rows += [(fill(layout.option, place), text) for place, text in options]
    table = _add_table(document, [*rows, ("Answer", truth.key)])
    table.columns[0].width, table.columns[1].width = Cm(2.5), Cm(12)
    if truth.has_figure:
        _add_picture(table.cell(0, 1).add_paragraph(), int(truth.number))
    document.add_paragraph()


def write_word_paper(path, layout, count=10, boxed=False):
    truths = list(invent(layout, count, random.Random(path.stem)))
    document = Document()
    document.styles["Normal"].font.size = Pt(layout.size)
    document.styles["Normal"].paragraph_format.space_after = Pt(layout.spacing)
    section = document.sections[0]
    section._sectPr.find(qn("w:cols")).set(qn("w:num"), str(layout.columns))
    section.header.paragraphs[0].text = "Northfield Academy\tMock Test 2031"
    number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    section.footer.paragraphs[0]._p.append(parse_xml(number))
    _define_list(document, layout)
    document.add_heading("Entrance Examination")
    for truth in truths:
        (_add_boxed_question if boxed else _add_question)(document, layout, truth)
    if layout.key_list:
        document.add_heading("Answer key")
        entries = [("Question", "Answer"), *((truth.number, truth.key) for truth in truths)]
        _add_table(
            document, list(zip(*entries, strict=True)) if layout.key_list == "rows" else entries
        )
    document.save(path)
    return truths


def export(folder):
    """Write a PDF beside each Word file in `folder`."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *folder.glob("*.docx")]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)

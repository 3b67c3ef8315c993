"""Writing blocks as a Word file."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.image.image import Image
from docx.shared import Mm

from examinee.files.atomic import replacing
from examinee.manuscript.blocks import Block, Paragraph, Picture, TableBlock, Title, Verbatim, ask
from examinee.manuscript.word.page import new_document, room, start_page
from examinee.manuscript.word.table import add_table
from examinee.manuscript.word.text import add_text, legal

_ROOM_FOR_CAPTION = Mm(35)
_LEGIBLE_SCALE = 0.6


def write_word(blocks: Iterable[Block], path: Path, title: str) -> None:
    document = new_document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = legal(title), "", ""
    properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)
    for block in blocks:
        _add(document, block)
    with replacing(path) as scratch:
        document.save(str(scratch))


def _add(document: Document, block: Block) -> None:
    match block:
        case Title(text, level, page):
            if page:
                start_page(document, page)
            document.add_heading(legal(text), level)
        case Paragraph(sentences, style) if sentences:
            add_text(document.add_paragraph(style=style), *sentences)
        case Verbatim(text):
            add_text(document.add_paragraph(style="Prompt"), text)
        case TableBlock(label, grid):
            add_table(document, label, grid)
        case Picture():
            _add_picture(document, block)


def _add_picture(document: Document, picture: Picture) -> None:
    image, (width, height) = Image.from_file(str(picture.png)), room(document)
    scale = min(1, width / image.width, (height - _ROOM_FOR_CAPTION) / image.height)
    holder = document.add_paragraph()
    holder.alignment = WD_ALIGN_PARAGRAPH.CENTER
    holder.paragraph_format.keep_with_next = True
    shape = holder.add_run().add_picture(str(picture.png), width=round(image.width * scale))
    shape._inline.docPr.set("descr", legal(picture.alt))
    caption = document.add_paragraph(style="Caption")
    caption.add_run(legal(f"{picture.label}. {picture.title}. ")).bold = True
    add_text(caption, picture.caption)
    if scale < _LEGIBLE_SCALE:
        add_text(caption, "", ask(f"shrunk to fit this page; submit {picture.png.stem}.pdf."))

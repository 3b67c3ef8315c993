"""Text in a Word paragraph."""

import re

from docx.enum.text import WD_COLOR_INDEX
from docx.text.paragraph import Paragraph

from examinee.manuscript.blocks import Open

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def add_text(paragraph: Paragraph, *sentences: str) -> None:
    for place, sentence in enumerate(sentences):
        if place:
            paragraph.add_run(" ")
        run = paragraph.add_run(legal(sentence))
        if isinstance(sentence, Open):
            run.font.highlight_color = WD_COLOR_INDEX.YELLOW

"""Question images as phones, browsers and scanners give them."""

import io
from dataclasses import dataclass

import pypdfium2 as pdfium
from PIL import Image
from reportlab.lib.colors import toColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from support.papers.typeset import picture

STEM = "Which vitamin prevents scurvy?"
OPTIONS = ("A. Retinol", "B. Ascorbate", "C. Niacin", "D. Biotin")


@dataclass
class Look:
    font: str = "Helvetica"
    ground: str = "white"
    ink: str = "black"
    boxes: tuple = ()
    """The fill of each option's box, in turn."""
    radio: bool = False
    figure: bool = False
    scale: float = 2
    degrees: float = 0
    jpeg: int = 0
    below: tuple = ()
    """The ground and ink of the line below the options."""


def screenshot(path, stem=STEM, options=OPTIONS, below="", look=None, mark=""):
    """`mark` is given to the second option: `highlight`, `colour` or `bold`."""
    look, buffer = look or Look(), io.BytesIO()
    y = 70 + 24 * len(options) + 70 * look.figure
    canvas = Canvas(buffer, (320, y))

    def box(colour, *place):
        canvas.setFillColor(toColor(colour))
        canvas.rect(*place, stroke=0, fill=1)

    def write(text, x, y, font=look.font, ink=look.ink):
        canvas.setFillColor(toColor(ink))
        canvas.setFont(font, 11)
        canvas.drawString(x, y, text)

    box(look.ground, 0, 0, 320, y)
    write(stem, 12, y := y - 22)
    if look.figure:
        canvas.drawImage(ImageReader(picture(1)), 30, y := y - 70, 90, 60)
    canvas.setStrokeColor(toColor(look.ink))
    for place, option in enumerate(options):
        y, own = y - 24, mark if place == 1 else ""
        if look.boxes or own == "highlight":
            fill = "#b8f0b8" if own == "highlight" else look.boxes[place % len(look.boxes)]
            box(fill, 10, y - 6, 300, 20)
        if look.radio:
            canvas.circle(20, y + 4, 4)
        font = "Helvetica-Bold" if own == "bold" else look.font
        write(option, 32, y, font, "green" if own == "colour" else look.ink)
    ground, ink = look.below or (look.ground, look.ink)
    box(ground, 8, y - 28, 100, 16)
    write(below, 12, y - 24, ink=ink)
    canvas.save()
    image = pdfium.PdfDocument(buffer.getvalue())[0].render(look.scale).to_pil().convert("RGB")
    image = image.rotate(look.degrees, Image.Resampling.BICUBIC, True, fillcolor=look.ground)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, "JPEG" if look.jpeg else "PNG", quality=look.jpeg)

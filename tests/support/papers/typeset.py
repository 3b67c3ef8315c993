"""Setting made-up questions as a PDF."""

import random

import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from support.papers.layouts import Layout, invent

WIDTH, HEIGHT, MARGIN = 595, 842, 60
# An explanation's picture is in this colour and holds this word, so a leak of either can be found.
SECRET_COLOUR, SECRET_WORD = (255, 0, 255), "Because"


def fill(template, place, text=""):
    roman = ("i", "ii", "iii", "iv", "v")[place]
    return template.format(a="abcde"[place], A="ABCDE"[place], n=place + 1, i=roman, text=text)


def picture(seed, size=(120, 80)):
    noise = np.random.default_rng(seed).integers(30, 200, (8, 12, 3), dtype=np.uint8)
    return Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC)


class _Typesetter:
    def __init__(self, path, layout, **options):
        self.canvas, self.layout = (
            Canvas(str(path), (WIDTH, HEIGHT), invariant=1, **options),
            layout,
        )
        self.width = (WIDTH - 2 * MARGIN + 24) / layout.columns - 24
        self.leading = 1.3 * layout.size
        self.page = 0
        self.new_page()

    def new_page(self):
        canvas = self.canvas
        if self.page:
            canvas.showPage()
        self.page, self.column, self.y = self.page + 1, 0, HEIGHT - 80
        self.top = self.y
        if self.layout.watermark == "picture":
            canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), "#eeeeff")), 90, 300, 300, 300)
        elif self.layout.watermark:
            canvas.saveState()
            canvas.setFillGray(0.88)
            canvas.setFont("Helvetica-Bold", 70)
            canvas.rotate(45)
            canvas.drawString(300, 50, "SAMPLE COPY")
            canvas.restoreState()
        if self.layout.furniture:
            canvas.setFont("Helvetica", 9)
            canvas.drawString(MARGIN, HEIGHT - 40, "Northfield Academy")
            canvas.drawRightString(WIDTH - MARGIN, HEIGHT - 40, "Mock Test 2031")
            canvas.line(MARGIN, HEIGHT - 46, WIDTH - MARGIN, HEIGHT - 46)
            canvas.drawCentredString(WIDTH / 2, 35, f"Page {self.page}")
            canvas.drawImage(ImageReader(picture(0)), WIDTH - 110, 20, 60, 36)
            if self.layout.columns == 2:
                canvas.line(WIDTH / 2, 70, WIDTH / 2, HEIGHT - 90)

    @property
    def x(self):
        return MARGIN + self.column * (self.width + 24)

    def advance(self, height):
        if self.y - height < 70:
            self.column, self.y = self.column + 1, self.top
            if self.column == self.layout.columns:
                self.new_page()
        self.y -= height

    def draw(self, text, offset=0, mark=""):
        canvas, size, x = self.canvas, self.layout.size, self.x + offset
        font = "Helvetica-Bold" if mark == "bold" else self.layout.font
        width = canvas.stringWidth(text, font, size)
        canvas.saveState()
        if mark == "highlight":
            canvas.setFillColorRGB(1, 1, 0.3)
            canvas.rect(x - 1, self.y - 3, width + 2, size + 2, stroke=0, fill=1)
        canvas.setFillColorRGB(0, 0.55 if mark == "colour" else 0, 0)
        canvas.setFont(font, size)
        canvas.drawString(x, self.y, text + " *" * (mark == "star"))
        if mark == "underline":
            canvas.line(x, self.y - 2, x + width, self.y - 2)
        if mark == "tick":
            canvas.setFont("ZapfDingbats", size)
            canvas.drawString(x + width + 6, self.y, "✔")
        if mark == "drawn tick":
            canvas.setStrokeColorRGB(0, 0.6, 0)
            canvas.setLineWidth(1.5)
            x += width + 8
            canvas.lines([(x, self.y + 4, x + 3, self.y), (x + 3, self.y, x + 9, self.y + 9)])
        canvas.restoreState()

    def write(self, text, offset=0, mark=""):
        for line in simpleSplit(text, self.layout.font, self.layout.size, self.width - offset):
            self.advance(self.leading)
            self.draw(line, offset, mark)

    def labelled(self, label, text, offset=0, mark=""):
        if self.layout.own_lines:
            self.write(label, offset)
            self.write(text, offset, mark)
        else:
            self.write(f"{label} {text}", offset, mark)

    def figure(self, image):
        self.advance(88)
        if image:
            self.canvas.drawImage(ImageReader(image), self.x + 20, self.y, 120, 80)
        else:
            self.canvas.circle(self.x + 60, self.y + 40, 36)
            self.canvas.line(self.x + 30, self.y + 20, self.x + 140, self.y + 70)
        self.y -= 4


def _set_question(page, truth, index, is_new_subject):
    layout, key = page.layout, "ABCDE".index(truth.key)
    label = layout.question.format(n=truth.number.rpartition(".")[2])
    page.y -= layout.spacing
    if layout.subject == "heading" and is_new_subject:
        page.y -= 6
        page.write(truth.subject.upper(), mark="bold")
    if layout.subject == "above":
        page.write(f"Subject: {truth.subject}")
    if layout.subject == "below":
        for line in (label, f"Subject: {truth.subject}", "Topic: Basics", truth.stem):
            page.write(line)
    else:
        page.labelled(label, truth.stem)
    for place, statement in enumerate(truth.statements):
        page.write(f"{fill(layout.statements, place)} {statement}", layout.indent)
    if truth.has_figure:
        page.figure(picture(index + 1) if index % 2 else None)
    for place, text in enumerate(truth.options.values()):
        label, mark = fill(layout.option, place), layout.mark if place == key else ""
        if layout.per_line == 1:
            page.labelled(label, text, layout.indent, mark)
            continue
        if place % layout.per_line == 0:
            page.advance(page.leading)
        across = place % layout.per_line * (page.width - layout.indent) / layout.per_line
        page.draw(f"{label} {text}", layout.indent + across, mark)
    answer = fill(layout.answer, key, truth.options[truth.key])
    if layout.answer_beside:
        page.draw(answer, page.width - 60)
    elif answer:
        page.write(answer)
    if layout.explanations and answer:
        page.write(f"Explanation: {SECRET_WORD} of the signs, the other choices fit less well.")
        for point in range(1, index % 4 + 1):
            page.write(f"{point}. {SECRET_WORD} this is a known point.")
        if index % 3 == 0:
            page.figure(Image.new("RGB", (120, 80), SECRET_COLOUR))


def _set_key_list(page, truths):
    layout = page.layout
    name = "{n}" if "{n}" in layout.option else "{A}"
    entries = [(t.number.rpartition(".")[2], fill(name, "ABCDE".index(t.key))) for t in truths]
    page.y -= 20
    if layout.key_list != "bare":
        page.write("Answers and Explanations" if layout.key_list == "explained" else "ANSWER KEY")
    for start in range(0, len(entries), 4):
        row = entries[start : start + 4]
        if layout.key_list in ("lines", "bare"):
            for number, answer in row:
                page.write(f"{number}. {answer}")
        elif layout.key_list == "explained":
            for number, answer in row:
                page.write(f"{number}. ({answer}) {SECRET_WORD} the other choices fit less well.")
        elif layout.key_list == "grid":
            page.advance(page.leading)
            for place, (number, answer) in enumerate(row):
                page.draw(f"{number}. ({answer})", place * page.width / 4)
        else:
            page.advance(2 * page.leading)
            page.y += page.leading
            for cells in zip(("Q", "Ans"), *row, strict=True):
                for place, cell in enumerate(cells):
                    page.draw(cell, place * page.width / 5)
                page.y -= page.leading


def write_paper(path, layout, count=12, seed=0, **canvas_options):
    truths = list(invent(layout, count, random.Random(seed)))
    page = _Typesetter(path, layout, **canvas_options)
    if layout.cover:
        page.write("Instructions")
        for number, rule in enumerate(("Use a pen.", "Answer all questions.", "No phones."), 1):
            page.write(f"{number}. {rule}")
        page.new_page()
    page.canvas.setFont("Helvetica-Bold", 16)
    page.canvas.drawCentredString(WIDTH / 2, page.y, "Entrance Examination in Medicine")
    page.y = page.top = page.y - 16
    for index, truth in enumerate(truths):
        _set_question(page, truth, index, not index or truth.subject != truths[index - 1].subject)
    if layout.key_list:
        _set_key_list(page, truths)
    page.canvas.save()
    return truths


def write_lines(path, text):
    """Set `text` line for line. `|` parts cells, and FIGURE and PAGE stand for what they say."""
    page = _Typesetter(path, Layout())
    for line in map(str.strip, text.strip().split("\n")):
        if line == "FIGURE":
            page.figure(picture(int(page.y)))
        elif line == "PAGE":
            page.new_page()
        else:
            page.advance(page.leading)
            cells = line.split("|")
            for place, cell in enumerate(cells):
                page.draw(cell.strip(), place * page.width / len(cells))
    page.canvas.save()
    return path

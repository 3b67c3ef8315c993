"""Made-up exam papers in many layouts, with the truth about each question."""

import io
import random
from dataclasses import dataclass, field

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN = 595, 842, 60
SUBJECTS = ("Anatomy", "Physiology", "Pharmacology")
# An explanation's picture is in this colour and holds this word, so a leak of either can be found.
SECRET_COLOUR, SECRET_WORD = (255, 0, 255), "Because"
_OPENINGS = (
    "A 45-year-old man has {} and {} for 3 days.",
    "A woman aged 62 reports {}, then {}, and takes 2.5 mg of a new drug each day.",
    "A child is brought in with {} but no {}.",
    "Solution A is given for {} with {}.",
)
_ASKS = ("What is the next step?", "Which is the cause?", "Select the correct answer:")
_SIGNS = ("fever", "cough", "chest pain", "a rash", "weight loss", "double vision", "jaundice")
_OPTIONS = (
    *("Aspirin", "Heparin", "Vitamin D", "E. coli", "C. difficile", "Renal biopsy", "Observation"),
    *("Hepatitis B", "Insulin", "Low sodium", "120 mmHg", "Type 2 diabetes", "Surgery", "Rest"),
)
_LONG = "Stop the drug, repeat the test after two weeks and refer to a clinic if it is still raised"


@dataclass
class Layout:
    question: str = "{n}."
    option: str = "({a})"
    """With `{a}`, `{A}`, `{n}` or `{i}` for its place."""
    answer: str = "Ans. {a}"
    """Printed under each question, with `{text}` for the option's text; empty for none."""
    key_list: str = ""
    """`lines`, `bare`, `grid`, `rows` or `explained`."""
    per_line: int = 1
    own_lines: bool = False
    """Each label stands on a line above its text."""
    columns: int = 1
    indent: int = 0
    subject: str = ""
    """`heading`, `above` or `below` the question's label."""
    statements: str = ""
    explanations: bool = False
    answer_beside: bool = False
    furniture: bool = False
    watermark: bool = False
    figures: bool = True
    restart: int = 0
    skip: tuple = ()
    cover: bool = False
    mark: str = ""
    font: str = "Helvetica"
    size: int = 11
    n_options: int = 4
    spacing: int = 8


@dataclass
class Truth:
    number: str
    stem: str
    options: dict
    key: str
    subject: str
    has_figure: bool
    statements: list = field(default_factory=list)


def _fill(template, place, text=""):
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
        if self.layout.watermark:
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


def _invent(layout, count, rng):
    numbers = [n for n in range(1, count + len(layout.skip) + 1) if n not in layout.skip]
    for index, number in enumerate(numbers):
        section, place = divmod(number - 1, layout.restart or 10_000)
        opening = rng.choice(_OPENINGS).format(*rng.sample(_SIGNS, 2))
        texts = rng.sample(_OPTIONS, layout.n_options)
        if layout.per_line == 1 and not layout.answer_beside and rng.random() < 0.25:
            texts[rng.randrange(len(texts))] = _LONG
        has_statements = layout.statements and rng.random() < 0.4
        yield Truth(
            f"{section + 1}.{place + 1}" if layout.restart else str(number),
            f"{opening} {rng.choice(_ASKS)}",
            dict(zip("ABCDE", texts, strict=False)),
            rng.choice("ABCDE"[: layout.n_options]),
            SUBJECTS[index // (layout.restart or 4) % 3] if layout.subject else "",
            layout.figures and rng.random() < 0.25,
            [f"It causes {s}" for s in rng.sample(_SIGNS, rng.randint(2, 4))]
            * bool(has_statements),
        )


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
        page.write(f"{_fill(layout.statements, place)} {statement}", layout.indent)
    if truth.has_figure:
        page.figure(picture(index + 1) if index % 2 else None)
    for place, text in enumerate(truth.options.values()):
        label, mark = _fill(layout.option, place), layout.mark if place == key else ""
        if layout.per_line == 1:
            page.labelled(label, text, layout.indent, mark)
            continue
        if place % layout.per_line == 0:
            page.advance(page.leading)
        across = place % layout.per_line * (page.width - layout.indent) / layout.per_line
        page.draw(f"{label} {text}", layout.indent + across, mark)
    answer = _fill(layout.answer, key, truth.options[truth.key])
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
    entries = [(t.number.rpartition(".")[2], _fill(name, "ABCDE".index(t.key))) for t in truths]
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
    truths = list(_invent(layout, count, random.Random(seed)))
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


def scan(path, degrees=0.0, pages=None, dpi=200):
    """Replace the pages, or those listed, by blurred and noisy pictures of them."""
    source, result = pdfium.PdfDocument(path.read_bytes()), pdfium.PdfDocument.new()
    for number, page in enumerate(source):
        if pages is not None and number not in pages:
            result.import_pages(source, [number])
            continue
        image = page.render(dpi / 72).to_pil().convert("RGB")
        image = image.rotate(
            degrees, Image.Resampling.BICUBIC, degrees % 90 == 0, fillcolor="white"
        )
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.5))) * 0.92
        pixels += np.random.default_rng(number).normal(8, 3, (*pixels.shape[:2], 1))
        buffer = io.BytesIO()
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(buffer, "PDF", resolution=dpi)
        result.import_pages(pdfium.PdfDocument(buffer.getvalue()))
    result.save(path)


def random_layout(rng):
    """Any mixture of the conventions that papers follow."""
    columns, inline = rng.choice((1, 1, 2)), rng.random() < 0.6
    option = rng.choice(
        (
            "{a}.",
            "{A}.",
            "({a})",
            "{a})",
            "({A})",
            "{n}.",
            "({n})",
            "{n})",
            "O{n}:",
            "Option {A}:",
            "[{A}]",
            "({i})",
        )
    )
    name = "{n}" if "{n}" in option else "{i}" if "{i}" in option else rng.choice(("{a}", "{A}"))
    answers = ("Ans. @", "Answer: (@)", "Ans: @", "Correct Answer - @", "Correct option: @")
    per_line = rng.choice((1, 1, 1, 2, 4)) if columns == 1 and "Option" not in option else 1
    own_lines = per_line == 1 and rng.random() < 0.15
    beside = inline and per_line == 1 and columns == 1 and rng.random() < 0.15
    answers += () if beside else ("Answer: @) {text}", "Ans: {text}", "Key: @")
    restart = rng.choice((0, 0, 0, 6))
    return Layout(
        question=rng.choice(
            (
                "{n}.",
                "{n}.",
                "{n})",
                "Q{n}",
                "Q{n}.",
                "Q.{n}",
                "Ques {n}.",
                "Question No: {n}",
                "Question {n}:",
            )
        ),
        option=option,
        answer=rng.choice(answers).replace("@", name) if inline else "",
        key_list="" if inline else rng.choice(("lines", "grid", "rows", "explained", "bare")),
        per_line=per_line,
        own_lines=own_lines,
        columns=columns,
        indent=rng.choice((0, 16)),
        subject=rng.choice(("", "", "heading", "above", "below")),
        statements=rng.choice(("", "", "{n}.", "{i}.")),
        explanations=rng.random() < 0.4,
        answer_beside=beside,
        furniture=rng.random() < 0.6,
        watermark=rng.random() < 0.2,
        restart=restart,
        skip=() if restart else rng.choice(((), (), (5,), (7, 8))),
        cover=rng.random() < 0.3,
        font=rng.choice(("Helvetica", "Times-Roman")),
        size=rng.choice((9, 10, 11)),
        n_options=rng.choice((4, 4, 4, 5)),
        spacing=rng.choice((0, 8, 14)),
    )


def mistakes(paper, truths, exact=True):
    """How a cut paper differs from the truth. OCR's text need not be `exact`."""
    found = {question.number: question for question in paper.questions}
    wrong = [f"extra question {number}" for number in found.keys() - {t.number for t in truths}]
    for truth in truths:
        if not (cut := found.get(truth.number)):
            wrong.append(f"{truth.number} is missing")
            continue
        text = " ".join(cut.text.split())
        pixels = np.asarray(Image.open(cut.image.path))
        is_whole = all(statement in text for statement in truth.statements)
        checks = {
            "key": cut.key == truth.key,
            "options": cut.options == truth.options
            if exact
            else cut.options.keys() == truth.options.keys(),
            "stem": not exact
            or (
                text.startswith(truth.stem) and is_whole if truth.statements else text == truth.stem
            ),
            "subject": cut.subject.title() == truth.subject,
            "figure": cut.has_figure == truth.has_figure,
            "leak": SECRET_WORD not in f"{text}{cut.options}"
            and (np.abs(pixels - np.array(SECRET_COLOUR)).max(axis=2) > 40).all(),
        }
        wrong += [f"{truth.number} {name}: {cut[1:5]}" for name, ok in checks.items() if not ok]
    return wrong

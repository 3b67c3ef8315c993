"""The conventions that papers follow, and made-up questions to set in them."""

from dataclasses import dataclass, field

SUBJECTS = ("Anatomy", "Physiology", "Pharmacology")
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
    watermark: bool | str = False
    """Of text, or `picture`."""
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


def invent(layout, count, rng):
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

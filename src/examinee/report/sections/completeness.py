"""What was asked, what came back and what is missing."""

from collections.abc import Iterator

from examinee.report.figures import Figure
from examinee.report.figures.plots.bars import StackedBars
from examinee.report.figures.plots.heat import Cell, HeatMap
from examinee.report.figures.plots.scales import Measure
from examinee.report.numbers import count, percent
from examinee.report.palette import ACCENT, FAINT, INK, WARNING, Look
from examinee.report.sections.topic import Topic
from examinee.report.tables import Tables
from examinee.report.words import agree, counted, listed, opening, out_of, year_noun

_LOSSES = {
    "n_unreadable": Look("unreadable", WARNING, "square"),
    "n_refused": Look("refused", ACCENT, "square"),
    "n_truncated": Look("cut off", FAINT, "square"),
    "n_failed": Look("failed", INK, "square"),
}


def unanswered(tables: Tables) -> str:
    (study,) = tables.rows("study")
    if not (n := study.n_scored - study.n_answered):
        return ""
    said = (
        f"{opening(count(n))} of {counted(study.n_scored, 'scored response')} "
        f"({percent(study.no_answer_share)}) chose no option and "
        f"{agree(n, 'was', 'were')} marked wrong"
    )
    rows = [row for row in tables.rows("statuses") if row.no_answer_share]
    if study.n_models == 1:
        return f"{said}."
    if len(rows) == 1:
        return f"{said}, {agree(n, '', 'all ')}from {rows[0].model}."
    worst = max(rows, key=lambda row: row.no_answer_share)
    return f"{said}, up to {percent(worst.no_answer_share)} for {worst.model}."


def missing(tables: Tables) -> str:
    (study,) = tables.rows("study")
    rows, parts = tables.best_first("completeness"), []
    if n := study.n_missing_unplanned:
        models = dict.fromkeys(row.model for row in rows if row.n_missing_unplanned)
        parts.append(
            f"{opening(counted(n, 'response'))} from {listed(models, 3)} "
            f"{agree(n, 'is', 'are')} absent or could not be scored."
        )
    if skipped := [f"{row.model} in {row.year}" for row in rows if row.state == "skipped"]:
        parts.append(f"Left out by design: {listed(skipped, 3)}.")
    return " ".join([*parts, "Nothing was imputed."]) if parts else ""


def left_out(tables: Tables) -> str:
    n = len(tables["left_out"])
    return f"{opening(counted(n, 'question'))} {agree(n, 'was', 'were')} left out." if n else ""


def poor_ocr(tables: Tables) -> str:
    n = len(tables.rows("ocr", flagged=True))
    if not (n and tables.rows("models", input="ocr")):
        return ""
    return (
        f"The OCR text of {out_of(n, len(tables['ocr']), 'image')} was empty, short of options or "
        "without a figure that the question needs."
    )


def mixed_serving(tables: Tables) -> str:
    models = dict.fromkeys(row.model for row in tables.rows("serving", mixed=True))
    if not models:
        return ""
    return f"More than one version or host answered for {listed(models, 3)}."


def findings(tables: Tables) -> Iterator[str]:
    (study,) = tables.rows("study")
    yield f"The study had {counted(study.n_scored, 'scored response')}."
    yield unanswered(tables) or "Every scored response chose an option."
    yield missing(tables) or "No response was missing."
    if study.n_reviewed:
        yield f"A person decided {counted(study.n_reviewed, 'reply', 'replies')}."
    yield from filter(None, (left_out(tables), poor_ocr(tables), mixed_serving(tables)))


def figures(tables: Tables) -> Iterator[Figure]:
    noun, measure = year_noun(tables), Measure("Responses missing", include=(0, 1))
    cells = {
        (row.model, row.year): Cell(
            1 - (row.share_scored or 0),
            f"{row.model}, {row.year}: {count(row.n_responses)} of {count(row.n_expected)} scored",
            greyed=row.state == "skipped",
        )
        for row in tables.rows("completeness")
    }
    yield Figure(
        "completeness",
        f"Missing responses, by model and {noun}",
        f"Per cent of the expected responses that are absent or could not be scored, so 0 is "
        f"complete. Grey is a {noun} left out by design.",
        HeatMap(tables.models, tables.years, cells, measure).upright(),
    )
    losses = {
        model: {look: getattr(row, column) for column, look in _LOSSES.items()}
        for model, row in tables.by_model("statuses").items()
    }
    if losses := {model: parts for model, parts in losses.items() if any(parts.values())}:
        yield Figure(
            "unanswered",
            "Responses that chose no option",
            "Only models with any are shown. Unreadable replies and refusals count as wrong; a "
            "failed call is not scored.",
            StackedBars(losses, "Responses"),
        )


TOPIC = Topic(
    "completeness",
    "Completeness",
    ("records", "serving"),
    findings,
    figures,
    {"statuses": "model n_scored n_answered n_unreadable n_refused n_truncated n_failed"},
    borrowed=("left_out", "ocr"),
)

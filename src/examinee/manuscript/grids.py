"""The tables that the pack adds to the paper's three."""

from examinee.manuscript.blocks import Open
from examinee.manuscript.facts import Facts, grouped, settings_of
from examinee.report.grid import Grid, Heading
from examinee.report.numbers import count, interval, percent
from examinee.report.tables import Row

UNKNOWN = Open("to add")
_INPUTS = {"text": "Text", "image": "Image", "ocr": "OCR text"}


def models(facts: Facts) -> Grid:
    titles = ("Model", "Family", "Identifier", "Version served", "Input", "Cut-off", "Queried")
    rows = [
        [
            row.model,
            row.family,
            row.id or UNKNOWN,
            _served(facts, row) or UNKNOWN,
            _INPUTS.get(row.input, UNKNOWN),
            # Cut-offs are published as a month, which the config stores as its first day.
            row.knowledge_cutoff.removesuffix("-01") or UNKNOWN,
            " to ".join(dict.fromkeys([row.first_query, row.last_query])) or UNKNOWN,
        ]
        for row in facts.models
    ]
    note = (
        "The version served is the name that the server returned, with its host where one was "
        "given. The cut-off is the end of the training data. Dates are in UTC."
    )
    return Grid("models", "The models", [Heading(t, numeric=False) for t in titles], rows, note)


def _served(facts: Facts, row: Row) -> str:
    versions, hosts = (", ".join(facts.served(row, name)) for name in ("served_model", "host"))
    return f"{versions} ({hosts})" if versions and hosts else versions


def settings(facts: Facts) -> Grid:
    def described(row: Row) -> str:
        lines = [f"{name}: {' or '.join(values)}" for name, values in settings_of(row).items()]
        lines += [f"Not accepted: {names}" for names in facts.served(row, "ignored_settings")]
        if not lines and row in facts.imported:
            return UNKNOWN
        return "\n".join(lines) or "None: the server's defaults applied"

    rows = [
        [", ".join(row.model for row in alike), text]
        for text, alike in grouped(facts.models, described).items()
    ]
    headings = [Heading("Models", numeric=False), Heading("Settings", numeric=False)]
    return Grid("models", "Settings recorded with the requests", headings, rows)


def accuracy(facts: Facts) -> Grid:
    repeated = facts.totals.n_runs > 1
    titles = ["Questions", "Responses", "Accuracy", "95% CI"]
    titles += ["Majority accuracy", "Same option in every run"] * repeated
    rows = [
        [
            model,
            count(row.n_questions),
            count(row.n_responses),
            percent(row.accuracy),
            interval(row.ci_low, row.ci_high, percent),
            *[percent(row.majority_accuracy), percent(row.p_all_same)] * repeated,
        ]
        for model, row in facts.tables.by_model("accuracy").items()
    ]
    headings = [Heading("Model", numeric=False), *map(Heading, titles)]
    return Grid("accuracy", "Accuracy", headings, rows, "Intervals take the question as the unit.")

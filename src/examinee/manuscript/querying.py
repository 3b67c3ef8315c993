"""Methods: the models, and how they were asked. The draft and the checklist share these."""

from collections.abc import Iterator
from itertools import chain

from examinee.ask.prompt import IN_THE_IMAGE, fill
from examinee.manuscript.blocks import Block, Paragraph, Verbatim, ask, given
from examinee.manuscript.exam import span
from examinee.manuscript.facts import Facts, grouped, period, settings_of
from examinee.manuscript.references import References
from examinee.report.numbers import count
from examinee.report.tables import Row
from examinee.report.words import agree, counted, listed, year_noun

_SLOT = "{question}"
_ROUTES = {"text": "typed text", "image": "an image", "ocr": "OCR text"}


def was(rows: list[Row]) -> str:
    return agree(len(rows), "was", "were")


def identity(facts: Facts, table: str) -> Iterator[str]:
    """`table` is the label of the table of models."""
    if len(facts.models) == 1:
        yield f"We evaluated one language model, {facts.models[0].model} ({table})."
    elif any(row.arm_of for row in facts.models):
        n = len({row.arm_of or row.model for row in facts.models})
        yield (
            f"We evaluated {counted(n, 'language model')} in {len(facts.models)} configurations "
            f"({table}), each of which is called a model below."
        )
    else:
        yield f"We evaluated {counted(len(facts.models), 'language model')} ({table})."
    for access, rows in grouped(facts.asked, facts.access).items():
        # The dates of a model with imported runs may be those of the import.
        dated = [row for row in rows if row not in facts.imported]
        when = f" {period(rows)} (UTC)" if dated == rows and period(rows) else ""
        yield f"{facts.the(rows)} {was(rows)} queried through {access}{when}."
    if rows := facts.imported:
        some = "Some responses" if any(row in facts.asked for row in rows) else "Responses"
        when = f", dated {period(rows)}" if all(row.first_query for row in rows) else ""
        yield f"{some} of {facts.who(rows)} were imported from existing records{when}."
        yield given(
            facts.study.manuscript.imported_responses,
            "say who collected the imported responses, when, and through what interface "
            "(manuscript.imported_responses).",
        )
    skips = grouped(facts.tables.rows("completeness", state="skipped"), lambda row: row.model)
    for model, cells in skips.items():
        years = listed((cell.year for cell in cells), joint="or")
        yield f"By design, {model} did not sit the {year_noun(facts.tables)} {years}."


def stochasticity(facts: Facts) -> Iterator[str]:
    totals = facts.totals
    if totals.n_runs == 1:
        yield "There was one run of each question, so stability between runs was not measured."
    else:
        runs = span(totals.fewest_runs, totals.n_runs)
        yield (
            f"{agree(len(facts.models), 'The', 'Each')} model answered the questions in {runs} "
            "runs. No run was preferred: accuracy is the mean over all of them."
        )
    for told, rows in grouped(facts.models, lambda row: _temperature(facts, row)).items():
        if told:
            yield f"For {facts.who(rows)}, {told}."
        else:
            yield ask(f"give the temperature and other settings of {facts.who(rows)}, if known.")
    yield from _limits(facts)
    if facts.asked and not any(_setting(row, "seed") for row in facts.asked):
        yield "Our requests set no random seed."


def _limits(facts: Facts) -> Iterator[str]:
    entries = facts.study.models
    for cap, rows in grouped(facts.asked, lambda row: entries[row.model].max_tokens).items():
        if cap:
            yield f"Replies from {facts.who(rows)} were capped at {counted(cap, 'token')}."
    efforts = grouped(facts.asked, lambda row: entries[row.model].reasoning_effort)
    for effort, rows in efforts.items():
        if effort:
            yield f"The reasoning effort requested of {facts.who(rows)} was “{effort}”."


def _setting(row: Row, name: str) -> list[str]:
    """Its values, wherever in the request it stood."""
    found = (values for path, values in settings_of(row).items() if path.split(".")[-1] == name)
    return list(dict.fromkeys(chain.from_iterable(found)))


def _temperature(facts: Facts, row: Row) -> str:
    """Empty if it is not known."""
    values = _setting(row, "temperature")
    if row in facts.asked and row in facts.imported:
        return ""
    if not values:
        return "no temperature was set, so the server's default applied" * (row in facts.asked)
    told = listed(values, joint="or")
    if "temperature" in ", ".join(facts.served(row, "ignored_settings")).split(", "):
        return f"a temperature of {told} was requested, which the model does not accept"
    return f"the temperature was {told}"


def prompts(facts: Facts) -> Iterator[Block]:
    by_prompt = grouped(facts.asked, lambda row: facts.study.prompt_of(row.model))
    several = sorted(set(facts.questions["n_select"]) - {1})
    for template, rows in by_prompt.items():
        opening = f"{facts.the(rows)} {was(rows)} sent this prompt"
        yield Paragraph([f"{opening}, with the question in place of {_SLOT}:"], "Lead-in")
        yield Verbatim(fill(template, _SLOT, 1))
        if several:
            others = " (other numbers were worded likewise)" * (len(several) > 1)
            words = f"Where {several[0]} options had to be chosen, it read{others}:"
            yield Paragraph([words], "Lead-in")
            yield Verbatim(fill(template, _SLOT, several[0]))
    if facts.imported:
        yield Paragraph([ask("give the exact prompt behind the imported responses.")])


def application(facts: Facts, references: References) -> Iterator[str]:
    if facts.asked:
        yield (
            "We sent each question, in each run, as a request of its own: one user message, with "
            "no system message, no earlier turns and no access to the key."
        )
    for route, rows in grouped(facts.models, lambda row: row.input).items():
        if route in _ROUTES:
            yield f"{facts.the(rows)} received each question as {_ROUTES[route]}."
        else:
            yield ask(f"say whether {facts.who(rows)} received text, images or OCR text.")
    yield from _images(facts, references)
    shuffled = set(facts.kinds_of_response.query("shuffled")["origin"])
    if "asked" in shuffled:
        yield (
            "The options were put in a different order in each run, the same for all models, "
            "except those whose meaning depends on their place, such as “none of the above”. "
            "Answers were mapped back to the original letters."
        )
    elif facts.asked:
        yield "We kept the options in their original order."
    if "imported" in shuffled:
        yield "Imported records with shuffled options were mapped back to the original letters."
    if facts.imported:
        yield ask(
            "for the imported responses, say whether each question had a fresh session, and "
            "whether there was a system message."
        )


def _images(facts: Facts, references: References) -> Iterator[str]:
    routes, pictured = {row.input for row in facts.asked}, facts.questions["image_digest"] != ""
    if not pictured.any():
        return
    if "image" in routes:
        yield f"Where an attached image held the whole question, {_SLOT} read “{IN_THE_IMAGE}”"
    if "ocr" in routes:
        yield f"Optical character recognition (OCR) was by {_engine(facts, references)}."
        if n := len(facts.tables.rows("ocr", corrected=True)):
            yield f"A person corrected the text of {counted(n, 'image')}."
    if "text" in routes:
        yield "Typed text was sent without the question's image."
    if routes - {"text"} and (n := int((~pictured).sum())):
        yield f"Questions with no image ({count(n)}) were sent as typed text."


def _engine(facts: Facts, references: References) -> str:
    if facts.study.ocr.engine == "mistral":
        return f"Mistral OCR ({facts.study.ocr.model})"
    return f"Tesseract {facts.versions['tesseract']} {references.cite('tesseract')}"


def prompt_testing(facts: Facts) -> str:
    return given(
        facts.study.manuscript.prompt_testing,
        "say how the prompt was chosen, and whether it was tested or tuned on any of these "
        "questions (manuscript.prompt_testing).",
    )


def independence(facts: Facts) -> str:
    return given(
        facts.study.manuscript.test_data_independence,
        "say whether the questions were public, with any web address, and so could have been in "
        "the models' training data (manuscript.test_data_independence).",
    )

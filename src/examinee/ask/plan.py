"""The `plan` target: what a run would ask and cost, found without spending anything."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from examinee.ask.budget import Ledger, cap_usd, dollars
from examinee.ask.checks import check_model
from examinee.ask.endpoint import Endpoint
from examinee.ask.holdings import Holdings
from examinee.ask.sitting import Row, Sitting
from examinee.ask.transport import Transport
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.job import note
from examinee.ocr import mistral
from examinee.ocr.job import preview
from examinee.ocr.routes import pays_for_ocr


class Line(NamedTuple):
    name: str
    to_make: int = 0
    held: int = 0
    cost_usd: float | None = None
    note: str = ""
    problem: str = ""


def run(study: Study) -> None:
    if not study.asked_models:
        note("No model will be asked. To ask one, add it to 'models' in the config.")
    transcripts, unread = preview(study) if pays_for_ocr(study) else (None, 0)
    with ThreadPoolExecutor() as pool:
        lines = list(
            pool.map(lambda name: _plan_model(study, name, transcripts), study.asked_models)
        )
    if unread:
        lines.insert(0, _plan_ocr(study, unread))
    print(_table(lines), _totals(study, lines), sep="\n\n", flush=True)
    if problems := [f"{line.name}: {line.problem}" for line in lines if line.problem]:
        raise StudyError(*problems)


def _plan_ocr(study: Study, unread: int) -> Line:
    line = Line(mistral.NAME, to_make=unread, held=len(mistral.held_texts(study)))
    try:
        Endpoint.of(study, "mistral").api_key()
        return line._replace(cost_usd=unread * mistral.page_price(study))
    except StudyError as error:
        return line._replace(problem=str(error))


def _plan_model(study: Study, name: str, transcripts: list[Row] | None) -> Line:
    line = Line(name)
    try:
        sitting = Sitting(study, name, transcripts)
        calls = [call for call, _ in Holdings(sitting).missing()]
        line = line._replace(to_make=len(calls), held=sitting.size - len(calls))
        if not calls:
            return line._replace(cost_usd=0, note="complete")
        endpoint = sitting.endpoint
        transport = None if endpoint.command else Transport(endpoint, endpoint.base_url)
        listing = check_model(sitting, transport)
    except StudyError as error:
        return line._replace(problem=str(error))
    each = listing.estimate(calls, sitting.model.max_tokens)
    if each is None and not endpoint.is_paid:
        each = 0
    notes = ["checked" if listing.was_checked else "no model list to check against"]
    notes += [f"ignores {setting}" for setting in listing.ignored_settings]
    return line._replace(
        cost_usd=None if each is None else each * len(calls), note="; ".join(notes)
    )


def _table(lines: list[Line]) -> str:
    width = max(len(name) for name in ["Model", *(line.name for line in lines)])
    rows = [("Model", "Calls to make", "Already held", "Estimated cost", "")]
    for line in lines:
        cost = "unknown" if line.cost_usd is None else dollars(line.cost_usd)
        remark = "cannot run: see below" if line.problem else line.note
        rows.append((line.name, str(line.to_make), str(line.held), cost, remark))
    return "\n" + "\n".join(
        f"{name:<{width}}  {make:>13}  {held:>12}  {cost:>14}  {remark}".rstrip()
        for name, make, held, cost, remark in rows
    )


def _totals(study: Study, lines: list[Line]) -> str:
    estimate = sum(line.cost_usd or 0 for line in lines)
    spent, cap = Ledger().spent(), cap_usd(study)
    sentences = [
        f"In all: {sum(line.to_make for line in lines)} calls to make, for about "
        f"{dollars(estimate)}. Spent so far: {dollars(spent)} of a {dollars(cap)} cap."
    ]
    if estimate and spent + estimate > cap:
        sentences.append("The cap would stop this run early. Raise budget_usd to finish it.")
    if estimate:
        sentences.append("Estimates are rough for models that reason, but the cap holds.")
    return "\n".join(sentences) + "\n"

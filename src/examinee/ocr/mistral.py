"""Mistral OCR: a paid engine, so its calls are journalled and budgeted like a model's."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from examinee.ask.budget import Budget
from examinee.ask.caller import Caller, too_many_failures
from examinee.ask.endpoint import Endpoint
from examinee.ask.faults import PassingFault, error_in, interpret
from examinee.ask.journal import Journal
from examinee.ask.reply import amount
from examinee.ask.request import data_url
from examinee.ask.transport import Exchange, Transport, dig
from examinee.config.study import Study
from examinee.errors import StudyError

NAME = "Mistral OCR"
_JOURNAL = "mistral-ocr"
_USD_PER_1000_PAGES = {"mistral-ocr-2512": 2, "mistral-ocr-4-1": 4, "mistral-ocr-latest": 4}


def read_images(study: Study, images: Mapping[str, Path]) -> dict[str, str]:
    """Each image's markdown, by digest. Only images that the journal lacks are paid for."""
    with Journal(_JOURNAL) as journal:
        held = held_texts(study)
        if unread := {digest: path for digest, path in images.items() if digest not in held}:
            try:
                _pay_for(study, journal, unread)
            except StudyError as error:
                raise StudyError(f"{NAME}: {error}") from None
            held = held_texts(study)
    return {digest: held[digest] for digest in images}


def held_texts(study: Study) -> dict[str, str]:
    wanted = (Endpoint.of(study, "mistral").identity, study.ocr.model)
    return {
        record["image"]: _markdown(record["response"])
        for record in Journal(_JOURNAL).records()
        if (record["endpoint"], record["model"]) == wanted
    }


def page_price(study: Study) -> float:
    given = study.ocr.price_per_1000_pages
    price = _USD_PER_1000_PAGES.get(study.ocr.model) if given is None else given
    if price is None:
        raise StudyError(
            f"the price of {study.ocr.model} is unknown, so set ocr.price_per_1000_pages."
        )
    return price / 1000


def _pay_for(study: Study, journal: Journal, images: Mapping[str, Path]) -> None:
    endpoint, price = Endpoint.of(study, "mistral"), page_price(study)
    budget = Budget(study, endpoint, journal, price)
    caller: Caller[str] = Caller(NAME, Transport(endpoint, endpoint.base_url), journal, budget)

    def keep(digest: str, exchange: Exchange) -> None:
        if (error := error_in(exchange)) is not None:
            raise interpret(exchange, error, endpoint)
        if not isinstance(exchange.body.get("pages"), list):
            raise PassingFault("the server sent no reply")
        cost = price * (amount(dig(exchange.body, "usage_info", "pages_processed")) or 1)
        journal.append(
            {
                "cost_usd": cost,
                "image": digest,
                "time": datetime.now(UTC).isoformat(timespec="seconds"),
                "endpoint": endpoint.identity,
                "model": study.ocr.model,
                "response": exchange.body,
            }
        )
        budget.record(cost)

    def read(digest: str) -> None:
        document = {"type": "image_url", "image_url": data_url(images[digest])}
        body = {"model": study.ocr.model, "document": document}
        caller.call("/ocr", body, lambda exchange: keep(digest, exchange))

    if faults := caller.complete(images, read):
        raise too_many_failures(len(faults), next(iter(faults.values())))


def _markdown(response: dict[str, Any]) -> str:
    return "\n\n".join(str(dig(page, "markdown") or "") for page in response["pages"])

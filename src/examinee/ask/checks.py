"""What can be checked for free before the first paid call: key, model id, inputs and price."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_random_exponential

from examinee.ask.caller import unreachable
from examinee.ask.faults import error_in, interpret
from examinee.ask.pricing import Tariff
from examinee.ask.reply import amount
from examinee.ask.sitting import Call, Sitting
from examinee.ask.transport import Exchange, NoExchange, Transport, dig
from examinee.errors import StudyError, suggest

# Fields that steer OpenRouter itself, and so are in no model's list of parameters.
_ROUTING_FIELDS = {"provider", "plugins", "transforms", "user", "usage", "metadata", "service_tier"}


@dataclass(frozen=True)
class Listing:
    """What is known of a model before it is asked."""

    was_checked: bool = False
    tariff: Tariff | None = None
    ignored_settings: tuple[str, ...] = ()
    most_tokens: int | None = None
    reasons: bool = False

    def estimate(self, calls: Sequence[Call], max_tokens: int | None) -> float | None:
        """The likely cost of one of these calls."""
        return self.tariff.estimate(calls, self.reasons, max_tokens) if self.tariff else None


def check_model(sitting: Sitting, transport: Transport | None) -> Listing:
    """A server with no model list, or one that Examinee starts, is not checked."""
    endpoint, model = sitting.endpoint, sitting.model
    entry = None
    if transport and not endpoint.command:
        if endpoint.is_openrouter:
            _check_credit(transport)
        entry = _find(sitting.model_id, _fetch(transport, "/models"))
    _check_abilities(sitting, entry)
    tariff = Tariff.of(model.price, dig(entry, "pricing"))
    # OpenRouter reports the cost of each call, so the cap holds there without a price.
    if not tariff and not endpoint.is_on_this_machine and not endpoint.is_openrouter:
        raise needs_price()
    supported = _names(dig(entry, "supported_parameters"))
    ignored = sitting.settings.keys() - _ROUTING_FIELDS - set(supported) if supported else ()
    most_tokens = amount(dig(entry, "top_provider", "max_completion_tokens"))
    reasons = "reasoning" in supported or bool(dig(entry, "reasoning") or model.reasoning_effort)
    return Listing(
        was_checked=entry is not None,
        tariff=tariff,
        ignored_settings=tuple(sorted(ignored)),
        most_tokens=int(most_tokens) if most_tokens else None,
        reasons=reasons and model.reasoning_effort != "none",
    )


def needs_price() -> StudyError:
    return StudyError(
        "its price is unknown and the budget cannot be kept, so add 'price: {input: X, output: Y}' "
        "in US dollars per million tokens (0 if it is free)."
    )


def _check_credit(transport: Transport) -> None:
    left = dig(_fetch(transport, "/key"), "limit_remaining")
    if isinstance(left, int | float) and left <= 0:
        raise StudyError("the key's own credit limit is spent, so raise it at OpenRouter.")


def _fetch(transport: Transport, path: str) -> Any:
    try:
        exchange = _get(transport, path)
    except NoExchange as error:
        if error.reached_server:
            return None
        raise unreachable(str(error)) from None
    if exchange.status == 401:
        raise interpret(exchange, error_in(exchange) or {}, transport.endpoint)
    return exchange.body.get("data") if exchange.status == 200 else None


@retry(
    retry=retry_if_exception_type(NoExchange),
    stop=stop_after_delay(5),
    wait=wait_random_exponential(0.25, max=2),
    reraise=True,
)
def _get(transport: Transport, path: str) -> Exchange:
    return transport.get(path)


def _find(model_id: str, entries: Any) -> Any:
    if not isinstance(entries, list):
        return None
    listed = {entry["id"]: entry for entry in entries if isinstance(dig(entry, "id"), str)}
    aliases = {
        alias: entry
        for entry in listed.values()
        for alias in _names([entry.get("canonical_slug"), *_names(entry.get("aliases"))])
    }
    # Ollama lists `name:latest`, Google `models/name`, and OpenRouter no routing suffix.
    base, _, suffix = model_id.rpartition(":")
    routed = [base] if suffix in ("nitro", "floor", "exacto", "online") else []
    for spelling in (model_id, f"{model_id}:latest", f"models/{model_id}", *routed):
        if entry := listed.get(spelling) or aliases.get(spelling):
            return entry
    if listed:
        raise StudyError(
            f"the provider does not list '{model_id}', so it is retired or its 'id' is mistyped."
            + suggest(model_id, list(listed))
        )
    return None


def _check_abilities(sitting: Sitting, entry: Any) -> None:
    inputs = _names(dig(entry, "architecture", "input_modalities"))
    if sitting.model.route == "image" and inputs and "image" not in inputs:
        raise StudyError("this model does not take images, so set 'input: ocr' for it.")
    if sitting.model.reasoning_effort == "none" and dig(entry, "reasoning", "mandatory"):
        raise StudyError("this model always reasons, so remove 'reasoning_effort: none'.")


def _names(value: Any) -> list[str]:
    return [name for name in value if isinstance(name, str)] if isinstance(value, list) else []

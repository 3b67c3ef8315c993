"""What a journalled chat response says."""

import math
from typing import Any, NamedTuple

from examinee.ask.transport import dig


class Reply(NamedTuple):
    text: str
    reasoning: str
    outcome: str
    """`replied`, `refused` or `truncated`."""
    finish_reason: str
    served_model: str
    host: str
    prompt_tokens: int | None
    completion_tokens: int | None
    reasoning_tokens: int | None


def read_response(body: dict[str, Any]) -> Reply:
    """Accepts any JSON object, so that an odd response can never lose a paid call."""
    choice = _section(dig(body, "choices", 0))
    message, usage = _section(choice.get("message")), _section(body.get("usage"))
    text, finish_reason = _text(message.get("content")), _text(choice.get("finish_reason"))
    refusal = _text(message.get("refusal"))
    if refusal or finish_reason == "content_filter":
        outcome = "refused"
    else:
        outcome = "truncated" if finish_reason == "length" else "replied"
    return Reply(
        text=text or refusal,
        reasoning=_text(message.get("reasoning") or message.get("reasoning_content")),
        outcome=outcome,
        finish_reason=finish_reason,
        served_model=_text(body.get("model")),
        host=_text(body.get("provider")) or _selected_host(body),
        prompt_tokens=_count(usage.get("prompt_tokens")),
        completion_tokens=_count(usage.get("completion_tokens")),
        reasoning_tokens=_count(dig(usage, "completion_tokens_details", "reasoning_tokens")),
    )


def reported_cost(body: dict[str, Any]) -> float | None:
    cost = amount(dig(body, "usage", "cost"))
    if dig(body, "usage", "is_byok"):  # The user's own account at the host pays for the tokens.
        upstream = amount(dig(body, "usage", "cost_details", "upstream_inference_cost"))
        return (cost or 0) + (upstream or 0)
    return cost


def amount(value: Any) -> float | None:
    """A count or a price, which some servers give as text; a negative price means "varies"."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and 0 <= number < 1e12 else None


def _count(value: Any) -> int | None:
    number = None if value is None else amount(value)
    return None if number is None else int(number)


def _section(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = (part for part in content if dig(part, "type") in ("text", "output_text"))
        return "".join(_text(part.get("text")) for part in parts)
    if not isinstance(content, str):
        return ""
    # A reply cut inside an emoji leaves half a character, which Parquet cannot hold.
    return content if content.isascii() else content.encode(errors="replace").decode()


def _selected_host(body: dict[str, Any]) -> str:
    hosts = dig(body, "openrouter_metadata", "endpoints", "available")
    for host in hosts if isinstance(hosts, list) else []:
        if dig(host, "selected"):
            return _text(host.get("provider") or host.get("provider_name"))
    return ""

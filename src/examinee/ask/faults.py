"""What a provider's error means: try again, give up on this question, or stop this model."""

import json
import re
import time
from email.utils import parsedate_to_datetime
from typing import Any

from examinee.ask.endpoint import Endpoint
from examinee.ask.transport import Exchange, dig
from examinee.errors import StudyError

_ATTEMPTS = 12


class Fault(Exception):
    """A call that gave no reply, for a cause that may or may not concern other calls."""


class PassingFault(Fault):
    def __init__(self, message: str, wait_s: float = 0, attempts: int = _ATTEMPTS) -> None:
        super().__init__(message)
        self.wait_s, self.attempts = wait_s, attempts


class RateLimit(PassingFault):
    """The model is being asked too fast."""


class Unreachable(PassingFault):
    """No connection could be made."""


class QuestionFault(Fault):
    """Something about this question alone, which trying again will not mend."""


class Blocked(QuestionFault):
    """The provider's moderation kept the question from the model."""


_SPENT = r"insufficient_quota|insufficient.(credit|balance|funds)|credit balance|key limit exceeded"
_POLICY = r"moderation|flagged_input|content_policy|content_filter|\"refusal\""
_TEXT_ONLY = (
    r"support(s|ed)? (for )?(image|vision|multi-?modal)(?! (format|type|size))|mmproj"
    r"|(image|vision)\w*( inputs?)? (is |are )?(not|only) supported|not a multi-?modal"
)
_ABOUT_THE_QUESTION = (
    r"context.(length|size|window)|too.(long|large|small)|token_limit|invalid.(prompt|image)"
    r"|image_(not_found|download)|unsupported_image|image exceeds"
)
_RETIRED = (
    r"not a valid model|model_not_found|invalid.model|model.{0,80}(not exist|not found|deprecat)"
)
_BAD_SETTING = (
    r"unsupported_(value|parameter)|(unknown|unrecognized|unexpected) (\w+ )?(param|arg|field)"
)


def error_in(exchange: Exchange) -> dict[str, Any] | None:
    """The error that a response holds. One can sit inside an HTTP 200, even beside a part reply."""
    body = exchange.body
    error = body.get("error") or dig(body, "choices", 0, "error")
    if not error and dig(body, "choices", 0, "finish_reason") == "error":
        error = "the host failed in mid-reply"
    if not error and (exchange.status != 200 or body.get("object") == "error"):
        error = body or exchange.text.strip()
    elif not error:
        return None
    return error if isinstance(error, dict) else {"message": str(error)}


def interpret(exchange: Exchange, error: dict[str, Any], endpoint: Endpoint) -> Exception:
    """A `Fault`, or a `StudyError` where no further call to this model could succeed."""
    status = _status(exchange, error)
    words = json.dumps(error, default=str)
    said = f"HTTP {status}: {_message(error)}".removesuffix(": ")
    wait_s = _wait_s(exchange, error)

    def mentions(pattern: str) -> bool:
        return re.search(pattern, words, re.IGNORECASE) is not None

    def stop(cause: str, remedy: str) -> StudyError:
        return StudyError(f"{cause} ({said}), so {remedy}.")

    if status in (400, 403) and mentions(_POLICY):
        return Blocked(said)
    if status == 401 or (status == 400 and mentions(r"api.key")):
        # The server's words are left out, as they often quote part of the key.
        return StudyError(_bad_key(endpoint))
    if status == 402 and (wait_s or mentions("in_flight")):
        return RateLimit(said, wait_s)
    if status == 402 or mentions(_SPENT):
        return stop("the account's credit is spent", "add credit and run the same command")
    if status == 429 and mentions("per-day"):
        return stop("today's quota is used up", "run the same command tomorrow")
    if status == 429:
        return RateLimit(said, wait_s)
    if mentions(_TEXT_ONLY) and not mentions("unsupported_image_format"):
        return stop("this model does not take images", "set 'input: ocr' for it")
    if status < 500 and (status == 413 or mentions(_ABOUT_THE_QUESTION)):
        return QuestionFault(said)
    if status == 404 and mentions("data policy|allowed providers"):
        return stop("no host meets its routing rules", "change 'hosts' or 'allow_data_collection'")
    if status in (404, 410) or (status < 500 and mentions(_RETIRED)):
        return stop("the model is retired or unknown", "check its 'id' and the 'base_url'")
    if status == 403:
        return stop("the provider denied access", "check this key's rights and spending limit")
    if status < 400:
        return stop("the server redirects", "set 'base_url' to its final address")
    if status in (408, 409, 425) or status >= 500:
        # A server of our own that fails is not overloaded, and will fail the same way again.
        return PassingFault(said, wait_s, attempts=3 if endpoint.command else _ATTEMPTS)
    if mentions(_BAD_SETTING):
        return stop("the server rejects one of its settings", "remove that setting")
    return Fault(said)


def _bad_key(endpoint: Endpoint) -> str:
    if variable := endpoint.key_variable:
        return f"the API key was rejected, so correct {variable} in .env or in the environment."
    return f"the server wants an API key, so set providers.{endpoint.name}.api_key_env."


def _status(exchange: Exchange, error: dict[str, Any]) -> int:
    if exchange.status != 200:
        return exchange.status
    for code in (error.get("code"), error.get("http_status")):
        if re.fullmatch(r"[45]\d\d", str(code)):
            return int(str(code))
    return 502


def _message(error: dict[str, Any]) -> str:
    parts = (error.get("message") or error.get("detail"), dig(error, "metadata", "raw"))
    text = " ".join(str(part) for part in parts if part)
    return " ".join(re.sub(r"<[^<>]*>|[\x00-\x1f]", " ", text[:2000]).split())[:300].rstrip(".")


def _wait_s(exchange: Exchange, error: dict[str, Any]) -> float:
    after = exchange.headers.get("Retry-After") or dig(error, "availability", "retry_after")
    reset = exchange.headers.get("X-RateLimit-Reset") or dig(
        error, "metadata", "headers", "X-RateLimit-Reset"
    )
    if re.fullmatch(r"\d+(\.\d+)?", str(after)):
        return float(after)
    try:
        until = parsedate_to_datetime(after).timestamp() if after else float(reset) / 1000
    except (TypeError, ValueError):
        return 0
    return max(0, until - time.time())

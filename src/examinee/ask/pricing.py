"""What a call costs, where the provider does not say, and what it is likely to cost beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from examinee.ask.reply import Reply, amount
from examinee.ask.sitting import Call
from examinee.ask.transport import dig
from examinee.config.models import Price

_CHARACTERS_PER_TOKEN = 4
_IMAGE_TOKENS = 1200
_ANSWER_TOKENS, _REASONING_TOKENS = 50, 1500


@dataclass(frozen=True)
class Tariff:
    """US dollars."""

    prompt_token: float
    completion_token: float
    image: float = 0
    request: float = 0

    @classmethod
    def of(cls, configured: Price | None, listed: Any) -> "Tariff | None":
        if configured:
            return cls(configured.input / 1e6, configured.output / 1e6)
        prompt, completion, image, request = (
            amount(dig(listed, name)) for name in ("prompt", "completion", "image", "request")
        )
        if prompt is None or completion is None:
            return None
        return cls(prompt, completion, image or 0, request or 0)

    def charge(self, call: Call, reply: Reply) -> float:
        """A server that counts no tokens is charged by length, so that it cannot evade the cap."""
        written = len(reply.text + reply.reasoning) / _CHARACTERS_PER_TOKEN
        return self._total(call, reply.prompt_tokens, reply.completion_tokens or written)

    def estimate(self, calls: Sequence[Call], reasons: bool, max_tokens: int | None) -> float:
        tokens = _REASONING_TOKENS if reasons else _ANSWER_TOKENS
        tokens = min(tokens, max_tokens or tokens)
        return sum(self._total(call, None, tokens) for call in calls) / len(calls)

    def _total(self, call: Call, prompt_tokens: int | None, completion_tokens: float) -> float:
        guessed = len(call.prompt) / _CHARACTERS_PER_TOKEN + _IMAGE_TOKENS * bool(call.image)
        return (
            (prompt_tokens or guessed) * self.prompt_token
            + completion_tokens * self.completion_token
            + bool(call.image) * self.image
            + self.request
        )

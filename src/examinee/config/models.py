"""The models that sit the exam and the servers that host them."""

import json
import re
from datetime import date
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from examinee.config.base import Label, OneOrMany, Settings

# Fields that would change what is asked, or make runs depend on one another.
_RESERVED_FIELDS = {"model", "messages", "stream", "n", "seed", "models"}
# Settings are recorded with each reply and published. `eos_token` and `cache_key` are no secrets.
_SECRET_FIELD = re.compile(
    r""""((?:api|access|auth|bearer|hf|session|subscription)?[_-]?(?:key|token)
      | [\w-]*(?:api[_-]?key|access[_-]?(?:key|token)|secret|password|authorization)[\w-]*
    )":\s"[^"]""",
    re.IGNORECASE | re.VERBOSE,
)


def _web_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("write a full address, such as http://127.0.0.1:8000/v1.")
    if parts.username or parts.password or parts.query:
        raise ValueError("keep keys out of the address, and name them with api_key_env.")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


def _variable_name(name: str) -> str:
    # Long mixed-case strings are keys pasted by mistake, so the value is never echoed.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*|[A-Za-z_]\w{0,23}", name):
        raise ValueError(
            "give the name of a variable, such as LAB_KEY, and put the key itself in .env."
        )
    return name


def _start_of_period(value: object) -> object:
    """Cut-offs are usually published as a month."""
    return f"{value}-01" if re.fullmatch(r"\d{4}-\d\d", str(value)) else value


def _has_question(prompt: str) -> str:
    if unknown := set(re.findall(r"\{([a-z_]+)\}", prompt)) - {"question", "pick"}:
        raise ValueError(f"{{{min(unknown)}}} is no placeholder. Use {{question}} and {{pick}}.")
    return prompt


Route = Literal["text", "image", "ocr"]
WebAddress = Annotated[str, AfterValidator(_web_address)]
VariableName = Annotated[str, AfterValidator(_variable_name)]
Prompt = Annotated[str, Field(min_length=1, max_length=100_000), AfterValidator(_has_question)]


class Provider(Settings):
    """An OpenAI-compatible server. `openrouter`, `mistral` and `local` are built in."""

    base_url: WebAddress | None = None
    """The address that `/chat/completions` is added to."""
    api_key_env: VariableName | None = None
    """The variable, in the environment or in `.env`, that holds the API key."""
    concurrency: int | None = Field(default=None, ge=1, le=512)
    """Calls in flight for each model. Default: 8, or 1 for the built-in `local` server."""
    timeout_s: float = Field(default=900, gt=0, le=86_400)
    """The wall-clock deadline of one call, in seconds."""
    retry_s: float = Field(default=300, ge=0, le=86_400)
    """How long a call is retried after passing faults, in seconds."""
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    """The server's name for the token cap. Default: `max_tokens`, except at api.openai.com."""
    command: str | list[str] | None = None
    """Starts a server on this machine, with `{host}`, `{port}` and `{model}` filled in."""
    startup_s: float = Field(default=600, gt=0, le=86_400)
    """How long to wait for that server, in seconds."""
    gpus: int = Field(default=1, ge=0, le=64)
    """How many GPUs that server's job requests on a cluster."""


class Price(Settings):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    """The price of a million prompt tokens."""
    output: float = Field(ge=0)
    """The price of a million reply tokens, reasoning included."""


class Model(Settings):
    """One examinee. Without `provider`, it describes a model in an imported file."""

    provider: Label | None = None
    """`openrouter`, `local`, or a name under `providers`."""
    id: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """The provider's name for the model."""
    input: Route | None = None
    """What the model is shown: the typed text (the default), the image, or the image's OCR text."""
    family: Label | None = None
    """Groups models in charts and tables. Default: the leading letters of the name."""
    open_weights: bool | None = None
    """Whether the weights are public, for the comparison of open and proprietary models."""
    knowledge_cutoff: Annotated[date, BeforeValidator(_start_of_period)] | None = None
    """The end of the training data, as `2024-06` or `2024-06-30`, for the contamination check."""
    arm_of: Label | None = None
    """Entries with the same value are arms of one model. Default: the same provider and id."""
    skip_years: Annotated[list[Label], OneOrMany] = []
    """Years that this model does not sit. They stay missing and are never imputed."""
    prompt: Prompt | None = None
    """Replaces the study's prompt for this model."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """Default: the server's own, or 0.7 on the built-in `local` server."""
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = (
        None
    )
    """Default: the model's own."""
    max_tokens: int | None = Field(default=None, ge=1)
    """Caps each reply, reasoning included. By default none is set, and a server's own is raised."""
    hosts: Annotated[list[Label], OneOrMany] = []
    """OpenRouter only: the hosts that may serve the model, in order of preference."""
    allow_data_collection: bool = False
    """OpenRouter only: also use hosts that may keep or train on prompts."""
    extra_body: dict[str, JsonValue] = {}
    """More fields for each request, merged over ours."""
    price: Price | None = None
    """Needed for a paid server that neither lists prices nor reports costs."""

    @model_validator(mode="before")
    @classmethod
    def _allow_bare_name(cls, value: Any) -> Any:
        return {} if value is None else value

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.provider and not self.id:
            raise ValueError("add 'id', the provider's name for this model.")
        if reserved := sorted(_RESERVED_FIELDS & self.extra_body.keys()):
            raise ValueError(
                f"remove '{reserved[0]}' from extra_body: each run must be one independent call "
                "to this model."
            )
        if secret := _SECRET_FIELD.search(json.dumps(self.extra_body)):
            raise ValueError(
                f"remove '{secret[1]}' from extra_body, which is published with the results. "
                "Put the key in .env, and name it with the provider's api_key_env."
            )
        if self.hosts and self.provider != "openrouter":
            raise ValueError("'hosts' works only with provider: openrouter.")
        return self

    @property
    def route(self) -> str:
        """What the model is shown; empty for an imported model whose route nobody gave."""
        return self.input or ("text" if self.provider else "")

"""The body of a chat request."""

import base64
import json
from pathlib import Path
from typing import Any

from examinee.ask.endpoint import Endpoint
from examinee.config.models import Model

Body = dict[str, Any]

_LOCAL_TEMPERATURE = 0.7


def request_settings(model: Model, endpoint: Endpoint) -> Body:
    """Every field but the model and the messages. Unset ones are left out: servers reject null."""
    fields: Body = {"temperature": model.temperature, endpoint.max_tokens_field: model.max_tokens}
    if endpoint.is_openrouter:
        fields |= _openrouter_settings(model)
    else:
        fields["reasoning_effort"] = model.reasoning_effort
    if endpoint.is_transformers:
        fields |= _sampling_settings(model)
    given = {name: value for name, value in fields.items() if value is not None}
    return _merged(given, model.extra_body)


def _openrouter_settings(model: Model) -> Body:
    routing: Body = {"data_collection": "allow" if model.allow_data_collection else "deny"}
    if model.hosts:
        routing |= {"order": model.hosts, "allow_fallbacks": False}
    return {
        "provider": routing,
        # An account can switch these on for every request.
        "plugins": [{"id": name, "enabled": False} for name in ("web", "context-compression")],
        "reasoning": model.reasoning_effort and {"effort": model.reasoning_effort},
    }


def _sampling_settings(model: Model) -> Body:
    """`transformers serve` ignores a temperature unless told to sample."""
    temperature = _LOCAL_TEMPERATURE if model.temperature is None else model.temperature
    sampling = {"do_sample": True, "temperature": temperature} if temperature else {}
    return {
        "temperature": temperature,
        "generation_config": json.dumps({"do_sample": False} | sampling),
    }


def _merged(ours: Body, theirs: Body) -> Body:
    """Nested, so that adding one routing field does not drop the privacy default beside it."""
    merged = ours | theirs
    for name in ours.keys() & theirs.keys():
        if isinstance(ours[name], dict) and isinstance(theirs[name], dict):
            merged[name] = _merged(ours[name], theirs[name])
        elif name == "plugins" and isinstance(theirs[name], list):
            named = [plugin.get("id") for plugin in theirs[name] if isinstance(plugin, dict)]
            merged[name] = [p for p in ours[name] if p["id"] not in named] + theirs[name]
    return merged


def chat_body(model_id: str, settings: Body, prompt: str, image: str) -> Body:
    content: str | list[Body] = prompt
    if image:
        picture = {"type": "image_url", "image_url": {"url": data_url(Path(image))}}
        content = [{"type": "text", "text": prompt}, picture]
    return {"model": model_id, "messages": [{"role": "user", "content": content}], **settings}


def data_url(image: Path) -> str:
    """A prepared image, which is always PNG or JPEG."""
    kind = "png" if image.suffix == ".png" else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(image.read_bytes()).decode()}"

"""HTTP to one server, with a wall-clock deadline and with the API key kept out of what returns."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import requests
import urllib3
from pydantic_core import to_json
from requests.adapters import HTTPAdapter

from examinee.ask.endpoint import Endpoint

MOST_REPLY_BYTES = 64_000_000
_CONNECT_S = 15
# Shorter keys are placeholders such as "EMPTY", which a reply may hold by chance.
_SHORTEST_SECRET = 8
_OPENROUTER_HEADERS = {
    "X-OpenRouter-Cache": "false",
    "X-OpenRouter-Metadata": "enabled",
    "X-OpenRouter-Title": "Examinee",
}


@dataclass(frozen=True)
class Exchange:
    status: int
    headers: Mapping[str, str]
    text: str
    body: dict[str, Any]
    """Empty unless `text` is a JSON object."""
    latency_s: float


class NoExchange(Exception):
    """No whole response arrived."""

    def __init__(self, message: str, reached_server: bool) -> None:
        super().__init__(message)
        self.reached_server = reached_server


class Transport:
    def __init__(self, endpoint: Endpoint, base_url: str) -> None:
        self.endpoint, self.base_url = endpoint, base_url
        self._key = endpoint.api_key()
        # An adapter, unlike a session, follows no redirect and keeps no cookie between runs.
        self._adapter = HTTPAdapter(pool_maxsize=endpoint.concurrency)
        found = requests.Session().merge_environment_settings(base_url, {}, True, True, None)
        self._verify = found["verify"] or True
        self._proxies = {} if endpoint.is_on_this_machine else found["proxies"]
        self._deadlines: dict[urllib3.BaseHTTPResponse, float] = {}
        self._prepared = cache(self._prepare)

    def get(self, path: str, timeout_s: float = 30) -> Exchange:
        return self._send(self._prepared("GET", path), timeout_s)

    def post(self, path: str, body: Mapping[str, Any]) -> Exchange:
        request = self._prepared("POST", path).copy()
        request.prepare_body(to_json(body), None)
        return self._send(request, self.endpoint.settings.timeout_s)

    def cut_overdue(self) -> None:
        """Wake calls that are past their deadline but blocked in a read."""
        for response, deadline in self._deadlines.copy().items():
            if time.monotonic() > deadline:
                with suppress(ValueError, RuntimeError, OSError):  # It finished meanwhile.
                    response.shutdown()

    def _prepare(self, method: str, path: str) -> requests.PreparedRequest:
        headers = {"Content-Type": "application/json", "User-Agent": "examinee"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        if self.endpoint.is_openrouter:
            headers |= _OPENROUTER_HEADERS
        return requests.Request(method, self.base_url + path, headers).prepare()

    def _send(self, request: requests.PreparedRequest, timeout_s: float) -> Exchange:
        started = time.monotonic()
        timeout = (min(_CONNECT_S, timeout_s), timeout_s)
        try:
            with self._adapter.send(
                request, True, timeout, self._verify, None, self._proxies
            ) as got:
                content = self._read(got.raw, started + timeout_s)
        except (OSError, urllib3.exceptions.HTTPError) as error:
            raise self._explain(error, time.monotonic() - started >= timeout_s) from None
        text = content.decode("utf-8-sig", errors="replace")
        if len(self._key) >= _SHORTEST_SECRET or (self._key and got.status_code in (401, 403)):
            text = text.replace(self._key, "[key]").replace(self._key.replace("/", r"\/"), "[key]")
        return Exchange(got.status_code, got.headers, text, _json(text), time.monotonic() - started)

    def _read(self, response: urllib3.BaseHTTPResponse, deadline: float) -> bytearray:
        """Keep-alive padding resets a read's time-out for ever, so the clock is checked here."""
        content = bytearray()
        self._deadlines[response] = deadline
        try:
            while chunk := response.read1(1 << 16, decode_content=True):
                content += chunk
                if len(content) > MOST_REPLY_BYTES:
                    raise NoExchange("the reply is larger than 64 MB", reached_server=True)
                if time.monotonic() > deadline and not response.closed:
                    raise TimeoutError
        finally:
            del self._deadlines[response]
        return content

    def _explain(self, error: Exception, overdue: bool) -> NoExchange:
        """In our own words, since a library's may quote a header."""
        if isinstance(error, requests.exceptions.SSLError):
            return NoExchange(f"no secure connection to {self.base_url} could be made", False)
        if isinstance(next(iter(error.args), None), urllib3.exceptions.MaxRetryError):
            return NoExchange(f"{self.base_url} cannot be reached", reached_server=False)
        return NoExchange("no reply came in time" if overdue else "the connection broke", True)


def _json(text: str) -> dict[str, Any]:
    text = text.lstrip()
    while text.startswith(":"):  # Keep-alive comments.
        text = text.partition("\n")[2].lstrip()
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    if isinstance(body, list) and len(body) == 1:  # Google wraps its errors in a list.
        body = body[0]
    if not isinstance(body, dict):
        return {}
    body.pop("user_id", None)  # It identifies the account.
    return body


def dig(value: Any, *path: Any) -> Any:
    """The value at `path`, or None: servers agree on little about what is present."""
    for step in path:
        try:
            value = value[step] if isinstance(value, dict | list) else None
        except (LookupError, TypeError):
            return None
    return value

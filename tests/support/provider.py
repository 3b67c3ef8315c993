"""A stand-in for OpenRouter, Mistral OCR and other chat servers, on loopback.

`python provider.py PORT` serves it alone, as a model's `command` would.
"""

import asyncio
import contextlib
import json
import sys
import threading
import zlib
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Request:
    path: str
    headers: dict
    raw: bytes
    attempt: int = 1
    """How many times this same body has been sent, this time included."""

    def __post_init__(self):
        self.body = json.loads(self.raw) if self.raw else {}
        self.model = self.body.get("model")

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else content[0].get("text", "")


@dataclass
class Response:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay_s: float = 0
    padding_s: float = 0
    """Keep-alive spaces go out for this long before the body."""
    stall_s: float = 0
    """Silence between the padding and the body."""
    hang_up: bool = False


def completion(content, finish_reason="stop", message=None, usage=None, **fields):
    tokens = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
    message = {"role": "assistant", "content": content} | (message or {})
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return {
        "id": "gen-1",
        "object": "chat.completion",
        "created": 1,
        "model": "served-model",
        "choices": [choice],
        "usage": tokens | (usage or {}),
        **fields,
    }


def error(status, message, headers=None, **metadata):
    body = {"error": {"code": status, "message": message, "metadata": metadata or None}}
    return Response(body | {"user_id": "user_private"}, status, headers or {})


def letter_for(request):
    """The same for every attempt at one question, so that two studies can be compared."""
    return "ABCD"[zlib.crc32(json.dumps([request.model, request.body["messages"]]).encode()) % 4]


def answer(request, delay_s=0, **fields):
    return Response(completion(f"Answer: {letter_for(request)}", **fields), delay_s=delay_s)


class Provider:
    """Set `respond` to a function of the request, and `pages` to what each GET returns."""

    def __init__(self, respond=answer, port=0, keep_calls=True):
        self.respond, self.pages = respond, {}
        self.calls, self.gets = [], []
        self.n_calls = self.in_flight = self.most_in_flight = 0
        self._port, self._keep_calls, self._attempts = port, keep_calls, Counter()

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)], daemon=True)
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def take_calls(self):
        calls, self.calls = self.calls, []
        return calls

    async def _serve(self, ready):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._converse, "127.0.0.1", self._port, backlog=2048)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        ready.set()
        await self._closing.wait()
        server.close()

    async def _converse(self, reader, writer):
        ended = (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError)
        with contextlib.closing(writer), contextlib.suppress(*ended):
            while await self._exchange(reader, writer):
                pass

    async def _exchange(self, reader, writer):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (h.split(": ", 1) for h in lines)}
        method, path, _ = first.split()
        request = Request(
            path, headers, await reader.readexactly(int(headers.get("content-length", 0)))
        )
        if method == "GET":
            self.gets.append(request)
            return await _send(writer, self.pages.get(path, Response({"detail": "Not Found"}, 404)))
        self.n_calls += 1
        if self._keep_calls:
            self._attempts[request.raw] += 1
            request.attempt = self._attempts[request.raw]
            self.calls.append(request)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            return await _send(writer, self.respond(request))
        finally:
            self.in_flight -= 1


async def _send(writer, response):
    await asyncio.sleep(response.delay_s)
    if response.hang_up:
        return False
    body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
    spaces = round(response.padding_s / 0.05)
    headers = {"Content-Type": "application/json", "Content-Length": spaces + len(body)}
    lines = [f"{name}: {value}\r\n" for name, value in (headers | response.headers).items()]
    head = f"HTTP/1.1 {response.status} Status\r\n{''.join(lines)}\r\n".encode()
    for _ in range(spaces):
        writer.write(head + b" ")
        head = b""
        await writer.drain()
        await asyncio.sleep(0.05)
    await asyncio.sleep(response.stall_s)
    writer.write(head + body)
    await writer.drain()
    return True


if __name__ == "__main__":
    with Provider(port=int(sys.argv[1])):
        threading.Event().wait()

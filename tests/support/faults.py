"""Each passing fault that providers are documented or reported to produce."""

import json
import time

from support.provider import Response, completion, error

_PART_REPLY = completion("Answer: J", finish_reason="error")
_PART_REPLY["choices"][0]["error"] = {"code": 502, "message": "Provider disconnected"}
_NO_CODE = {"error": {"http_status": 503, "availability": {"retryable": True, "retry_after": 0}}}

PASSING_FAULTS = {
    **{
        str(status): error(status, "Try later")
        for status in (408, 429, 500, 502, 503, 504, 524, 529)
    },
    "429 with Retry-After": error(429, "Slow down", {"Retry-After": "0.05"}),
    "429 with a date": error(429, "Slow down", {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
    "429 with a reset": error(429, "Slow down", {"X-RateLimit-Reset": int(time.time() * 1000)}),
    "402 in flight": error(
        402, "Wait", {"Retry-After": "0.05"}, limit_source="openrouter_in_flight_budget"
    ),
    "error without a code": Response(_NO_CODE, 503),
    "flat error": Response({"object": "error", "message": "Busy", "code": "3740"}, 503),
    "web page": Response(b"<html><h1>Bad gateway</h1></html>", 502),
    "empty 500": Response(b"", 500),
    "error inside 200": Response({"id": "gen-1", "error": {"code": 502, "message": "No host"}}),
    "429 inside 200": Response({"error": {"code": 429, "message": "Host limit"}}),
    "failed midway": Response(_PART_REPLY),
    "finish_reason error": Response(completion("Answer: J", finish_reason="error")),
    "padding only": Response(b"\n  \n   "),
    "cut JSON": Response(json.dumps(completion("Answer: J")).encode()[:60]),
    "null content": Response(completion(None, None, usage={"completion_tokens": 0})),
    "no choices": Response({"id": "gen-1", "choices": []}),
    "hang up": Response(hang_up=True),
}

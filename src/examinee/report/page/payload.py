"""Data for the page's scripts, in a form that no text of the user's can break out of."""

import base64
import gzip
import json

from markupsafe import Markup

_PLAIN_UP_TO = 200_000


def payload(name: str, value: object) -> Markup:
    """An element that `unpack(name)` reads in the browser, and only when it is needed."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    if len(text) <= _PLAIN_UP_TO:
        kind, body = "application/json", text.replace("<", r"\u003c")
    else:
        packed = gzip.compress(text.encode(), compresslevel=4, mtime=0)
        kind, body = "application/gzip", base64.b64encode(packed).decode()
    return Markup('<script type="{}" id="data-{}">{}</script>').format(kind, name, Markup(body))

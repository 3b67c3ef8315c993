"""Keeping the user's folders and servers out of what they pass around."""

import re

import pandas as pd

# Free text that can name a place: a local model's id is often its folder.
REVEALING = {
    "models": ("id", "settings", "arm_of"),
    "arms": ("arm_of",),
    "serving": ("served_model", "host"),
    "left_out": ("reason",),
    "analyses": ("reason", "note"),
}

_ADDRESS = re.compile(
    r"""\b[a-z][a-z0-9+]*://[^\s"']+
      | \b\d{1,3}(?:\.\d{1,3}){3}\b(?::\d+)?
      | \[[0-9a-f]*:[0-9a-f:]+\](?::\d+)?
      | \blocalhost\b(?::\d+)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FOLDERS = re.compile(r"""(?<![^\s"'(=])(?:~|\.{1,2}|[A-Za-z]:)?[/\\](?=\S)[^"'\n]*[/\\](?=\w)""")
_HOST_NAME = re.compile(
    r"[\w-]+(?:\.[\w-]+){2,}(?::\d+)?|[\w.-]+:\d+|[\w-]+\.(?:local|lan|internal)"
)
HIDDEN = "(address hidden)"


def hide_locations(text: str) -> str:
    """Drop addresses, and the folders of a path but not its last part."""
    return _FOLDERS.sub("…/", _ADDRESS.sub(HIDDEN, text))


def without_locations(name: str, table: pd.DataFrame) -> pd.DataFrame:
    hidden = {
        column: table[column].map(hide_host if column == "host" else hide_locations).astype("str")
        for column in REVEALING.get(name, ())
    }
    return table.assign(**hidden)


def hide_host(host: str) -> str:
    return HIDDEN if _HOST_NAME.fullmatch(host) else hide_locations(host)

"""Model-written, model-labelled replies, each with the choice that it commits to.

In a `.txt` file, `# kind` starts a kind and each case is `options expected reply`. The options are
named in `options.toml`, `-` expects no choice, and `⏎` is a line break.
"""

import json
import tomllib
from pathlib import Path
from typing import NamedTuple

from examinee.keys import LETTERS

FOLDER = Path(__file__).parent


class Case(NamedTuple):
    kind: str
    options: dict
    n_select: int
    reply: str
    expected: str | None


def case_files():
    return sorted([*FOLDER.glob("*.jsonl"), *FOLDER.glob("*.txt")])


def read_cases(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".jsonl":
        return [Case(n_select=1, **json.loads(line)) for line in lines]
    sets = tomllib.loads((FOLDER / "options.toml").read_text(encoding="utf-8"))
    cases, kind = [], ""
    for line in filter(None, lines):
        if line.startswith("# "):
            kind = line[2:]
            continue
        name, expected, reply = [*line.split(" ", 2), ""][:3]
        options = dict(zip(LETTERS, sets[name], strict=False))
        choice = None if expected == "-" else expected
        cases.append(Case(kind, options, sets["pick"].get(name, 1), reply.replace("⏎", "\n"), choice))
    return cases

"""Model-written, model-labelled replies, each with the choice that it commits to.

In a `.txt` file, `# kind` starts a kind and each case is `options expected reply`. The options are
named in `options.toml`, `-` expects no choice, and `⏎` is a line break. `?B` commits to B in words
that the parser may leave to a person.
"""

import json
import tomllib
from pathlib import Path
from typing import NamedTuple

from examinee.keys import LETTERS
from examinee.score.parser import read_reply

FOLDER = Path(__file__).parent


class Case(NamedTuple):
    kind: str
    options: dict
    n_select: int
    reply: str
    expected: str | None
    may_miss: bool = False

    def read(self, with_texts=True):
        """Without texts is how an image that OCR cannot read, or an imported reply, is scored."""
        options = self.options if with_texts else dict.fromkeys(self.options, "")
        reading = read_reply(self.reply, options, self.n_select)
        return reading and reading.selected

    @property
    def misleads_without_texts(self):
        """Only the options' text shows that its letter is not its choice."""
        return self.kind in ("letter-text-conflict", "letter-then-another-text")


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
        choice = None if expected == "-" else expected.lstrip("?")
        n_select, may_miss = sets["pick"].get(name, 1), expected.startswith("?")
        cases.append(Case(kind, options, n_select, reply.replace("⏎", "\n"), choice, may_miss))
    return cases

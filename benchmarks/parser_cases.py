"""The parser on labelled replies: `python benchmarks/parser_cases.py [FILE...]`.

With no file it runs the tests' own cases. A file is one of those, or JSON Lines with `kind`,
`options`, `reply` and `expected`.
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.replies import Case, case_files, read_cases


def tally(cases: list[Case], with_texts: bool) -> str:
    counts: Counter[str] = Counter()
    for case in cases:
        read = case.read(with_texts)
        result = "right" if read == case.expected else "misread" if read else "left unread"
        counts[result] += 1
        if result == "misread" or (result != "right" and with_texts and not case.may_miss):
            print(f"  {case.kind}: {case.expected} read as {read}: {case.reply!r}")
    results = ", ".join(f"{counts[name]} {name}" for name in ("right", "left unread", "misread"))
    return f"{len(cases)} cases, {results}"


def main(files: list[Path]) -> None:
    for file in files:
        cases = read_cases(file)
        print(f"{file.name}: {tally(cases, with_texts=True)}")
        fair = [case for case in cases if not case.misleads_without_texts]
        print(f"{file.name} without the options' text: {tally(fair, with_texts=False)}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or case_files())

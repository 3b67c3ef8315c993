"""The parser on labelled replies: `python benchmarks/parser_cases.py [FILE...]`.

With no file it runs the tests' own cases. A file is one of those, or JSON Lines with `kind`,
`options`, `reply` and `expected`.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from examinee.score.parser import read_reply
from support.replies import case_files, read_cases


def main(files: list[Path]) -> None:
    for file in files:
        cases = read_cases(file)
        missed = misread = 0
        for case in cases:
            reading = read_reply(case.reply, case.options, case.n_select)
            if (reading and reading.selected) != case.expected:
                misread += reading is not None
                missed += reading is None
                print(f"  {case.kind}: {case.expected} read as {reading}: {case.reply!r}")
        right = len(cases) - missed - misread
        print(f"{file.name}: {right} of {len(cases)} right, {missed} missed, {misread} misread")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or case_files())

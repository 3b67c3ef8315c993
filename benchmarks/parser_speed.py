"""CPU time to read 1 MB replies of awkward shapes: `python benchmarks/parser_speed.py`."""

import random
import time

from examinee.score.parser import is_refusal, read_reply

SIZE = 1_000_000
OPTIONS = {"A": "Asthma", "B": "Sarcoidosis", "C": "C. difficile", "D": "5 mg"}
# Each is repeated to fill the reply.
UNITS = [
    *"AaI()[{}<\"'\\*_~.,:?-|1é答ﷺ㌀İ✓😀\u0301\x00",
    "\u0301\u0316",
    *[" ", "\n", "\r", "\t", " \n", "A ", "A\n", "(A) ", "A, ", "A or ", "A. B. C. D. ", "AB "],
    *["answer ", "The answer is ", "Answer: A\n", "Answer: A\nAnswer: B\n", "not ", "wait, "],
    *["option ", "vitamin A, ", "Asthma ", "Asthma, sarcoidosis or ", "5 ", "5 mg ", "1.", "I "],
    *["<think>", "</think>", "<think>A</think>", "<answer>", "<a b=", "\\boxed{", "\\text", "~~"],
    *[
        '{"answer": "',
        '{"answer": "A"}',
        '"a": "',
        '"a":[',
        "}{",
        "} a ",
        "\nQuestion: ",
        "\nQ1.\n",
    ],
    *[
        "the best ",
        "most likely ",
        "so ",
        "if ",
        "I must ",
        "答案是",
        "答案是A",
        "respuesta ",
        "# ",
    ],
    *["A. Asthma is unlikely because there is no wheeze.\n", "the answer to the ", "is the A "],
]


def shapes() -> dict[str, str]:
    replies = {repr(unit): unit * (SIZE // len(unit)) for unit in UNITS}
    replies |= {f"{name}, then an answer": f"{text}\nAnswer: B" for name, text in replies.items()}
    mixed = random.Random(1).choices(UNITS, k=SIZE)
    return replies | {"all mixed": "".join(unit for unit in mixed if "think" not in unit)[:SIZE]}


def seconds_to_read(reply: str, n_select: int) -> float:
    began = time.process_time()
    if not read_reply(reply, OPTIONS, n_select):
        is_refusal(reply)
    return time.process_time() - began


def main() -> None:
    times = {
        name: seconds_to_read(reply, n_select=1 + place % 2)
        for place, (name, reply) in enumerate(shapes().items())
    }
    print(f"{len(times)} replies of {SIZE:,} characters. The slowest:")
    for name in sorted(times, key=times.__getitem__, reverse=True)[:10]:
        print(f"{times[name]:6.2f} s  {name}")


if __name__ == "__main__":
    main()

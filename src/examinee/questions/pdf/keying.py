"""Giving each question of a paper its key, from wherever the paper prints it."""

from collections import defaultdict
from collections.abc import Sequence

from examinee.ocr.marks import Mark
from examinee.questions.pdf.anatomy import Parts
from examinee.questions.pdf.answers import is_numeral, key_from
from examinee.questions.pdf.keylist import KeyList


def listed_answers(
    lists: Sequence[KeyList], starts: Sequence[int], numbers: Sequence[int]
) -> list[list[str]]:
    """For each question, what the lists print for it. A list serves the questions before it."""
    printed: list[list[str]] = [[] for _ in numbers]
    served, begin = list(range(len(numbers))), 0
    for key_list in lists:
        # A list straight after another, such as the explanations, serves the same questions.
        served = [
            at for at, start in enumerate(starts) if begin <= start < key_list.position
        ] or served
        begin = key_list.position
        askers, answers = defaultdict(list), defaultdict(list)
        for at in served:
            askers[numbers[at]].append(at)
        for number, answer in key_list.entries:
            answers[number].append(answer)
        # A table that was misread yields a few entries, and those by chance.
        if len(answers.keys() & askers.keys()) < len(askers) / 2:
            continue
        for number, given in answers.items():
            # Where numbering restarts, the second "1" of the list is the second section's.
            if (same := askers[number]) and len(given) % len(same) == 0:
                for turn, answer in enumerate(given):
                    printed[same[turn % len(same)]].append(answer)
    return printed


def keys_of(
    questions: Sequence[Parts], listed: Sequence[list[str]], marks: Sequence[Mark | None]
) -> list[tuple[str, str]]:
    """Each question's key, and the doubt if what is printed gives none."""
    printed = [
        [*filter(None, [parts.answer]), *more]
        for parts, more in zip(questions, listed, strict=True)
    ]
    every = [answer for answers in printed for answer in answers]
    counts_options = sum(map(is_numeral, every)) > 0.8 * len(every)
    # One bold option may be an accident. A paper in which most questions have one shows its key.
    lettered = sum(bool(mark and mark.letters) for mark in marks)
    marks_are_keys = lettered > 0.6 * sum(bool(parts.options) for parts in questions)
    results = []
    for parts, answers, mark in zip(questions, printed, marks, strict=True):
        keys = {
            key_from(answer, parts.options, counts_options, parts.is_lettered) for answer in answers
        }
        if not parts.options:
            results.append(("", ""))
        elif not answers:
            results.append((mark.letters if mark and marks_are_keys else "", ""))
        elif len(keys - {""}) == 1:
            results.append((max(keys), ""))
        else:
            shown = " and ".join(f'"{answer[:40]}"' for answer in dict.fromkeys(answers))
            results.append(
                ("", f"its printed answer, {shown}, does not settle which option is right")
            )
    return results

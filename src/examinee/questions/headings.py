"""The names that people and public banks give to our columns."""

import re
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from examinee.files.cells import flag, fold, is_mark
from examinee.keys import LETTERS

Aliases = Mapping[str, Sequence[str]]


def alias_table(**names: str) -> dict[str, list[str]]:
    """Our name comes first, then the others from the surest to the least sure."""
    return {name: [name, *others.split()] for name, others in names.items()}


_COUNTERS = "id number no num item item_id n # s_no sr_no sl_no serial"
QUESTION_ALIASES = alias_table(
    year="exam_year neet_year año ano année jahr",
    question="question_id question_number question_no question_num qid q_no q_number q_num qn "
    f"ques_no ques q sample_id doc_id problem_id {_COUNTERS}",
    text="question_text stem question_stem item_text problem_text question questions sent1",
    vignette="clinical_vignette case_vignette scenario clinical_scenario case passage",
    key="answer_key final_key correct_option correct_answer correct_letter correct_choice "
    "right_answer answer_idx answer_index answer_letter official_answer cop gold gold_answer "
    "ground_truth answer ans correct target label",
    options="choices",
    n_options="number_of_options num_options option_count",
    image="image_file image_path image_name img figure picture",
    has_figure="has_image image_based image figure",
    human_accuracy="student_accuracy candidate_accuracy examinee_accuracy students_correct",
    left_out="annulled cancelled excluded exclude",
)

_OPTION_PREFIXES = ["", "option ", "op", "opt ", "choice ", "answer ", "ans ", "ending"]
_OPTION_LABELS = [list(LETTERS), *([str(n + base) for n in range(10)] for base in (0, 1))]
_OPTION_HEADINGS = [
    [prefix + label for label in labels] for prefix in _OPTION_PREFIXES for labels in _OPTION_LABELS
]

# One word of plain characters, or up to three short words with a digit among them.
_IDENTIFIER = re.compile(r"[A-Za-z0-9_.#()/:-]+|(?=.*\d)(?=.{1,40}$)[^\s?？=]+( [^\s?？=]+){0,2}")


def recognise(cells: pd.DataFrame, aliases: Aliases, given: Mapping[str, str]) -> dict[str, str]:
    """The heading for each of our names that the table has, starting from those `given`."""
    found = dict(given)
    free = {fold(h): h for h in reversed(cells.columns) if h not in given.values()}
    for name, others in aliases.items():
        for alias in () if name in found else others:
            heading = free.get(fold(alias))
            if heading and _fits(name, alias, cells[heading], cells, found):
                found[name] = free.pop(fold(alias))
                break
    lead_in = "text" not in given and (free.get("question") or free.get("leadin"))
    if lead_in and "text" in found and "vignette" not in found and _is_prose(cells[lead_in]):
        found |= {"vignette": found["text"], "text": lead_in}
    if "A" not in found and "options" not in found:
        found |= _option_columns(free, has_text="text" in found)
    return found


def _fits(
    name: str, heading: str, column: pd.Series, cells: pd.DataFrame, found: Mapping[str, str]
) -> bool:
    """Some headings mean one thing in one file and another in the next, so the cells decide."""
    values = [value for value in column.head(2000).unique() if value]
    are_flags = bool(values) and all(flag(value) is not None for value in values)
    if name == "question" and heading in _COUNTERS.split():
        # In a table of several models or runs, it may only count the rows.
        repeats = any(cells[found[n]].nunique() > 1 for n in ("model", "run") if n in found)
        return not (repeats and column.is_unique)
    if name == "question" and heading in ("question", "ques", "q"):
        return not _is_prose(column) and _are_identifiers(values, cells.columns)
    if name == "vignette":
        return _is_prose(column)
    if name == "model" and heading != name:  # `Chatbot` may head a wide sheet's answers.
        return any(len(value) > 1 for value in values)
    if name == "has_figure":
        return are_flags or heading == name
    if name == "image":
        return not are_flags
    if name == "key" and heading == "correct":
        return not all(map(is_mark, values))
    return True


def _is_prose(column: pd.Series) -> bool:
    values = [value for value in column.head(2000).unique() if value]
    return 2 * sum(v.count(" ") > 3 or v.endswith(("?", "？", "。")) for v in values) > len(values)


def _are_identifiers(values: list[str], headings: Iterable[str]) -> bool:
    """`question` is the identifier in our tables, and the stem in most banks."""
    others = {fold(heading): heading for heading in headings}
    if others.keys() & {"text", "questiontext", "stem"}:
        return True
    has_options = others.keys() & {"options", "choices"} or _option_columns(others, has_text=True)
    fitting = [
        bool(_IDENTIFIER.fullmatch(value[:200])) and not (has_options and " " in value)
        for value in values
    ]
    return 2 * sum(fitting) >= len(fitting)


def _option_columns(free: Mapping[str, str], has_text: bool) -> dict[str, str]:
    for family in _OPTION_HEADINGS:
        headings = [free.get(fold(heading)) for heading in family]
        # Numbered columns beside no stem are more likely runs than options.
        if headings[0] and headings[1] and (has_text or not family[0][-1].isdigit()):
            return {letter: h for letter, h in zip(LETTERS, headings, strict=True) if h}
    return {}


def headerless_bank(rows: list[list[str]]) -> list[str] | None:
    """MMLU has no header: a stem, its options, a letter. Nor may a bare list of keys."""
    width = max(place + 1 for place, cell in enumerate(rows[0]) if cell)
    keyed = [bool(re.fullmatch(r"\(?([a-j]|[A-J]{1,3})[.)]?", row[width - 1])) for row in rows]
    if not keyed[0] or 2 * sum(keyed) <= len(rows):
        return None
    if width == 2:
        return ["question", "key"] if re.search(r"\d", rows[0][0]) else None
    stems = sum(not _IDENTIFIER.fullmatch(row[0][:100]) for row in rows)
    is_header = fold(rows[0][0]) in map(fold, QUESTION_ALIASES["text"])
    if 4 <= width <= 12 and not is_header and 2 * stems > len(rows):
        return ["text", *LETTERS[: width - 2], "key"]
    return None

"""From JSON, tags, LaTeX and Markdown to plain text, with a mark on what they call the answer."""

import re
import unicodedata

from examinee.score.parser.words import MARKED, MENTION, any_of

_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("‘’ʼ′", "'")
    | dict.fromkeys("“”„«»「」『』", '"')
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys("–—―", " - ")
    | dict.fromkeys("。।", ". ")
    | dict.fromkeys("、،", ",")
    | dict.fromkeys("⇒➡➔⟹👉", "→")
    | dict.fromkeys("✔✅☑", "✓")
    | dict.fromkeys("✘❌✖", "✗")
    | dict.fromkeys(f"*`$\u200b\u200e\u200f\ufeff\ufe0f{MENTION}{MARKED}", "")
    | {"【": "[", "】": "]", "؟": "?", "\r": "\n", "\t": " "}
)
_CYRILLIC_TWINS = str.maketrans("АВСЕ", "ABCE")
_LONE_CYRILLIC = re.compile(r"(?<!\w)[АВСЕ](?! ?\w)")

_ANSWER_WORD = any_of("answers?|ans", "answer")
_QUALIFIER = "(?:final|correct|best|selected|chosen|predicted|my|the|model) ?"
_ANSWER_NAME = re.compile(rf"(?:{_QUALIFIER})*(?:{_ANSWER_WORD}|final)(?: \w+)?")
_CHOICE_NAME = re.compile(
    rf"(?:{_QUALIFIER})+(?:options?|choices?|letters?)(?: letter| text)?"
    r"|option|(?:option )?(?:letter|text)|choice|label|selected|selection|prediction|response"
    r"|result|solution|output|correct"
)
_NOT_THE_ANSWER = re.compile(r" (?:choices|options|expl|reas|rati|conf|just|form|type|anal)")
_FIELD = re.compile(
    r"""["']([^\W\d][\w -]{0,40})["'] ?:\s{0,20}"""
    r"""("(?:[^"\\]|\\.){0,2000}"|'[^'\n]{0,2000}'|\[[^\]\[{]{0,400}\]|\w+)"""
)
_BETWEEN_OBJECTS = re.compile(r'(?<=\})(?=[^{}"]{0,400}\w[^{}"]{0,40}\{)')
_TAG = re.compile(r"<\|?(/?)([A-Za-z][\w:-]{0,30})(?: \w+=[^<>\n]{0,80})? ?/?\|?>|\[(/?)(ANSWER)\]")
_BOX = re.compile(r"\\?(?:boxed|fbox) ?\{")
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\\(?:rightarrow|Rightarrow|implies|to)\b|[-=]{1,2}>", "→"),
        (
            r"\\(?:text|math|bold|operator|display|left|right|q?quad)[a-z]*|\\[()\[\],;! ]|~"
            r"|&nbsp;",
            " ",
        ),
        (r"(?<=[A-Za-z])_(?=\{?\d)|[{}\\\"]|(?<!\w)'|'(?!\w)", ""),
        (r"_+", " "),
        (r" +", " "),
        (r"(?m)^ ?(?:(?:#+|>|•|[-+=]+(?= |$)) ?)*| $", ""),
        (r"[(\[]{1,2} ?([A-Za-z]) ?[)\]]{1,2}", r"(\1)"),
        (r"(?i)\bi\.e\.,?", "that is"),
        (r"(?i)\be\.g\.,?", "for example"),
        (r"(?i)\bans\.", "answer:"),
        (r"(?i)\bvs\.", "vs"),
        (r"\n{3,}", "\n\n"),
    ]
]
# A pen through an option takes it back.
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~")


def plain_characters(text: str) -> str:
    """One spelling for each character, and no run of blanks. Quick on any length of text."""
    text = unicodedata.normalize("NFKC", text.replace("\r\n", "\n")).translate(_PLAIN_CHARACTERS)
    return re.sub(r"\n[ \n]{2,}", "\n\n", re.sub("  +", " ", text))


def plain_text(text: str) -> str:
    """`text` has been through `plain_characters`."""
    text = _LONE_CYRILLIC.sub(lambda letter: letter[0].translate(_CYRILLIC_TWINS), text)
    text = "".join(map(_answer_fields, _BETWEEN_OBJECTS.split(_STRUCK.sub("", text))))
    text = _BOX.sub(MARKED, _TAG.sub(_tag, text))
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text.strip()


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower()


def _names_answer(name: str) -> bool:
    return bool(_ANSWER_NAME.fullmatch(name)) and not _NOT_THE_ANSWER.search(name)


def _answer_fields(text: str) -> str:
    """A JSON object that has an answer field is replaced by that field's value."""
    start = text.find("{")
    fields = [(_spaced(field[1]), field[2]) for field in _FIELD.finditer(text, max(start, 0))]
    answers = [value for name, value in fields if _names_answer(name)]
    choices = [
        value
        for name, value in fields
        if _CHOICE_NAME.fullmatch(name) and value.lower() not in ("true", "false")
    ]
    # Several choice fields, or a verdict beside one, are a walk through the options.
    walks = len(choices) > 2 or re.search(r"(?i): ?\W?(?:false|incorrect|wrong)\b", text)
    values = answers + ([] if walks else choices)
    if start < 0 or not values:
        return text
    end = text.rfind("}")
    lines = [f"{MARKED}{value.strip('[]').strip()}".replace("\n", " ") for value in values]
    return "\n".join([text[:start], *lines, text[end + 1 :] if end > start else ""])


def _tag(tag: re.Match[str]) -> str:
    closes, name = tag[1] or tag[3], tag[2] or tag[4]
    if len(name) == 1 and name.isupper() and not closes:
        return f"({name})"
    if name in ("b", "i", "u", "em", "strong", "span", "code", "mark"):
        return ""
    name = _spaced(name)
    marks = name == "begin of box" or _names_answer(name) or _CHOICE_NAME.fullmatch(name)
    return MARKED if marks and not closes else "\n"

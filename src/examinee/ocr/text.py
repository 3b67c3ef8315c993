"""What a question's OCR text says about the question."""

import html
import re

_PICTURE = (
    r"(?:images?|figures?|fig\.|pictures?|photo(?:micro)?(?:graph)?s?|diagrams?|graphs?|charts?"
    r"|illustrations?|exhibits?)"
)
_STUDY = (
    r"(?:x[- ]?rays?|radiographs?|scans?|CT|MRI|ECG|EKG|EEG|tracings?|smears?|slides?|specimens?"
    r"|pedigree|curves?|instruments?|lesions?|findings?|structures?|histology|micrographs?)"
)
_SHOWN = r"(?:shown|depicted|pictured|illustrated|displayed)"
_CITES_FIGURE = re.compile(
    rf"""\b(?:
        (?:in|on|from|see|per|to)\ (?:the|an?|this|these)\ (?:[\w-]+\ ){{0,2}}?
            (?<!body\ )(?<!mirror\ )(?<!clinical\ )(?<!blood\ )(?<!medical\ )
            {_PICTURE}(?!\w)(?<!chart)(?<!charts)(?![ -]of[ -](?:eight|8))
      | (?:given|following|above|below|this|attached|accompanying|identify\ the|see)
            \ {_PICTURE}(?!\w)
      | (?:given|attached|accompanying|below|above)\ {_STUDY}\b(?<!findings)(?<!finding)
      | {_PICTURE}\ (?:(?:is|are)\ )?(?:given|below|above|provided|attached|shows?)\b
      | {_STUDY}\ (?:(?:is|are)\ )?(?:given\ )?(?:below|above)(?=\s*[.,:?]|\ shows?)
      | (?:figure|fig\.?|image|exhibit|panel)\ (?-i:\d|[A-E]\b)
      | {_SHOWN}(?:\ (?:below|above|here)\b|\s*[.?]|$)
      | (?:marked|indicated|shown)\ (?:by|with)\ (?:the|an?)\ (?:\w+\ )?(?:arrow|asterisk)
      | imagen\ \d | (?:la|na)\ (?:imagen|imagem|figura)\b | abbildung
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"!\[[^\]\n]*\]\([^)\n]*\)")
_MARKDOWN = (
    (re.compile(r"\[tbl-\d+\.\w+\]\([^)\n]*\)"), ""),
    (re.compile(r"^#{1,6} +|^[ |:-]*-{3}[ |:-]*$|^ *[-*] +(?:\[ \] +)?", re.MULTILINE), ""),
    (re.compile(r"^\[[xX]\] +", re.MULTILINE), "✓ "),
    (re.compile(r"(\*\*|__)(\S(?:.*?\S)?)\1"), r"\2"),
    (re.compile(r"\\([.*_#%&()\[\]<>+-])"), r"\1"),
    (re.compile(r"^\| *| *\|$", re.MULTILINE), ""),
    (re.compile(r" +\| +"), "\t"),
)


def cites_figure(text: str) -> bool:
    return bool(_CITES_FIGURE.search(" ".join(text.split())))


def from_markdown(markdown: str) -> tuple[str, bool]:
    """Mistral's reading as plain text, and whether it left a placeholder for a figure."""
    text, figures = _PLACEHOLDER.subn("", markdown)
    for pattern, replacement in _MARKDOWN:
        text = pattern.sub(replacement, text)
    lines = (line.strip() for line in html.unescape(text).splitlines())
    return "\n".join(filter(None, lines)), figures > 0


def holds_stem(text: str, stem: str) -> bool:
    """Whether an image with this text shows the question itself, and not just its figure."""
    read, typed = _triples(text), _triples(stem)
    return len(read & typed) >= 0.6 * len(typed) > 0


def _triples(text: str) -> set[str]:
    """Runs of three letters, which survive misread letters and need no spaces between words."""
    letters = re.sub(r"[\W_]+", "", text.casefold())
    return {letters[start : start + 3] for start in range(len(letters) - 2)}

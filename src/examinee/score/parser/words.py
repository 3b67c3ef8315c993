"""Pieces of regular expression that several rules share. All match lower-case text."""

import re
import tomllib
import unicodedata
from pathlib import Path

# Stand-ins that the parser puts in a reply: for a mention of an option, and before the content of
# a box, an answer tag or a JSON answer field.
MENTION = "§"
MARKED = "☞"

# Thai, Chinese, Japanese and Korean put no space between a word and what follows it.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
WORD_CHARACTER = rf"[^\W_{UNSPACED}]"

_LANGUAGES = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))


def entries(role: str) -> list[str]:
    """The words of other languages for a role in `languages.toml`, longest first."""
    listed = "|".join(language[role] for language in _LANGUAGES.values() if role in language)
    words = set(unicodedata.normalize("NFKC", listed).split("|"))
    return sorted(words, key=lambda word: (-len(word), word))


def any_of(english: str = "", role: str = "") -> str:
    """Whole words: the English alternatives, and those of other languages for `role`."""
    foreign = entries(role) if role else []
    unspaced = [word for word in foreign if re.match(f"[{UNSPACED}]", word)]
    spaced = "|".join(filter(None, [english, *(word for word in foreign if word not in unspaced)]))
    whole = rf"(?<![a-zà-ӿ\u05d0-\u06d3])(?:{spaced})(?![a-zà-ӿ\u05d0-\u06d3])"
    return f"(?:{'|'.join([whole, *unspaced])})"


OPTION = any_of("answer choices?|answer options?|options?|choices?|letters?|alternative", "option")
OR = any_of("or|versus|vs", "or")
AND = any_of("and|plus|as well as|nor", "and")
BECAUSE = "because|since|as|given|due to|based on|owing to"
BUT = "but|however|yet|whereas|though|although|nevertheless"
SO = (
    "so|therefore|thus|hence|consequently|accordingly|overall|by (?:exclusion|elimination)"
    "|in (?:short|summary|conclusion)"
)
IS = (
    r"(?:is|are|'s|remains?|becomes?|(?:would|will|should|must|'d) (?:\w+ly |then |have to )?be"
    r"|(?:has|have|got|ought|seems?|appears?|looks?|going) to be|seems?|appears?|looks)"
)
# Words that change nothing between "the answer is" and the option.
FILLER = (
    r"(?:[ ,]{0,3}\b(?:(?:most |very |more )?(?:likely|probably)|clearly|definitely|certainly"
    r"|obviously|undoubtedly|actually|really|simply|surely|almost|indeed|in fact|of course|just"
    r"|therefore|thus|then|still|now|here|again|instead|the|an?|both|either|only|as follows"
    r"|(?:single|overall|very)(?= best| most| correct)"
    r"|i (?:think|believe)|in my (?:view|opinion)|without (?:a )?doubt|by elimination)\b){0,4}"
)
# What may follow an option that is being named, and is not the subject of a further remark.
CLOSES = re.compile(
    rf" ?(?:$|[^\w ]|[^\x00-\u024f]|(?:{BECAUSE}|{BUT}|which|with|and|not|rather|instead|here|then"
    r"|after all|for (?:sure|this)|in this|on balance|over|i think|it is|final)\b)"
)

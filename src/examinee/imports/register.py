"""The study's questions, to which each import's are matched or added."""

from collections import defaultdict
from dataclasses import dataclass

import pandas as pd

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.files.cells import caseless
from examinee.imports.likeness import Facts, are_alike, option_order, reordered, same_options
from examinee.questions.answers import NO_KEY, USUAL_OPTIONS
from examinee.questions.columns import DTYPES, OPTIONS
from examinee.questions.exam import Exam
from examinee.questions.facts import as_questions
from examinee.questions.identity import DEFAULT_YEAR, Identity, Lookup, loose

# Which of a file's own questions took each entry, so that two never share one.
Claims = dict[int, Identity]

_FILLED_IN = ("human_accuracy", "has_figure")


@dataclass
class Entry:
    facts: Facts
    in_exam: bool = False
    passed_over: bool = False
    key_is_ours: bool = False
    """The key, or the reason for having none, comes from `questions:` and so is final."""
    is_overruled: bool = False
    """An import gave another key."""
    imported_year: str = ""
    """The year that an import gave to a question that had none."""

    @property
    def name(self) -> str:
        return f"{self.facts['year']}/{self.facts['question']}"


class Register:
    def __init__(self, study: Study, exam: Exam | None) -> None:
        # The study has an exam that could not be read, and that might settle any doubt here.
        self.lacks_exam = bool(study.questions) and not exam
        self._is_asked = bool(study.asked_models)
        self.entries: list[Entry] = []
        self._lookup = Lookup()
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._years: dict[str, str] = {}
        self._claims: dict[str, Claims] = defaultdict(dict)
        for rows, passed_over in (
            ((exam.questions, False), (exam.passed_over, True)) if exam else ()
        ):
            for facts in rows.to_dict("records"):
                self._add(Entry(facts, True, passed_over, bool(facts["key"] or facts["left_out"])))

    def enter(self, facts: Facts, file: str, has_year: bool, one_year: bool) -> tuple[int, str]:
        """The question's place among the entries, and the order in which `facts` lists its options.

        `has_year` is false if the year is only a default, and `one_year` if the file has this
        number in several years.
        """
        claims = self._claims[file]
        place = self._find(facts, claims, has_year, one_year)
        if place is None:
            place, order = self._add(Entry(facts | {"year": self._spelt(facts["year"])})), ""
        else:
            if has_year:
                self._learn_year(place, facts)
            order = _merge(self.entries[place], facts)
        claims[place] = facts["year"], facts["question"]
        return place, order

    @property
    def imported(self) -> set[int]:
        """The places of the entries that some import has."""
        return {place for claims in self._claims.values() for place in claims}

    def table(self) -> pd.DataFrame:
        """One row an entry. A question that nobody gave a key is left out."""
        rows = as_questions(pd.DataFrame([entry.facts for entry in self.entries]))
        rows.loc[(rows["key"] == "") & (rows["left_out"] == ""), "left_out"] = NO_KEY
        return rows

    def _learn_year(self, place: int, facts: Facts) -> None:
        """A corrected key without a year must not move its question to a year of its own."""
        entry, year = self.entries[place], self._spelt(facts["year"])
        known = entry.facts
        is_yearless = known["year"] == DEFAULT_YEAR or entry.imported_year
        if not is_yearless or loose(known["question"]) != loose(facts["question"]):
            return
        if entry.imported_year not in ("", year):
            raise _several_years(known)
        entry.imported_year = year
        # Shards and OCR text are filed under the exam's own year.
        if not (entry.in_exam and (self._is_asked or known["image"])):
            known["year"] = year
            self._lookup.add(year, known["question"], place)

    def _spelt(self, year: str) -> str:
        return self._years.setdefault(caseless(year), year)

    def _add(self, entry: Entry) -> int:
        place, facts = len(self.entries), entry.facts
        self.entries.append(entry)
        self._lookup.add(facts["year"], facts["question"], place)
        self._spelt(facts["year"])
        if facts["text"]:
            self._by_stem[caseless(facts["text"])].append(place)
        return place

    def _find(self, facts: Facts, claims: Claims, has_year: bool, one_year: bool) -> int | None:
        """The same words settle it, since tools number the rows of one bank in different ways."""
        year, question = own = facts["year"], facts["question"]

        def free(places: list[int]) -> list[int]:
            return [place for place in places if claims.get(place, own) == own]

        numbered = namesakes = free(self._lookup.candidates(year, question))
        if not numbered and one_year:
            numbered = free(self._lookup.candidates(DEFAULT_YEAR if has_year else "", question))
        worded = free(self._same_words(facts, has_year))
        if agreed := [place for place in worded if place in numbered]:
            return agreed[0]
        # A bare stem such as "Identify the lesion" may belong to many questions.
        is_telling = len(worded) == 1 or (len(worded) > 1 and facts["A"])
        if is_telling and all(self.entries[place].facts["text"] for place in namesakes):
            return worded[0]
        alike = [place for place in numbered if are_alike(self.entries[place].facts, facts)]
        if len(alike) > 1:
            fits = " and ".join(self.entries[place].name for place in alike[:2])
            raise StudyError(
                f"question {question} fits both {fits}. Give its year and exact number."
            )
        yearless = [] if alike else self._lookup.candidates(DEFAULT_YEAR, question)
        for known in (self.entries[place].facts for place in yearless if has_year and not one_year):
            if are_alike(known, facts):
                raise _several_years(known)
        if namesakes and not alike:
            raise StudyError(
                f"question {year}/{question} reads differently at "
                f"{self.entries[namesakes[0]].facts['source']}. If they are two questions, give "
                "each source its own 'year'."
            )
        return alike[0] if alike else None

    def _same_words(self, facts: Facts, has_year: bool) -> list[int]:
        years = (caseless(facts["year"]), DEFAULT_YEAR)
        return [
            place
            for place in self._by_stem.get(caseless(facts["text"]), [])
            if same_options(known := self.entries[place].facts, facts)
            and (not has_year or caseless(known["year"]) in years)
        ]


def _several_years(known: Facts) -> StudyError:
    return StudyError(
        f"question {known['question']} is imported for several years, but has no year at "
        f"{known['source']}. Give it one there."
    )


def _merge(entry: Entry, facts: Facts) -> str:
    known = entry.facts
    order = option_order(known, facts)
    key, reason = reordered(facts["key"], order), facts["left_out"]
    if entry.key_is_ours:
        entry.is_overruled |= bool(key or reason) and key != known["key"]
    elif not (known["key"] or known["left_out"]):
        known.update(key=key, left_out=reason)
    elif (key or reason) and ("" if reason else key) != ("" if known["left_out"] else known["key"]):
        raise StudyError(
            f"question {entry.name} has the key '{reason or key}', which conflicts with "
            f"'{known['left_out'] or known['key']}' at {known['source']}. Mend one, or give the "
            "right key in a table under 'questions'."
        )

    if not known["A"] and not known["image"]:
        if facts["A"]:
            known.update({name: facts[name] for name in (*OPTIONS, "n_options")})
        elif facts["n_options"] != USUAL_OPTIONS:
            is_assumed = known["n_options"] == USUAL_OPTIONS
            known["n_options"] = max(facts["n_options"], 0 if is_assumed else known["n_options"])
        known["text"] = known["text"] or facts["text"]
    for name, value in facts.items():
        held = known.get(name)
        if (name in _FILLED_IN or name not in DTYPES) and (pd.isna(held) or held == ""):
            known[name] = value
    return order

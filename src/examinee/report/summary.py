"""The first screen: who is best, by how much, who is level, and what to distrust."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from examinee.report.numbers import gap, interval, number, p_is, percent
from examinee.report.sections import accuracy, comparisons, completeness, contamination, stability
from examinee.report.tables import Row, Tables
from examinee.report.words import (
    agree,
    correction,
    counted,
    family_of_tests,
    listed,
    opening,
    question_name,
    route_name,
    year_noun,
)
from examinee.statistics.job import FAULT


class Caution(NamedTuple):
    label: str
    text: str
    section: str
    """The name of the section that has the evidence."""


@dataclass(frozen=True)
class Summary:
    scope: str
    headline: str
    findings: list[str]
    cautions: list[Caution]


def summarise(tables: Tables) -> Summary:
    cautions = [caution for caution in _cautions(tables) if caution.text]
    return Summary(_scope(tables), _headline(tables), list(_findings(tables)), cautions)


def _scope(tables: Tables) -> str:
    (design,) = tables.rows("design")
    runs = counted(design.max_runs, "run")
    if design.min_runs < design.max_runs:
        runs = f"{design.min_runs} to {runs}"
    years = f" in {counted(design.n_years, year_noun(tables))}" if design.n_years > 1 else ""
    return (
        f"{counted(design.n_models, 'model')}, {counted(design.n_questions, 'question')}{years}, "
        f"{runs} of each, {counted(design.n_responses, 'scored response')}."
    )


def _leaders(tables: Tables) -> list[Row]:
    """Those in first place. There are none if no two models sat the same question."""
    scores = tables.by_model("accuracy")
    return [scores[row.model] for row in tables.best_first("ranks", rank=1)]


def _outscored(tables: Tables, leader: Row) -> bool:
    """Whether a model on an easier part of the exam has a higher plain accuracy."""
    return any(row.accuracy > leader.accuracy + 1e-9 for row in tables.rows("accuracy"))


def _headline(tables: Tables) -> str:
    (design,) = tables.rows("design")
    if design.n_models == 1:
        (only,) = tables.rows("accuracy")
        doubt = "" if only.above_chance else ", and was not shown to beat guessing"
        return f"{only.model} scored {percent(only.accuracy)}{doubt}"
    if not design.n_above_chance:
        return "No model was shown to beat guessing"
    leaders = _leaders(tables)
    if not leaders:
        return "The models shared no question, so they cannot be ranked"
    if len(leaders) > 1:
        return f"{listed((row.model for row in leaders), 3)} tied for first place"
    (leader,) = leaders
    rivals = tables.against(leader.model)
    level = [row.other for row in rivals if not (row.significant and row.difference < 0)]
    first = "ranked first" if _outscored(tables, leader) else "scored highest"
    if level:
        who = level[0] if len(level) == 1 else counted(len(level), "other model")
        return f"{leader.model} {first}, but was not shown to beat {who}"
    if len(rivals) < design.n_models - 1:
        return f"{leader.model} beat every model that sat the same questions"
    return f"{leader.model} was the {agree(len(rivals), 'more', 'most')} accurate model"


def _findings(tables: Tables) -> Iterator[str]:
    (design,) = tables.rows("design")
    leaders = _leaders(tables)
    if not leaders:
        yield from accuracy.findings(tables)
        yield from islice(stability.findings(tables), 1)
        return
    if not design.n_above_chance:
        yield accuracy.against_chance(tables)
    leader = leaders[0]
    if len(leaders) > 1:
        names = listed(row.model for row in leaders)
        same = len({percent(row.accuracy) for row in leaders}) == 1
        yield (
            f"{names} each scored {percent(leader.accuracy)}." if same else f"{names} ranked equal."
        )
    else:
        yield _lead(tables, leader)
    yield comparisons.standing(tables, leader.model)
    yield from accuracy.tiers(tables)


def _lead(tables: Tables, leader: Row) -> str:
    said = f"{leader.model} scored {accuracy.score(leader)}"
    if _outscored(tables, leader):
        said += ", and ranked first after allowing for the questions that each model sat"
    second = tables.against(leader.model)[0]
    margin = "level with"
    if abs(second.difference) > 1e-9:
        margin = f"{gap(second.difference)} {'ahead of' if second.difference < 0 else 'behind'}"
    shared = ""
    if not tables.rows("design")[0].complete and second.n_questions < leader.n_questions:
        shared = f" on the {counted(second.n_questions, 'question')} that both sat"
    doubt = ""
    if second.ci_low is not None and second.ci_high is not None:
        sign = 100 if second.difference > 0 else -100
        low, high = sorted((sign * second.ci_low, sign * second.ci_high))
        doubt = f"95% CI {interval(low, high, lambda end: number(end, 1))}; "
    test = f"{p_is(second.p_primary)}, {family_of_tests(tables, second.family)}"
    return f"{said}. It was {margin} {second.other}{shared} ({doubt}{test})."


def _cautions(tables: Tables) -> Iterator[Caution]:
    if flagged := tables.rows("key_audit", flagged=True):
        (audit,) = tables.rows("key_audit_summary")
        yield Caution(
            "Suspect keys",
            f"{opening(counted(len(flagged), 'key'))} "
            f"{agree(len(flagged), 'needs', 'need')} a second look "
            f"({listed(map(question_name, flagged), 3)}). Changing "
            f"{agree(len(flagged), 'it', 'them')} would {'' if audit.leader_changes else 'not '}"
            "change first place.",
            "key_audit",
        )
    if not tables.rows("design")[0].n_above_chance:
        yield Caution(
            "Scores at chance",
            "Weak models score like this, but so does any model if the key is out of step with the "
            "questions or the questions reached it garbled.",
            "explorer",
        )
    for status in tables.rows("analyses", analysis="key_audit", done=False):
        yield Caution("Key not audited", status.reason, "unsupported")
    if failed := [row.title for row in tables.rows("analyses", reason=FAULT)]:
        yield Caution("Failed analyses", f"A fault stopped: {listed(failed)}.", "unsupported")
    yield Caution("Unreadable replies", completeness.unanswered(tables), "completeness")
    yield Caution("Missing responses", completeness.missing(tables), "completeness")
    if alone := [route_name(row.input) for row in tables.rows("routes", confounded=True)]:
        yield Caution(
            "Confounded routes",
            f"No model that was given {listed(alone, joint='or')} also sat another route, so a gap "
            "may come from the input as well as the model.",
            "routes",
        )
    yield Caution("Imperfect OCR", completeness.poor_ocr(tables), "completeness")
    yield Caution("Mixed versions", completeness.mixed_serving(tables), "completeness")
    if fell := contamination.suspects(tables):
        yield Caution(
            "Possible contamination",
            f"{listed((row.model for row in fell), 3)} did worse than expected on questions from "
            f"after the knowledge cut-off ({correction(fell[0])}).",
            "contamination",
        )

"""Methods: the questions, their key, and how responses were marked."""

from collections import Counter
from collections.abc import Iterator

from examinee.keys import EITHER
from examinee.manuscript.blocks import ask, given
from examinee.manuscript.facts import Facts
from examinee.questions.identity import DEFAULT_YEAR
from examinee.report.numbers import count
from examinee.report.words import agree, counted, listed, year_noun

_MOST_YEARS_NAMED = 8
_MOST_REASONS_NAMED = 3


def span(low: int, high: int) -> str:
    return count(low) if low == high else f"{count(low)} to {count(high)}"


def source(facts: Facts) -> str:
    return given(
        facts.study.manuscript.question_source,
        "say where the questions came from (manuscript.question_source).",
        "The questions had the following source:",
    )


def questions(facts: Facts) -> Iterator[str]:
    yield source(facts)
    yield from _selection(facts)
    yield _size(facts)
    yield from _formats(facts)
    yield _left_out(facts)
    yield given(
        facts.study.manuscript.key_verified_by,
        "say who verified the answer key, and how (manuscript.key_verified_by).",
        "The key was verified by",
    )


def _selection(facts: Facts) -> Iterator[str]:
    study = facts.study
    if papers := sum(bool(each.pdf) for each in study.questions):
        yield f"Questions were cut automatically from {counted(papers, 'PDF paper')}."
    sources = [*study.questions, *study.imports]
    which = "the source" if len(sources) == 1 else "one source"
    for each in sources:
        if each.filter:
            rules = (
                f"{column} was {listed((value or 'empty' for value in values), joint='or')}"
                for column, values in each.filter.items()
            )
            yield f"From {which}, we kept only the entries whose {listed(rules)}."
    for each in study.questions:
        if each.sample:
            yield (
                f"A random sample of at most {counted(each.sample, 'question')} was drawn from "
                f"{which} (seed {each.seed})."
            )


def _size(facts: Facts) -> str:
    totals, years, noun = facts.totals, facts.tables.years, year_noun(facts.tables)
    size = f"We analysed {counted(totals.n_questions, 'multiple-choice question')}"
    if len(years) == 1:
        return f"{size}." if years == [DEFAULT_YEAR] else f"{size} ({years[0]})."
    named = f" ({listed(years, len(years))})" if len(years) <= _MOST_YEARS_NAMED else ""
    each = span(totals.fewest_questions, totals.most_questions)
    return f"{size} from {counted(totals.n_years, noun)}{named}, with {each} in each."


def _formats(facts: Facts) -> Iterator[str]:
    rows = facts.questions
    options = span(rows["n_options"].min(), rows["n_options"].max())
    # Without typed options, their number is the config's or a default.
    yield f"Each was scored as having {options} options."
    if several := int((rows["n_select"] > 1).sum()):
        yield (
            f"For {counted(several, 'question')}, more than one option had to be chosen, and only "
            "the exact set was marked right."
        )
    if either := int(rows["key"].str.contains(EITHER).sum()):
        yield f"For {counted(either, 'question')}, the key accepted more than one answer."


def _left_out(facts: Facts) -> str:
    reasons = Counter(row.reason.rstrip(".") for row in facts.tables.rows("left_out"))
    if not (n := reasons.total()):
        return ""
    why = "; ".join(f"{reason}: {count(times)}" for reason, times in reasons.most_common())
    if len(reasons) == 1:
        (why,) = reasons
    elif len(reasons) > _MOST_REASONS_NAMED:
        why = "the supplementary workbook gives the reasons"
    return f"We left out {counted(n, 'further question')} ({why})."


def marking(facts: Facts) -> Iterator[str]:
    totals, kinds = facts.totals, facts.kinds_of_response
    rules = set(kinds.loc[kinds["origin"] == "imported", "rule"]) - {"", "review"}
    if facts.asked or rules - {"imported"}:
        yield (
            "A rule-based parser read the option that each reply committed to; no language model "
            "judged any reply."
        )
    if "imported" in rules:
        yield "Where an imported record gave the chosen option, it was taken as recorded."
    if n := totals.n_reviewed:
        yield f"For {counted(n, 'response')}, a person decided the choice from the reply."
        yield ask(f"say who decided {agree(n, 'it', 'them')}, and whether they knew the key.")
    yield "A response was right if it matched the key, and wrong if it chose no option on offer."
    if totals.n_not_scored:
        yield (
            "Calls that failed, and replies cut off before any visible text, were treated as "
            "missing."
        )
    if totals.n_missing_planned or totals.n_missing_unplanned:
        yield "Missing responses were not imputed."

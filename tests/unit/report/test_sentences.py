import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examinee.report.page.sheets import sheets_of
from examinee.report.paper_tables import paper_tables
from examinee.report.sections import FAULT, sections, unsupported
from examinee.report.sections.accuracy import leaderboard
from examinee.report.summary import summarise
from examinee.report.tables import Tables
from support.outside import outside_file
from support.reports import analysed_study, analysed_tables, answer_rows

KEY = "ABCD" * 10
WRONG = "BCDA" * 10
BROKEN = re.compile(r"\bnan\b|\bNone\b(?! of)|\binf\b|<NA>|(?<!\w)–|[{}]|  |\( | \)|\(\)| [.,]")


def right_on(n):
    return KEY[:n] + WRONG[n:]


def well_formed(tables):
    """Every word that a reader can meet is whole, and every chart can be laid out."""
    summary, parts = summarise(tables), sections(tables)
    sentences = [*summary.findings, *(caution.text for caution in summary.cautions)]
    sentences += [sentence for part in parts for sentence in part.findings]
    drawn = [leaderboard(tables), *(figure for part in parts for figure in part.figures)]
    words = [text for figure in drawn for text in (figure.title, figure.caption, figure.alt)]
    assert [part.name for part in parts if FAULT in part.notes] == []
    assert [text for text in [summary.headline, *sentences, *words] if BROKEN.search(text)] == []
    assert [text for text in sentences if text[0].isdigit() or not text.endswith(".")] == []
    assert all(row.reason for row in unsupported(tables))
    assert all(figure.spec(350)["layer"] for figure in drawn)
    assert all(sheet.grid.rows for part in parts for sheet in sheets_of(part, tables))
    return summary


@pytest.fixture
def summary_of(tmp_path):
    return lambda rows, **config: well_formed(analysed_tables(tmp_path, rows, **config))


def test_a_clear_winner(summary_of):
    summary = summary_of(answer_rows(KEY, a=right_on(38), b=right_on(20), c=right_on(19)))
    assert summary.headline == "a was the most accurate model"
    assert summary.scope == "3 models, 40 questions, 1 run of each, 120 scored responses."
    assert summary.findings[0].startswith("a scored 95.0% (95% CI")
    assert "It was 45.0 points ahead of b" in summary.findings[0]
    assert summary.findings[1] == "a was more accurate than b and c (corrected over all 3 pairs)."


def test_a_lead_within_the_noise_is_not_called_a_win(summary_of):
    summary = summary_of(answer_rows(KEY, a=right_on(32), b=right_on(30)))
    assert summary.headline == "a scored highest, but was not shown to beat b"
    assert "5.0 points ahead of b" in summary.findings[0] and "p = 0.500" in summary.findings[0]
    assert summary.findings[1] == (
        "a could not be told apart from b (the only comparison, so uncorrected)."
    )


def test_all_at_chance(summary_of):
    summary = summary_of(answer_rows(KEY, a=right_on(11), b=right_on(10), c=right_on(9)))
    assert summary.headline == "No model was shown to beat guessing"
    assert "which scores 25.0%" in summary.findings[0]
    assert "Scores at chance" in [caution.label for caution in summary.cautions]


def test_one_model(summary_of):
    summary = summary_of(answer_rows(KEY, a=f"{right_on(30)} {right_on(32)}"))
    assert summary.headline == "a scored 77.5%"
    assert [caution.label for caution in summary.cautions] == ["Key not audited"]


def test_identical_models_tie(summary_of):
    same = f"{right_on(30)} {right_on(30)}"
    summary = summary_of(answer_rows(KEY, a=same, b=same, c=same))
    assert summary.headline == "a, b and c tied for first place"
    assert summary.findings[0] == "a, b and c each scored 75.0%."


def test_perfect_and_zero_scores(summary_of):
    summary = summary_of(answer_rows(KEY, a=f"{KEY} {KEY}", b=f"{WRONG} {WRONG}"))
    assert summary.headline == "a was the more accurate model"
    assert "100.0 points ahead of b" in summary.findings[0]


def test_a_model_that_skipped_the_hard_paper_does_not_lead_by_that(summary_of):
    years = [2021] * 20 + [2022] * 20
    rows = answer_rows(KEY, years, a=right_on(28), b=right_on(18)[:20] + "." * 20, c=right_on(19))
    summary = summary_of(rows)
    assert summary.headline.startswith("a ranked first")
    assert "a scored 70.0%" in summary.findings[0] and "after allowing for" in summary.findings[0]
    (missing,) = (c.text for c in summary.cautions if c.label == "Missing responses")
    assert missing.startswith("In all, 20 responses from b are absent")


def test_models_that_share_no_question_are_not_ranked(summary_of):
    rows = answer_rows(KEY, a=KEY[:20] + "." * 20, b="." * 20 + right_on(35)[20:])
    assert summary_of(rows).headline == "The models shared no question, so they cannot be ranked"


def test_a_named_reference_that_is_not_the_leader_gives_two_families(summary_of):
    rows = answer_rows(KEY, a=right_on(38), b=right_on(36), c=right_on(20))
    assert summary_of(rows, analysis={"reference": "c"}).findings[1] == (
        "a was more accurate than c, and could not be told apart from b (corrected over all 3 "
        "pairs, except that the pair with c is corrected over the 2 planned comparisons with c)."
    )


def test_a_model_whose_every_call_failed_is_named(summary_of):
    rows = answer_rows(KEY, a=right_on(30), b=right_on(20), c=KEY)
    rows["status"] = rows["model"].map({"c": "failed"})
    rows.loc[rows["model"] == "c", "selected"] = ""
    summary = summary_of(rows)
    assert summary.scope.startswith("2 models")
    assert any("40 responses from c" in caution.text for caution in summary.cautions)


def test_the_rich_study_is_well_formed_and_has_every_section(study):
    parts = sections(Tables(study.layout))
    assert len(parts) == 18 and all(part.findings and part.figures for part in parts)


@st.composite
def small_studies(draw):
    n = draw(st.integers(1, 6))
    run = st.text("AAB.", min_size=n, max_size=n)
    models = draw(st.lists(st.lists(run, min_size=1, max_size=3).map(" ".join), max_size=3))
    years = sorted(draw(st.lists(st.sampled_from([2021, 2022]), min_size=n, max_size=n)))
    first = draw(st.text("AB", min_size=n, max_size=n))
    return answer_rows("A" * n, years, **dict(zip("abcd", [first, *models], strict=False)))


@settings(max_examples=10)
@given(rows=small_studies())
def test_any_small_study_is_well_formed(tmp_path_factory, rows):
    well_formed(analysed_tables(tmp_path_factory.mktemp("small"), rows))


def test_the_papers_data(tmp_path):
    imports = [{"path": outside_file("paper/responses.csv")}]
    settings = {"imports": imports, "analysis": {"reference": "GPT 5.2"}}
    tables = Tables(analysed_study(tmp_path, answer_rows("A", a="A"), **settings).layout)
    assert well_formed(tables).findings[1] == (
        "GPT 5.2 was more accurate than 12 of the 14 other models, and could not be told apart "
        "from Gemini 3 Flash or GPT-3.5 (corrected over the 14 planned comparisons with GPT 5.2)."
    )
    (glmm,) = (part for part in sections(tables) if part.name == "glmm")
    changed = "GPT-3.5 against GPT 5.2 (published p = 0.002, primary p = 0.108)"
    assert any(changed in sentence for sentence in glmm.findings)
    assert paper_tables(tables)[2].rows[0][:2] == ["GPT 5.2", "0.954"]

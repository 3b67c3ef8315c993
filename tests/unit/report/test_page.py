import base64
import gzip
import json
import re

import altair as alt
import jsonschema
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.files.write import write_parquet
from examinee.layout import Layout
from examinee.report import numbers, sections
from examinee.report.figures.plots.lettering import shorten_all, text_width
from examinee.report.page import content
from examinee.report.page.payload import payload
from examinee.report.palette import family_looks
from examinee.report.privacy import hide_locations
from examinee.report.sections import letters
from examinee.report.tables import DECLARED, Tables
from examinee.statistics.catalog import ANALYSES
from support.reports import SECRET_OPTION, SECRET_REPLY, SECRET_STEM

PAYLOAD = re.compile(r'<script type="application/(\w+)" id="data-([^"]+)">(.*?)</script>', re.S)


def unpacked(html):
    return {
        name: json.loads(body if kind == "json" else gzip.decompress(base64.b64decode(body)))
        for kind, name, body in PAYLOAD.findall(html)
    }


def all_text(path):
    html = path.read_text(encoding="utf-8")
    return html + json.dumps(unpacked(html))


def test_the_report_holds_no_content_and_no_place(study):
    report, explorer = all_text(study.layout.report), all_text(study.layout.explorer)
    for secret in (SECRET_STEM, SECRET_OPTION, SECRET_REPLY):
        assert secret not in report and secret in explorer
    assert "gpu7.lab.internal" in study.layout.table("serving").read_text()
    assert "gpu7" not in report and str(study.results_dir.parent) not in report
    assert 'href="explorer.html"' in report


def test_every_table_with_rows_can_be_downloaded(study):
    tables, data = Tables(study.layout), unpacked(study.layout.report.read_text(encoding="utf-8"))
    offered = {name.removeprefix("csv-") for name in data if name.startswith("csv-")}
    assert offered == {name for name in DECLARED if len(tables[name])}


def test_every_analysis_has_one_section():
    claimed = [name for topic in sections.TOPICS for name in topic.analyses]
    assert sorted(claimed) == sorted(analysis.name for analysis in ANALYSES)


def test_an_unsupported_analysis_gives_its_reason(study):
    (row,) = sections.unsupported(Tables(study.layout))
    assert row.analysis == "position_bias"
    assert f"<dd>{row.reason}</dd>" in study.layout.report.read_text(encoding="utf-8")


def test_each_kind_of_chart_is_valid_vega_lite(study):
    kinds = {type(figure.plot): figure for figure in sections.figures(Tables(study.layout))}
    assert len(kinds) == 7
    validator = jsonschema.Draft7Validator(alt.vegalite.core.load_schema())
    for figure in kinds.values():
        validator.validate(figure.spec(680))


def test_position_bias_is_told_and_drawn_from_its_test(study):
    tables = Tables(study.layout)
    row = {"model": "Plain 1", "option": "A", "bias": 0.2, "ci_low": 0.1, "ci_high": 0.3}
    row |= {"p_adjusted": 0.004, "significant": True, "test_family": "4 tests"}
    other = row | {"model": "Plain 2", "bias": 0.3, "p_adjusted": 0.2, "significant": False}
    tables._frames["position_bias"] = pd.DataFrame([row, other])
    assert list(letters.findings(tables))[-1] == (
        "With options shuffled, a preference for a position was shown for Plain 1. The largest "
        "was for Plain 1 on A: +20.0 points (95% CI +10.0 to +30.0); p = 0.004, corrected over "
        "4 tests."
    )
    plot = list(letters.figures(tables))[-1].plot
    assert [row.dots[0].look.hollow for row in plot.rows] == [False, True]


def test_a_fault_in_one_section_is_named_and_spares_the_rest(study, caplog):
    tables = Tables(study.layout)
    tables._frames["key_audit_summary"] = pd.DataFrame()
    parts = {part.name: part for part in sections.sections(tables)}
    assert sections.FAULT in parts["key_audit"].notes and "key_audit" in parts["key_audit"].tables
    assert parts["items"].findings and "Problem: Key audit" in caplog.text


def test_a_family_has_one_look_of_its_own(study):
    tables = Tables(study.layout)
    looks = family_looks(tables)
    assert len({look.colour for look in looks.values()}) == len(looks) == 5
    for figure in sections.figures(tables):
        for row in getattr(figure.plot, "rows", ()):
            if family := tables.family.get(getattr(row, "label", "")):
                assert {dot.look.colour for dot in row.dots} == {looks[family].colour}


@given(st.text(), st.sampled_from([1, 50_000]))
def test_any_text_survives_a_payload(text, repeats):
    value = f"</script><!--{text[:8]}" * repeats
    html = str(payload("x", value))
    assert html.count("<") == 2 and unpacked(html) == {"x": value}


def test_only_the_longest_replies_are_shortened_and_they_keep_their_answer(tmp_path, monkeypatch):
    layout, long = Layout(tmp_path), "Well" + "." * 5000 + "Answer: B"
    write_parquet(pd.DataFrame({"reply": ["Answer: A", long]}), layout.replies)
    assert content.clipped_replies(layout)["reply"].tolist() == ["Answer: A", long]
    monkeypatch.setattr(content, "REPLY_CHARACTERS", 1000)
    short, cut = content.clipped_replies(layout)["reply"]
    assert short == "Answer: A" and len(cut) < 1100
    assert cut.startswith("Well") and content.CUT in cut and cut.endswith("Answer: B")


def test_long_names_stay_distinct_when_shortened():
    names = [f"meta_llama-{size}-instruct-turbo" for size in ("3.1-405b", "3.1-70b", "3.2-90b")]
    labels = shorten_all(names, 120)
    assert len(set(labels)) == 3 and max(map(text_width, labels)) <= 120
    assert "405b" in labels[0] and "70b" in labels[1]


@pytest.mark.parametrize(
    ("form", "value", "text"),
    [
        (numbers.percent, 0.9999, ">99.9%"),
        (numbers.percent, 0.0001, "<0.1%"),
        (numbers.p_value, 0.04996, "0.04996"),
        (numbers.p_value, 0.0001, "<0.001"),
        (numbers.points, -0.00001, "0.0"),
        (numbers.points, -0.019, "−1.9"),
        (numbers.number, None, "–"),
    ],
)
def test_rounding_never_misleads(form, value, text):
    assert form(value) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/ada/models/llama", "…/llama"),
        ("openai/gpt-5.2", "openai/gpt-5.2"),
        ("at http://127.0.0.1:8000/v1", "at (address hidden)"),
    ],
)
def test_places_are_hidden_but_model_ids_are_not(text, shown):
    assert hide_locations(text) == shown

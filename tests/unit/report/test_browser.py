import shutil
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from examinee.config.report import Report
from examinee.ocr.tables import OCR
from examinee.report import job
from examinee.report.sections import figures
from examinee.report.tables import Tables
from support.reports import (
    HOSTILE,
    SECRET_OPTION,
    SECRET_REPLY,
    SECRET_STEM,
    many_names,
    rich_study,
)

expect.set_options(timeout=30_000)

# Pairs of level or upright labels in one chart whose letters would touch.
OVERLAPS = """() => [...document.querySelectorAll('.chart')].flatMap(chart => {
  const slanted = text => /rotate\\(-55/.test(text.getAttribute('transform'));
  const labels = [...chart.querySelectorAll('text')]
    .filter(text => text.textContent && text.getAttribute('opacity') !== '0' && !slanted(text))
    .map(text => [text.textContent, text.getBoundingClientRect()]);
  return labels.flatMap(([one, a], place) => labels.slice(0, place).filter(([, b]) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2
  ).map(([other]) => [chart.dataset.name, one, other]));
})"""


@pytest.fixture(scope="module")
def page(visit, study):
    return visit(study.layout.report)


def column(sheet, place):
    return sheet.locator(f"tbody td:nth-child({place})").all_text_contents()


def test_every_chart_is_drawn_offline_without_an_error(page, study):
    marks = page.evaluate(
        """Object.fromEntries([...document.querySelectorAll('.chart')].map(chart =>
        [chart.dataset.name, chart.querySelectorAll('.role-mark path').length]))"""
    )
    assert list(marks) == ["leaderboard", *(each.name for each in figures(Tables(study.layout)))]
    assert len(marks) > 30 and all(marks.values())
    assert page.trouble == []
    assert page.evaluate(OVERLAPS) == []


def test_guide_lines_are_drawn(page):
    assert page.locator("#figure-accuracy .role-mark line[stroke-dasharray='4,3']").count() == 1


def test_the_answer_and_the_cautions_fit_the_first_screen(page):
    box = page.locator("#summary").bounding_box()
    assert box["height"] <= 800
    expect(page.locator("#summary aside")).to_contain_text("2021/1")


def test_every_link_within_the_page_leads_somewhere(page):
    targets = page.evaluate("[...document.querySelectorAll('a[href^=\"#\"]')].map(a => a.hash)")
    assert len(targets) > 20
    assert [target for target in targets if page.locator(target).count() != 1] == []


def test_hostile_names_stay_text(page):
    assert page.title() == HOSTILE[0]
    assert set(HOSTILE) <= set(column(page.locator("#table-accuracy-1"), 1))
    assert set(HOSTILE) <= set(page.locator("#figure-accuracy text").all_text_contents())
    page.locator("#figure-accuracy .role-mark.mark-symbol path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text(f"{HOSTILE[0]}: ")
    assert page.evaluate("window.ran") is None


def test_a_table_sorts_as_numbers_over_all_its_rows(page, study):
    sheet = page.locator("#table-items-1")
    values = pd.read_csv(study.layout.table("items"))["discrimination"]
    heading = sheet.locator("th", has_text="Discrimination")
    for order, first in (("ascending", values.min()), ("descending", values.max())):
        heading.click()
        expect(heading).to_have_attribute("aria-sort", order)
        assert column(sheet, 5)[0] == f"{first:.2f}".replace("-", "−")
    sheet.get_by_role("button", name="Show more").click()
    expect(sheet.locator("tbody tr")).to_have_count(60)
    shown = [float(text.replace("−", "-")) for text in column(sheet, 5)[: values.count()]]
    assert shown == sorted(shown, reverse=True) and shown[-1] < 0
    assert set(column(sheet, 5)[values.count() :]) == {"–"}


def test_a_download_is_the_published_file(page, study):
    with page.expect_download() as download:
        page.locator("#table-comparisons-1 .download").click()
    assert download.value.suggested_filename == "comparisons.csv"
    saved = Path(download.value.path()).read_bytes()
    assert saved == study.layout.table("comparisons").read_bytes()
    assert b"'=1+1" in saved and b",-0." in saved


def test_the_report_explores_choices_but_no_content(page, study):
    explorer = page.locator("#questions")
    explorer.get_by_label("Show").select_option("suspect")
    expect(explorer.locator(".found")).to_have_text("1 of 60 questions")
    explorer.locator(".question summary").click()
    responses = pd.read_parquet(study.layout.responses).query("question == '1'")
    own = responses[responses["model"] == "Plain 1"]
    expected = [f"{'✓' if row.correct else '✗'} {row.selected}" for row in own.itertuples()]
    expect(explorer.locator("tr", has_text="Plain 1").locator(".chip")).to_have_text(expected)
    assert explorer.locator("pre").count() == 0


def test_the_explorer_searches_filters_and_shows_replies(visit, study):
    page = visit(study.layout.explorer)
    found = page.locator(".found")
    page.get_by_label("Year or section").select_option("2022")
    expect(found).to_have_text("15 of 60 questions")
    page.get_by_label("Search").fill("kidney NUMBER 19?")
    expect(found).to_have_text("1 of 60 questions")
    page.locator(".question summary").click()
    body = page.locator(".question .body")
    expect(body.locator(".stem")).to_have_text(f"{SECRET_STEM} {HOSTILE[0]} number 19?")
    expect(body.locator(".keyed")).to_contain_text(SECRET_OPTION)
    expect(body.locator("pre").first).to_contain_text(f"{SECRET_REPLY} {' '.join(HOSTILE[:3])}")
    expect(body.locator("tr", has_text="Plain 2").locator(".chip")).to_have_text(["not sat"] * 3)

    page.get_by_label("Search").fill("")
    page.get_by_label("Year or section").select_option("")
    page.get_by_label("Model").select_option(label="Plain 1")
    page.get_by_label("Show").select_option("wrong")
    scores = pd.read_parquet(study.layout.responses).query("model == 'Plain 1'")
    wrong = (scores.groupby("question")["correct"].mean() < 0.5).sum()
    expect(found).to_have_text(f"{wrong} of 60 questions")
    assert page.evaluate("window.ran") is None and page.trouble == []


def test_images_and_ocr_text_reach_the_explorer_and_a_report_that_asks(visit, study, tmp_path):
    shutil.copytree(study.results_dir, tmp_path / "results")
    update = {"results_dir": tmp_path / "results", "report": Report(include_content=True)}
    study = study.model_copy(update=update)
    layout = study.layout
    layout.images.mkdir(exist_ok=True)
    Image.new("RGB", (64, 32), "teal").save(image := layout.images / "a #1.png")
    questions = pd.read_parquet(layout.questions)
    questions.loc[0, ["image", "image_digest"]] = [str(image), "digest"]
    questions.to_parquet(layout.questions)
    questions[["year", "question"]][:1].assign(text="Read by OCR").to_parquet(layout.transcripts)
    OCR.write(None, layout)
    job.run(study)
    passed_on = Path(shutil.copy(layout.report, tmp_path))
    for path in (layout.explorer, passed_on):
        page = visit(path)
        page.locator(".question summary").first.click()
        expect(page.locator(".question img")).to_have_js_property("naturalWidth", 64)
        expect(page.locator(".question pre").first).to_have_text("Read by OCR")
        assert page.trouble == []


def test_print_keeps_the_charts_and_drops_the_controls(page):
    page.emulate_media(media="print")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("#table-accuracy-1 .download")).to_be_hidden()
    expect(page.locator("#figure-wright_map svg")).to_be_visible()
    page.emulate_media(media="screen")


def test_a_phone_gets_charts_of_its_own_width_and_no_sideways_scroll(visit, study):
    page = visit(study.layout.report, width=375)
    assert page.locator(".chart[data-drawn=wide]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate(OVERLAPS) == []
    page.get_by_text("Contents").click()
    page.locator("nav").get_by_text("Key audit").click()
    expect(page.locator("#key_audit h2")).to_be_in_viewport()


def test_no_labels_overlap_with_fifty_models(visit, tmp_path):
    study = rich_study(tmp_path, many_names(50), n_questions=24)
    job.run(study)
    page = visit(study.layout.report)
    assert page.evaluate(OVERLAPS) == [] and page.trouble == []

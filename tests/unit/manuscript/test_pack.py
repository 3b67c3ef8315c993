"""The files of the pack, for a study whose names are hostile."""

import re
import zipfile
from contextlib import chdir
from xml.etree import ElementTree

import docx
import openpyxl
import pandas as pd
import pypdfium2
import pytest
from openpyxl.utils.escape import unescape
from PIL import Image

from examinee.manuscript import job
from examinee.manuscript.convert import converting
from examinee.manuscript.edits import keep_edits
from examinee.manuscript.figures import export
from examinee.manuscript.references import WORKS
from examinee.report.figures import Figure
from examinee.report.figures.plots.bars import StackedBars
from examinee.report.palette import Look
from examinee.report.paper_tables import paper_tables
from examinee.report.sections import figures
from examinee.report.tables import DECLARED, Tables
from support.packs import word_text
from support.reports import HOSTILE, SECRET_OPTION, SECRET_REPLY, SECRET_STEM, rich_study

NAMES = [*HOSTILE, "<r>-1</r>"]


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    study = rich_study(folder, NAMES, 40, title="A <b>bell\x07 & {0}")
    study.layout.figures.mkdir(parents=True)
    (study.layout.figures / "figure-9-stale.png").touch()
    with chdir(folder):
        job.run(study)
    return study.layout


def test_every_figure_is_in_three_forms_at_the_journals_width(layout):
    svgs = list(layout.figures.glob("*.svg"))
    drawn = {figure.name for figure in figures(Tables(layout))}
    assert {svg.stem.split("-", 2)[2] for svg in svgs} == drawn
    assert len(list(layout.figures.iterdir())) == 3 * len(drawn)
    for svg in svgs:
        assert ElementTree.parse(svg).getroot().get("width") == "180mm"
        with pypdfium2.PdfDocument(svg.with_suffix(".pdf")) as pdf:
            assert pdf[0].get_width() / 72 * 25.4 == pytest.approx(180, abs=0.1)
        with Image.open(svg.with_suffix(".png")) as png:
            assert (png.width, round(png.info["dpi"][0])) == (2126, 300)
            assert png.convert("L").getextrema()[0] < 128


def test_one_column_figures_keep_their_text_legible(layout, tmp_path):
    with converting() as convert:
        (picture,) = export(figures(Tables(layout))[:1], tmp_path, 85, convert).values()
    assert Image.open(picture.png).width == 1004
    svg = picture.png.with_suffix(".svg").read_text()
    pixels = float(ElementTree.fromstring(svg).get("viewBox").split()[2])
    smallest = min(map(float, re.findall(r'font-size="([\d.]+)px"', svg)))
    assert smallest * 85 / pixels / 25.4 * 72 > 7.5


def test_a_control_character_in_a_label_is_drawn(tmp_path):
    plot = StackedBars({"bell\x07": {Look("unreadable", "red"): 1}}, "Responses")
    export([Figure("odd", "", "", plot)], tmp_path, 180, convert=lambda svg: None)
    assert "bell�" in ElementTree.parse(tmp_path / "figure-S1-odd.svg").getroot().itertext()


def test_the_workbook_holds_every_table_cell_for_cell(layout):
    book, tables = openpyxl.load_workbook(layout.workbook), Tables(layout)
    assert set(book.sheetnames) == {"Contents", "Columns", *DECLARED}
    for name in DECLARED:
        header, *rows = book[name].values
        assert list(header) == list(DECLARED[name].columns)
        expected = [[None if v == "" else v for v in vars(r).values()] for r in tables.rows(name)]
        assert len(rows) == len(expected)
        for row, cells in zip(rows, expected, strict=True):
            read = [unescape(v) if isinstance(v, str) else v for v in row]
            assert read == [float(f"{v:.16G}") if isinstance(v, float) else v for v in cells]


def test_names_stay_text_and_negative_numbers_stay_numbers(layout):
    book = openpyxl.load_workbook(layout.workbook)
    assert not any(c.data_type == "f" for sheet in book for row in sheet.iter_rows() for c in row)
    models, thetas = list(book["rasch_abilities"].iter_cols(min_row=2, values_only=True))[:2]
    assert set(models) == set(NAMES) and min(thetas) < 0

    table = pd.read_csv(layout.table("rasch_abilities"))
    assert "'=1+1" in set(table["model"]) and table["theta"].min() < 0
    for path in (layout.draft, layout.checklist):
        lines = word_text(path).splitlines()
        assert all(name in lines for name in NAMES)
    assert word_text(layout.draft).startswith("A <b>bell� & {0}\n")
    chart = ElementTree.parse(next(layout.figures.glob("*-accuracy.svg")))
    assert {"=1+1", "{{ 1 }}"} <= {text.rstrip("†") for text in chart.getroot().itertext()}
    assert not chart.findall(".//{*}script")


def test_the_pack_holds_no_exam_content_or_private_host(layout):
    for path in (layout.draft, layout.checklist, layout.workbook):
        with zipfile.ZipFile(path) as parts:
            xml = "".join(parts.read(n).decode() for n in parts.namelist() if n.endswith(".xml"))
        for private in (SECRET_STEM, SECRET_OPTION, SECRET_REPLY, "lab.internal"):
            assert private not in xml


def test_tables_1_to_3_are_the_reports(layout):
    shown = docx.Document(layout.draft).tables[:3]
    for table, grid in zip(shown, paper_tables(Tables(layout)).values(), strict=True):
        rows = [[cell.text for cell in row.cells] for row in table.rows]
        assert rows[-len(grid.rows) :] == [list(row) for row in grid.rows]


def test_each_figure_has_a_caption_alt_text_and_a_mention_in_order(layout):
    document, text = docx.Document(layout.draft), word_text(layout.draft)
    numbers = {svg.stem.split("-")[1] for svg in layout.figures.glob("*.svg")}
    captions = re.findall(r"^Figure (S?\d+)\. ", text, re.MULTILINE)
    assert set(captions) == numbers and len(document.inline_shapes) == len(numbers)
    assert all(shape._inline.docPr.get("descr") for shape in document.inline_shapes)
    pointers = " ".join(re.findall(r"See .*?(Figures? [^.]*)\.$", text, re.MULTILINE))
    assert sorted(re.findall(r"S?\d+", pointers), key=lambda n: n.startswith("S")) == captions


def test_references_are_numbered_as_they_are_first_cited(layout):
    body, rest = word_text(layout.draft).split("\nReferences\n")
    cited = list(dict.fromkeys(re.findall(r" \[(\d+)\]", body)))
    assert cited == re.findall(r"^(\d+)\.\t", rest, re.MULTILINE)
    assert cited == [str(n) for n in range(1, len(WORKS))]  # All but Tesseract.
    versions = {row.name: row.version for row in Tables(layout).rows("software")}
    assert all(f"{name} {versions[name]}" in body for name in ("R", "lme4", "mirt", "Python"))


def test_what_is_open_is_highlighted_and_nothing_else_is(layout):
    runs = [run for paragraph in docx.Document(layout.draft).paragraphs for run in paragraph.runs]
    marked = [run.text for run in runs if run.font.highlight_color]
    assert marked == [run.text for run in runs if run.text.startswith("[Author: ")] != []


def test_an_edited_file_is_kept_once(layout):
    assert keep_edits(layout) == []
    original = layout.draft.read_bytes()
    layout.draft.write_bytes(b"edited")
    (copy,) = keep_edits(layout)
    assert copy.read_bytes() == b"edited" and keep_edits(layout) == []
    layout.draft.write_bytes(original)

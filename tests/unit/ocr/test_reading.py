import re
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytesseract
import pytest

from examinee.errors import StudyError
from examinee.ocr.options import latinised
from support.outside import outside_file
from support.papers.screenshots import OPTIONS, STEM, Look

TEXT = "\n".join([STEM, *OPTIONS])
LOOKS = [
    Look(),
    Look(font="Helvetica-Bold", ground="#fff8ec"),
    Look(font="Times-Roman", scale=1.4),
    Look(font="Courier", scale=6),
    Look(ground="#121212", ink="#e8e8e8"),
    Look(ground="#121212", ink="white", boxes=("#2c2c34",)),
    Look(boxes=("#eef2f8",), radio=True),
    Look(boxes=("#e8eefc", "white")),
    Look(boxes=("#ffd0d0", "#c8dcff", "#fff0a0", "#c8f0c8")),
    Look(ink="#203080", jpeg=40),
    Look(figure=True),
    *(Look(degrees=degrees, scale=3) for degrees in (2.5, -4, 90, 180, 270)),
]


def test_ordinary_screenshots_are_read_and_none_is_refused(album):
    for look in LOOKS:
        album.add(look=look)
    read = album.read()
    assert read["text"].str.startswith(STEM).all()
    assert read[list("ABCD")].to_numpy().tolist() == [[o[3:] for o in OPTIONS]] * len(LOOKS)
    assert read["flagged"].tolist() == [look.figure for look in LOOKS]
    assert Path("results/ocr/2024/1.txt").read_text() == f"{TEXT}\n"


def test_each_flag(album):
    album.add(stem="", options=("",))
    album.add(options=OPTIONS[:3])
    album.add(stem="Identify the lesion in the image.")
    album.add(stem="Identify the lesion in the image.", look=Look(figure=True))
    flags = album.read()[["empty", "options_missing", "has_figure", "figure_absent", "flagged"]]
    assert [set(row.index[row]) for _, row in flags.iterrows()] == [
        {"empty", "options_missing", "flagged"},
        {"options_missing", "flagged"},
        {"figure_absent", "flagged"},
        {"has_figure", "flagged"},
    ]


def test_images_share_a_process_and_none_is_read_twice(album, monkeypatch):
    runs, real = [], pytesseract.image_to_data
    monkeypatch.setattr(pytesseract, "image_to_data", lambda *a: runs.append(a) or real(*a))
    for number in (1, 2, 3, 4, 4):
        album.add(stem=f"What is found on day {number}?")
    first = album.read()
    assert [text.split("?")[0][-1] for text in first["text"]] == list("12344")
    assert len(Path("journal/tesseract.jsonl").read_text().splitlines()) == 4
    shutil.rmtree("results")
    assert album.read().equals(first)
    assert len(runs) == 2


def test_an_unknown_language_is_named(album):
    album.add()
    album.config["ocr"] = {"language": "english"}
    with pytest.raises(StudyError, match=r"no language 'english'\. Did you mean 'eng'"):
        album.read()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_correction_replaces_the_text_and_clears_the_flag(album, encoding):
    album.add(options=OPTIONS[:3])
    typed = TEXT.replace("scurvy", "Ménière’s disease")
    album.correct(1, typed.replace("\n", "\r\n"), encoding)
    row = album.read().loc["1"]
    assert (row["text"], row["D"], row["corrected"], row["flagged"]) == (
        typed,
        "Biotin",
        True,
        False,
    )


@pytest.mark.parametrize(
    ("number", "text", "message"),
    [
        (7, TEXT, "no question image has this name"),
        (1, " \n", "holds no plain text"),
        (1, "x" * 1_000_001, "over the limit"),
        (1, f"{TEXT}\nAns. b", r"review/ocr/2024/1.txt.*shows its answer"),
    ],
    ids=["misnamed", "empty", "huge", "answered"],
)
def test_a_correction_that_cannot_be_used_stops_the_study(album, number, text, message):
    album.add()
    album.correct(number, text)
    with pytest.raises(StudyError, match=message):
        album.read()


def test_real_question_images(album):
    folder = outside_file("data/images")
    album.config["questions"] = [{"table": folder / "key.csv", "images": folder}]
    truth = pd.read_csv(folder / "truth.csv", dtype={"question": str}).set_index("question")
    read = album.read().loc[truth.index]

    def words(text):
        return Counter(re.findall(r"\w+", latinised(text).lower()))

    assert list(map(words, read["text"])) == list(map(words, truth["text"]))
    assert read["has_figure"].tolist() == truth["has_figure"].tolist()
    assert read.index[read["figure_absent"]].tolist() == ["9"]
    assert not read["options_missing"].any()

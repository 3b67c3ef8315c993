"""Each row gets its own image, and none goes missing unnoticed."""

from pathlib import Path

import pytest
from PIL import Image

from support.tables import exam_of, refusal

KEY = "year,question,key\n2021,7,A\n2022,7,B\n"


def draw(*names):
    """The width of an image tells which it is: 101, 102 and so on."""
    for width, name in enumerate(names, 101):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (width, 100), 128).save(name)


def widths(key, **source):
    found = []
    for path in exam_of(key, **source)["image"]:
        with Image.open(path) as image:
            found.append(image.width)
    return found


@pytest.mark.parametrize("name", ["{}/7.png", "{}/007.JPG", "{}/Q7.png", "{}_7.png", "{} Q7.png"])
def test_the_names_that_imply_a_question(name):
    draw(*(f"images/{name.format(year)}" for year in (2022, 2021)), "images/2021/._7.png")
    assert widths(KEY, images="images") == [102, 101]


def test_a_column_may_name_the_file():
    draw("images/shots/b.png", "images/a.png")
    assert widths("question,key,image\n1,A,a\n2,B,shots\\b.png\n", images="images") == [102, 101]


def test_a_table_cannot_name_a_file_outside_the_study(tmp_path, monkeypatch):
    draw("private.png", "study/images/1.png")
    monkeypatch.chdir("study")
    for name in ("../private.png", tmp_path / "private.png"):
        assert "there is no image" in refusal(exam_of, f"question,key,image\n1,A,{name}\n")


def test_a_missing_image_an_image_with_no_row_and_a_double_are_each_named(caplog):
    draw("images/2021/7.png", "images/2021/7.jpg", "images/2022/8.png")
    message = refusal(exam_of, KEY, images="images")
    assert "row 2: both images/2021/7.jpg and images/2021/7.png" in message
    assert "row 3: question 2022/7 has no image" in message
    assert "no row for these images" in caplog.text
    assert "images/2022/8.png" in caplog.text


def test_a_misnamed_figure_does_not_leave_its_question_to_be_asked_without_it():
    draw("images/2021/seven.png")
    typed = "year,question,key,text,A,B\n2021,7,A,What is shown?,x,y\n"
    assert "no row for images/2021/seven.png" in refusal(exam_of, typed, images="images")

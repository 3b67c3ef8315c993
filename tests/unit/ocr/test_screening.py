"""Images that show their answer."""

import re

import pytest

from examinee.errors import StudyError
from support.papers.screenshots import OPTIONS, STEM, Look


def refused(album):
    with pytest.raises(StudyError) as stop:
        album.read()
    return [int(number) for number in re.findall(r"question 2024/(\d+)", str(stop.value))]


def test_every_image_with_an_answer_line_is_named(album):
    lines = ["Ans. b", "Ans. c", "Ans:c", "Answer: (B)", "Ans: 2", "Correct Answer - D", "Key: A"]
    lines += ["Answer: Ascorbate", "Explanation: Collagen needs it.", "Ans (a)", "ANS. D"]
    looks = [Look(), Look(ground="#121212", ink="white"), Look(font="Times-Roman", scale=1.4)]
    looks += [Look(figure=True), Look(degrees=90, scale=3), Look(ink="#999999", jpeg=50)]
    for line in lines:
        album.add(below=line, look=looks[len(album.rows) % len(looks)])
    album.add(below="Choose the correct answer.")
    album.config["models"]["m"]["input"] = "image"
    assert refused(album) == list(range(1, len(lines) + 1))


def test_an_answer_on_a_banner_or_in_pale_ink_is_seen(album):
    colours = [("#198754", "white"), ("black", "white"), ("yellow", "black")]
    for below in [*colours, ("white", "#aaaaaa"), ("white", "orange")]:
        album.add(below="Answer: B", look=Look(below=below))
    assert refused(album) == [1, 2, 3, 4, 5]


def test_a_highlight_or_colour_stops_the_study_only_on_the_keyed_option(album, caplog):
    album.add(mark="highlight")
    album.add(mark="colour")
    album.add(mark="highlight", look=Look(boxes=("#eef2f8",), radio=True))
    album.add(mark="highlight", key="C")
    assert refused(album) == [1, 2, 3]
    album.config["ocr"] = {"false_alarms": ["2024/1", "2024/2", "2024/3"]}
    album.read()
    assert "A wrong option stands out, and may sway a model, in: 2024/4." in caplog.text


def test_bold_type_stops_the_study_once_it_has_found_the_key_twice(album):
    album.add(mark="bold")
    album.read()
    album.add(mark="bold", stem="Which is water-soluble?")
    assert refused(album) == [1, 2]


def test_a_correction_hides_an_answer_from_the_text_but_not_from_the_image(album):
    album.add(below="Ans. b")
    album.correct(1, "\n".join([STEM, *OPTIONS]))
    assert "Ans" not in album.read().loc["1", "text"]
    album.config["models"]["sighted"] = {"provider": "lab", "id": "v", "input": "image"}
    assert refused(album) == [1]

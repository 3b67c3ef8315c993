from pathlib import Path

import pandas as pd

from support.papers import Layout, write_paper
from support.papers.screenshots import screenshot
from support.study import StudyFolder


def test_a_pdf_is_asked_by_each_route_once_no_image_shows_its_answer(tmp_path, provider):
    routes = ("image", "ocr", "text")
    study = StudyFolder(
        tmp_path,
        questions=[{"pdf": "2031.pdf"}, {"table": "key.csv", "images": "images"}],
        runs=1,
        providers={"lab": {"base_url": provider.url}},
        models={
            route: {"provider": "lab", "id": route, "input": route}
            | ({"skip_years": [2030]} if route == "text" else {})
            for route in routes
        },
    )
    truths = write_paper(tmp_path / "2031.pdf", Layout(explanations=True, skip=(2,)), 4)
    study.write("key.csv", "year,question,key\n2030,1,B\n")
    image = Path(tmp_path, "images/2030/1.png")
    screenshot(image, below="Ans. b")
    output = study.run("shards", fails=True)
    assert 'question 2030/1 has an image that shows its answer ("Ans. b")' in output
    assert "Question 2 was not found" in output
    assert not provider.calls

    screenshot(image)
    study.run("responses")
    assert len(provider.calls) == 3 * len(truths) + 2
    assert not any("Ans." in call.prompt or "Because" in call.prompt for call in provider.calls)
    questions = pd.read_parquet(tmp_path / "results/questions.parquet")
    assert questions["key"].tolist() == ["B", *(truth.key for truth in truths)]

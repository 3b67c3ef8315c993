import base64
import json
import shutil
from pathlib import Path

import pytest

from examinee.ask import job as ask_job
from examinee.errors import StudyError
from examinee.ocr.job import preview
from support.provider import Response, answer

MARKDOWN = "**Which** is read?\n\n![img-0.jpeg](img-0.jpeg)\n\nA. One\nB. Two\nC. Three\nD. Four"


def page(markdown=MARKDOWN):
    pages = [{"index": 0, "markdown": markdown, "images": []}]
    return Response({"pages": pages, "model": "ocr", "usage_info": {"pages_processed": 1}})


def refusal(status, message, **headers):
    return Response({"object": "error", "message": message, "code": "3740"}, status, headers)


@pytest.fixture
def paid(album, provider, monkeypatch):
    monkeypatch.setenv("MISTRAL_API_KEY", "made-up-key")
    album.config["providers"] = {name: {"base_url": provider.url} for name in ("lab", "mistral")}
    album.config["providers"]["mistral"]["api_key_env"] = "MISTRAL_API_KEY"
    album.config |= {"ocr": {"engine": "mistral"}, "runs": 1}
    provider.respond = lambda request: page() if request.path == "/v1/ocr" else answer(request)
    for number in range(3):
        album.add(stem=f"What is found on day {number}?")
    return album


def test_each_image_is_paid_for_once_and_its_text_reaches_the_model(paid, provider):
    assert preview(paid.study())[1] == 3
    assert not provider.calls
    read = paid.read()
    assert read["has_figure"].all()
    assert set(read["engine"]) == {"mistral-ocr-2512"}
    calls = provider.take_calls()
    assert {call.headers["authorization"] for call in calls} == {"Bearer made-up-key"}
    sent = {base64.b64decode(call.body["document"]["image_url"].split(",")[1]) for call in calls}
    assert sent == {file.read_bytes() for file in Path("results/images").iterdir()}
    journal = Path("journal/mistral-ocr.jsonl").read_text()
    assert [json.loads(line)["cost_usd"] for line in journal.splitlines()] == [0.002] * 3
    assert "made-up-key" not in journal

    shutil.rmtree("results")
    assert paid.read().equals(read)
    assert not provider.calls
    ask_job.run(paid.study(), "m")
    assert "Which is read?\nA. One" in provider.calls[0].prompt


def test_the_budget_stops_it_and_a_higher_one_pays_only_for_the_rest(paid, provider):
    paid.config["budget_usd"] = 0.004
    with pytest.raises(StudyError, match=r"Mistral OCR: .* raise budget_usd"):
        paid.read()
    assert provider.n_calls == 2
    paid.config["budget_usd"] = 1
    paid.read()
    assert provider.n_calls == 3


def test_a_busy_server_is_tried_again(paid, provider):
    busy = refusal(429, "Rate limit exceeded", **{"Retry-After": "0"})
    provider.respond = lambda request: busy if request.attempt == 1 else page()
    assert len(paid.read()) == 3
    assert provider.n_calls == 6


def test_a_bad_key_is_named(paid, provider):
    provider.respond = lambda request: refusal(401, "Unauthorized")
    with pytest.raises(StudyError, match=r"Mistral OCR: .*MISTRAL_API_KEY"):
        paid.read()


def test_a_model_of_unknown_price_is_not_called(paid, provider):
    paid.config["ocr"]["model"] = "mistral-ocr-next"
    with pytest.raises(StudyError, match="price_per_1000_pages"):
        paid.read()
    assert not provider.calls


def test_nothing_is_paid_for_text_that_no_model_is_shown(paid, provider):
    paid.correct(1, "Typed?\nA. a\nB. b\nC. c\nD. d")
    paid.read()
    assert len(provider.take_calls()) == 2
    paid.add()
    paid.config["models"]["m"]["input"] = "image"
    paid.read()
    assert not provider.calls


def test_a_shown_answer_stops_the_study_before_any_payment(paid, provider):
    paid.add(below="Ans. b")
    with pytest.raises(StudyError, match="shows its answer"):
        paid.read()
    assert not provider.calls


def test_an_answer_that_only_mistral_reads_stops_the_study(paid, provider):
    provider.respond = lambda request: page(f"{MARKDOWN}\n\n**Ans.** b")
    with pytest.raises(StudyError, match="shows its answer"):
        paid.read()

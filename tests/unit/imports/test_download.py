"""An import by address is fetched once, and is never other than the pinned file."""

import gzip
import hashlib
from pathlib import Path

import pytest
from pydantic import ValidationError

from examinee.config.sources import ImportSource
from examinee.imports.download import local_file
from support.provider import Response
from support.tables import refusal, saved

CONTENT = b"model,question,selected,key\nm,1,A,A\n"
DIGEST = hashlib.sha256(CONTENT).hexdigest()


def pinned(provider, response, **settings):
    provider.pages["/v1/earlier.csv"] = response
    return ImportSource(url=f"{provider.url}/earlier.csv", sha256=DIGEST.upper(), **settings)


def test_it_is_fetched_once_and_checked_each_time(provider):
    source = pinned(provider, Response(CONTENT))
    assert local_file(source).read_bytes() == local_file(source).read_bytes() == CONTENT
    assert len(provider.gets) == 1
    source.file.write_text("changed")
    assert "Delete it to download it again" in refusal(local_file, source)


def test_a_local_copy_needs_no_server(provider):
    source = pinned(provider, Response(CONTENT), path=saved(CONTENT))
    assert local_file(source) == Path("table.csv")
    assert not provider.gets


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (Response(CONTENT + b"m,2,A,A\n"), "is not the expected file"),
        (Response(status=404), "HTTP 404"),
        (Response(hang_up=True), "no connection"),
        (Response(status=302, headers={"Location": "/v1/earlier.csv"}), "could not be downloaded"),
        (
            Response(gzip.compress(bytes(1_000_000)) * 501, headers={"Content-Encoding": "gzip"}),
            "more than 500 MB",
        ),
    ],
    ids=["another file", "gone", "dropped", "endless redirects", "bomb"],
)
def test_a_bad_download_leaves_nothing_behind(provider, response, cause):
    assert cause in refusal(local_file, pinned(provider, response))
    assert not [path for path in Path().rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "settings",
    [
        {"url": "http://127.0.0.1/a.csv"},
        {"url": "http://127.0.0.1/a.csv", "sha256": "abc"},
        {"url": "file:///a.csv", "sha256": DIGEST},
        {"url": "http://me:secret@127.0.0.1/a.csv", "sha256": DIGEST},
    ],
)
def test_an_address_needs_http_a_digest_and_no_password(settings):
    with pytest.raises(ValidationError):
        ImportSource(**settings)

import shutil

import pytest
from playwright.sync_api import sync_playwright

from examinee.report import job
from support.reports import HOSTILE, rich_study


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """Nearly every analysis, with hostile names throughout, and both pages written."""
    folder = tmp_path_factory.mktemp("report")
    made = rich_study(folder, [*HOSTILE, "Plain 1", "Plain 2"], title=HOSTILE[0])
    job.run(made)
    return made


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def visit(browser):
    """Opens a file with the network off. `page.trouble` gathers errors and requests."""

    def opened(path, width=1280):
        page = browser.new_context(
            viewport={"width": width, "height": 800}, offline=True
        ).new_page()
        trouble = page.trouble = []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("request", lambda asked: asked.url.startswith("file:") or trouble.append(asked.url))
        page.goto(path.as_uri())
        page.wait_for_function(
            "!document.querySelector('.chart:not([data-drawn])')", timeout=90_000
        )
        return page

    return opened

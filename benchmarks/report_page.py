"""The size of a report, and how long headless Chromium takes to open it."""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from support.outside import outside_file
from support.study import StudyFolder

STUDIES = {"The paper": "paper/responses.csv", "MMLU-Redux": "data/responses/mmlu_redux.csv.gz"}
STAGES = (
    "document.querySelector('.chart[data-drawn]')",
    "!document.querySelector('.chart:not([data-drawn])')",
)


def seconds_to_first_and_last_chart(browser: Browser, report: Path) -> list[float]:
    page, seconds = browser.new_page(), []
    started = time.perf_counter()
    page.goto(report.as_uri(), wait_until="commit")
    for reached in STAGES:
        page.wait_for_function(reached)
        seconds.append(time.perf_counter() - started)
    return seconds


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, responses in STUDIES.items():
            with tempfile.TemporaryDirectory() as folder:
                StudyFolder(folder, imports=[{"path": outside_file(responses)}]).run("report")
                report = Path(folder, "results/report.html")
                first, last = seconds_to_first_and_last_chart(browser, report)
                megabytes = report.stat().st_size / 1e6
                print(f"| {name} | {megabytes:.1f} MB | {first:.1f} s | {last:.1f} s |")


if __name__ == "__main__":
    main()

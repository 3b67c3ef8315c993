"""The docs keep up with the code."""

import re
import runpy

import pytest
from ruamel.yaml import YAML

from examinee.config.study import Study
from support.study import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "example/README.md"]


def test_the_schema_and_the_reference_pages_are_current():
    for path, text in runpy.run_path(ROOT / "docs/generate.py")["generated_files"]().items():
        assert path.read_text(encoding="utf-8") == text, "Run: ./run python docs/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_within_the_project_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert not [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme]


@pytest.mark.parametrize("name", ["config", "paper", "paper-openrouter"])
def test_the_shipped_configs_are_valid(name):
    assert Study.model_validate(YAML(typ="safe").load(ROOT / f"config/{name}.yaml")).models

import shutil

import pytest

from support.papers import Layout, mistakes
from support.papers.word import export, write_word_paper

LAYOUTS = {
    "inline": Layout(explanations=True, statements="{n}."),
    "numbered": Layout(option="{n}.", answer="Answer: {n}", spacing=0),
    "columns": Layout(question="Q{n}.", option="{A}.", columns=2, answer="", key_list="lines"),
    "dense": Layout(option="{a})", columns=2, size=9, spacing=0, explanations=True),
    "tables": Layout(per_line=2, answer="", key_list="rows"),
    "bold": Layout(answer="", mark="bold"),
    "highlight": Layout(answer="", mark="highlight", spacing=2),
    "boxed": Layout(question="Q{n}", option="{A}"),
}


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("word")
    truths = {
        name: write_word_paper(folder / f"{name}.docx", layout, boxed=name == "boxed")
        for name, layout in LAYOUTS.items()
    }
    export(folder)
    return folder, truths


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_paper_exported_from_word(cut, papers, name):
    folder, truths = papers
    assert mistakes(cut(folder / f"{name}.pdf"), truths[name]) == []

"""Studies that are asked in this process, and reading the archives and Word files made of them."""

import io
import json
import re
import zipfile
from importlib import import_module
from pathlib import Path

import docx
import pandas as pd

from examinee.config.load import load_study
from examinee.layout import CONFIG, folder_name
from examinee.workflow.tools import use_tool
from support.provider import Response, completion, letter_for

STEM, OPTION, REPLY, EXPLANATION = "Zebrafish", "Quokka", "Wombat", "Axolotl"
CONTENT = (STEM, OPTION, REPLY, EXPLANATION)


def confidential_exam(n_questions=16):
    """Some options cannot be shuffled, and only one of the extra columns forms groups."""
    rows = []
    for n in range(1, n_questions + 1):
        options = [f"{OPTION} {word}" for word in ("alpha", "beta", "gamma", "delta")]
        options[3] = {0: "None of the above", 1: f"Both A and B {OPTION}s"}.get(n % 5, options[3])
        row = {"year": 2021 + n % 2, "question": n, "key": "ABCD"[n % 4]}
        rows.append(
            row
            | {"text": f"{STEM} number {n}?", **dict(zip("ABCD", options, strict=True))}
            | {"topic": f"{EXPLANATION}itis" if n == 1 else ("Heart", "Kidney")[n % 3 == 0]}
            | {"explanation": f"{EXPLANATION} {n}", "case": f"{EXPLANATION} {n % 2} " * 12}
        )
    return pd.DataFrame(rows).to_csv(index=False)


def confiding(request):
    """A reply with content of its own, which cannot be read for question 3."""
    choice = "" if re.search(r"number 3\b", request.prompt) else f"Answer: {letter_for(request)}"
    return Response(completion(f"{REPLY} thoughts.\n{choice}", model=request.model))


def configured(config):
    """The study of this config, in the current folder."""
    CONFIG.parent.mkdir(exist_ok=True)
    CONFIG.write_text(json.dumps(config, default=str))
    return load_study([CONFIG])


def run_job(module, study, *arguments):
    import_module(f"examinee.{module}").run(study, *arguments)


def collect(study):
    if study.questions:
        run_job("questions.job", study)
        if pd.read_parquet(study.layout.exam)["image"].ne("").any():
            run_job("ocr.job", study)
    run_job("imports.job", study)
    for name in study.asked_models:
        run_job("ask.job", study, folder_name(name))
    run_job("score.job", study)
    return study


def analyse(study):
    use_tool("r")
    run_job("statistics.job", study)
    return study


def tables_in(folder):
    return {file.name: file.read_bytes() for file in sorted(Path(folder).glob("*.csv"))}


def readable_members(archive):
    """By name: all that a person could read in each file."""
    with zipfile.ZipFile(archive) as members:
        return {name: name + _readable(name, members.read(name)) for name in members.namelist()}


def _readable(name, content):
    text = content.decode(errors="replace")
    if name.endswith(".parquet"):
        text += pd.read_parquet(io.BytesIO(content)).to_csv()
    return text


def word_text(path):
    """Paragraphs, and then the cells of tables, one a line."""
    document = docx.Document(path)
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])

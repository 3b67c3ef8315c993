"""What lm-eval writes with `--log_samples`."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from examinee.files.content import read_text
from examinee.files.records import as_text, json_values
from examinee.imports.log import Log, sampling_settings
from examinee.keys import EITHER, LETTERS
from examinee.questions.answers import spell
from examinee.questions.columns import IDENTITY
from examinee.questions.headings import QUESTION_ALIASES, recognise
from examinee.questions.sheet import with_vignettes

_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl")


def read_lm_eval_log(path: Path) -> Log:
    named = _NAME.fullmatch(path.name)
    task, started = (named["task"], named["time"]) if named else (path.stem, "")
    results_file = path.with_name(f"results_{started}.json")
    results = json.loads(read_text(results_file)) if results_file.exists() else {}
    config = results.get("configs", {}).get(task, {})
    settings = sampling_settings(config.get("generation_kwargs") or {})

    # Each filter repeats the row, with the same raw replies.
    lines = json_values(path, read_text(path)).values()
    samples = list({sample["doc_id"]: sample for sample in lines}.values())
    responses = [
        facts | answer | {"run": str(run)}
        for sample, facts in zip(samples, _facts(samples), strict=True)
        for run, answer in enumerate(_answers(sample), 1)
    ]
    method = [settings, config.get("num_fewshot"), results.get("chat_template_sha")]
    return Log(
        path=path,
        model=results.get("model_name") or "",
        task=task,
        attempt=str(path),
        started=started,
        settings=settings,
        method=json.dumps(method),
        responses=responses,
    )


def _facts(samples: list[Any]) -> list[dict[str, str]]:
    """Each `doc` is a row of a bank. Without identifiers they count from 1, as our banks do."""
    docs = pd.DataFrame(
        [{name: as_text(value).strip() for name, value in s["doc"].items()} for s in samples],
        dtype="str",
    ).fillna("")
    headings = recognise(docs, QUESTION_ALIASES, {})
    wanted = [name for name in (*IDENTITY, "text", "options", *LETTERS) if name in headings]
    facts = pd.DataFrame({name: docs[headings[name]] for name in wanted}, index=docs.index)
    if "vignette" in headings:
        facts["text"] = with_vignettes(docs[headings["vignette"]], facts.get("text"))
    if "question" not in facts or facts.filter(IDENTITY).duplicated().any():
        facts["question"] = [str(sample["doc_id"] + 1) for sample in samples]
    others = docs.drop(columns=list(headings.values())).add_prefix("@")
    return [{str(k): v for k, v in row.items()} for row in facts.join(others).to_dict("records")]


def _answers(sample: Any) -> list[dict[str, str]]:
    """One for each repeat of a written reply, or one for options ranked by likelihood."""
    first = sample["resps"][0]
    if isinstance(first[0], str) or first[0] is None:
        key = as_text(sample["target"]).strip()
        return [
            {"key": key, "reply": reply or "", "status": "failed" if reply is None else ""}
            for reply in first
        ]
    arguments = sample["arguments"]
    if isinstance(arguments, dict):
        arguments = [list(request.values()) for request in arguments.values()]
    # Requests with no context serve only the mutual-information metric.
    endings = [ending.strip() for context, ending in arguments if context]
    likelihoods = [float(response[0][0]) for response in sample["resps"][: len(endings)]]
    best = likelihoods.index(max(likelihoods))
    answer = {"selected": LETTERS[best], "key": _ranked_key(sample, endings, best)}
    answer["n_options"] = str(len(endings))
    are_labels = all(spell(ending, 1) == LETTERS[place] for place, ending in enumerate(endings))
    return [answer if are_labels else answer | {"options": as_text(endings)}]


def _ranked_key(sample: Any, endings: list[str], best: int) -> str:
    """`target` is an index from 0, a list of them, or the option itself."""
    target = as_text(sample["target"]).strip()
    if re.fullmatch(r"\[\d(, \d)*\]", target):
        return EITHER.join(LETTERS[place] for place in json.loads(target))
    readings = [int(target)] if target.isdecimal() and int(target) < len(endings) else []
    readings += [endings.index(target)] if target in endings else []
    # Where options are themselves numbers, the tool's own mark tells which reading it meant.
    readings.sort(key=lambda place: "acc" in sample and (place == best) != bool(sample["acc"]))
    return LETTERS[readings[0]] if readings else target

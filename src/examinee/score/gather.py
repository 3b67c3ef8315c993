"""Asked and imported responses as one table, in one order, each tied to its question."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from examinee.config.study import Study
from examinee.errors import StudyError

CELL = ["model", "year", "question", "run"]
PROVENANCE = {
    "time": "str",
    "served_model": "str",
    "host": "str",
    "settings": "str",
    "ignored_settings": "str",
    "prompt_tokens": "Int64",
    "completion_tokens": "Int64",
    "reasoning_tokens": "Int64",
    "cost_usd": "float64",
    "latency_s": "float64",
}
_TEXT = ["model", "year", "question", "reply", "given", "outcome", "order", "input", "origin"]
_DTYPES = dict.fromkeys(_TEXT, "str") | {"run": "int64", "has_reply": "bool"} | PROVENANCE


def gather(study: Study, questions: pd.DataFrame) -> pd.DataFrame:
    """One row a response. `item` is its row in `questions`, and `given` an import's selection."""
    imported = pd.read_parquet(study.layout.imports).rename(columns={"selected": "given"})
    parts = [_read_shards(study.layout.shard_list(name)) for name in study.asked_models]
    parts.append(imported.assign(origin="imported"))
    rows = pd.concat([_uniform(part) for part in parts], ignore_index=True)

    items = questions[["year", "question"]].assign(item=range(len(questions)))
    rows = rows.merge(items, on=["year", "question"])
    models = pd.Index(list(dict.fromkeys([*study.models, *sorted(rows["model"].unique())])))
    place = rows[["item", "run"]].assign(model=models.get_indexer(pd.Index(rows["model"])))
    _refuse_overlap(rows[place.duplicated()], study.runs)
    return rows.loc[place.sort_values(["model", "item", "run"]).index].reset_index(drop=True)


def _read_shards(listing: Path) -> pd.DataFrame:
    tables = []
    for path in listing.read_text(encoding="utf-8").splitlines():
        with pq.ParquetFile(path) as shard:
            tables.append(shard.read([n for n in shard.schema_arrow.names if n in _DTYPES]))
    rows: pd.DataFrame = pa.concat_tables(tables, promote_options="permissive").to_pandas()
    return rows.assign(origin="asked", has_reply=True)


def _uniform(rows: pd.DataFrame) -> pd.DataFrame:
    blanks = {name: "" for name, dtype in _DTYPES.items() if dtype == "str"}
    absent = {name: blanks.get(name) for name in _DTYPES if name not in rows}
    return rows.assign(**absent)[list(_DTYPES)].astype(_DTYPES).fillna(blanks)


def _refuse_overlap(repeats: pd.DataFrame, runs: int) -> None:
    """Either choice would drop a response, and keeping both could count one twice."""
    problems = [
        f"'{first.model}' is both asked and imported for {first.year} question {first.question}, "
        f"run {first.run}. Give the asked model another name in the config (which costs nothing), "
        f"or number the imported runs from {runs + 1} to pool the two."
        for first in repeats.drop_duplicates("model").itertuples()
    ]
    if problems:
        raise StudyError(*problems)

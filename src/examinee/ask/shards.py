"""A Parquet file for each year and run of a sitting, made from the journal alone."""

import json
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from examinee.ask.holdings import Holdings
from examinee.ask.journal import Record
from examinee.ask.reply import read_response
from examinee.ask.sitting import Call, Sitting
from examinee.ask.transport import dig
from examinee.files.atomic import replacing, write_text

FORMAT = 1
_TEXT_COLUMNS = (
    *("reply", "reasoning", "outcome", "error", "order", "input", "time", "served_model", "host"),
    *("settings", "ignored_settings", "finish_reason", "request"),
)
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("model", "year", "question")),
        ("run", pa.int64()),
        *((name, pa.string()) for name in _TEXT_COLUMNS),
        *((f"{name}_tokens", pa.int64()) for name in ("prompt", "completion", "reasoning")),
        ("cost_usd", pa.float64()),
        ("latency_s", pa.float64()),
    ],
    metadata={"examinee_format": str(FORMAT)},
)
_BLANK = dict.fromkeys(_TEXT_COLUMNS, "")


def write_shards(sitting: Sitting, held: Holdings, errors: Mapping[tuple[str, int], str]) -> None:
    """`errors` gives, by request and run, why each call that the journal lacks failed."""
    layout, paths = sitting.study.layout, []
    for year, run, calls in sitting.papers():
        lines = "\n".join(json.dumps(_row(sitting, held, call, run, errors)) for call in calls)
        paths.append(layout.shard(sitting.name, year, run))
        with replacing(paths[-1]) as scratch:
            pq.write_table(_table(lines.encode()), scratch, compression="zstd")
    write_text(layout.shard_list(sitting.name), "".join(f"{path}\n" for path in paths))


def _table(lines: bytes) -> pa.Table:
    # Building a table from lists would import pandas, which doubles this job's start.
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    parsing = pyarrow.json.ParseOptions(explicit_schema=SCHEMA)
    table = pyarrow.json.read_json(pa.BufferReader(lines), reading, parsing)
    return table.replace_schema_metadata(SCHEMA.metadata)


def _row(
    sitting: Sitting, held: Holdings, call: Call, run: int, errors: Mapping[tuple[str, int], str]
) -> dict[str, Any]:
    row: dict[str, Any] = _BLANK | {
        "model": sitting.name,
        "year": call.year,
        "question": call.question,
        "run": run,
        "order": call.order,
        "input": sitting.model.route,
        "request": call.request,
    }
    if place := held.place(call, run):
        row |= _provenance(sitting.journal.read(place))
    else:
        row |= {"outcome": "failed", "error": errors[call.request, run]}
    if earlier := held.earlier_cost(call, run):
        row["cost_usd"] = earlier + (row.get("cost_usd") or 0)
    return row


def _provenance(record: Record) -> dict[str, Any]:
    fields = read_response(record["response"])._asdict()
    fields["reply"] = fields.pop("text")
    if record["error"]:
        kinds = (
            dig(record, "response", "error", *path)
            for path in (["error_type"], ["metadata", "error_type"])
        )
        fields["outcome"] = "refused" if "refusal" in kinds else "failed"
    fields |= {name: record[name] for name in ("error", "time", "cost_usd", "latency_s")}
    fields["settings"] = json.dumps(record["settings"], sort_keys=True)
    fields["ignored_settings"] = ",".join(record["ignored_settings"])
    return fields

"""inspect-ai's logs, in its `.eval` and JSON formats."""

import copy
import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import zstandard

from examinee.errors import StudyError
from examinee.files.content import read_text
from examinee.files.limits import MOST_LOG_BYTES, check_size
from examinee.files.records import as_text
from examinee.imports.log import Log, sampling_settings

_ZSTANDARD = 93
_OUTCOMES = {"max_tokens": "truncated", "model_length": "truncated", "content_filter": "refused"}
_USAGE = {
    "prompt_tokens": "input_tokens",
    "completion_tokens": "output_tokens",
    "reasoning_tokens": "reasoning_tokens",
    "cost_usd": "total_cost",
}


def read_inspect_log(path: Path) -> Log:
    if not zipfile.is_zipfile(path):
        whole = json.loads(read_text(path))
        return _log(path, whole, iter(whole.get("samples") or []))
    try:
        with zipfile.ZipFile(path) as archive:
            # A sample that was run again is a second member of the same name.
            members = {member.filename: member for member in archive.infolist()}
            check_size(path, sum(m.file_size for m in members.values()), MOST_LOG_BYTES)
            header = members.get("header.json") or members["_journal/start.json"]
            samples = (
                _member(path, archive, member)
                for name, member in members.items()
                if name.startswith("samples/") and name.endswith(".json")
            )
            return _log(path, _member(path, archive, header), samples)
    except (zipfile.BadZipFile, zstandard.ZstdError, zlib.error, EOFError, RuntimeError):
        raise StudyError(f"{path} is damaged or cut short. Copy it again.") from None


def _member(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Any:
    check_size(path, member.file_size)
    if member.compress_type != _ZSTANDARD:
        with archive.open(member) as content:
            return json.loads(content.read(member.file_size))
    # zipfile learns zstd only in Python 3.14, so it is asked for the packed bytes.
    packed = copy.copy(member)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
    del packed.CRC
    with archive.open(packed) as stream:
        reader = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True)
        data = reader.read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile
    return json.loads(data)


def _log(path: Path, header: Any, samples: Iterator[Any]) -> Log:
    about, plan = header["eval"], header.get("plan") or {}
    settings = sampling_settings(
        (about.get("model_generate_config") or {}) | plan.get("config", {})
    )
    steps = [step.get("params") or {} for step in plan.get("steps", [])]
    solver_shuffles = any(step.get("shuffle") for step in steps)
    return Log(
        path=path,
        model=about["model"],
        task=about["task"].rpartition("/")[2],
        attempt=about.get("task_id") or str(path),
        started=about["created"],
        settings=settings,
        method=json.dumps([settings, about.get("task_args"), steps], sort_keys=True),
        responses=[_response(sample, solver_shuffles) for sample in samples],
    )


def _response(sample: Any, solver_shuffles: bool) -> dict[str, str]:
    """Scores are ignored: ours is the key that counts, and there `C` means correct."""
    output = sample.get("output") or {}
    choice = (output.get("choices") or [{}])[0]
    reply = output.get("completion") or choice.get("message", {}).get("content", "")
    reply = _text(reply, sample)
    # This solver rewrites the replies that it can read. The others' letters cannot be traced.
    if solver_shuffles and not any(s.get("answer") for s in (sample.get("scores") or {}).values()):
        reply = ""
    stem = sample["input"]
    if isinstance(stem, list):
        stem = [message["content"] for message in stem if message["role"] == "user"][-1]
    target = sample.get("target", "")
    failed = sample.get("error") or not choice
    usage = output.get("usage") or {}
    ours = {
        "question": sample["id"],
        "run": sample.get("epoch", 1),
        "text": _text(stem, sample),
        "options": sample.get("choices") or "",
        "key": ",".join(target) if isinstance(target, list) else target,
        "reply": reply,
        "status": "failed" if failed else _OUTCOMES.get(choice.get("stop_reason"), ""),
        "time": sample.get("completed_at"),
        "served_model": "" if failed else output.get("model"),
        "latency_s": output.get("time"),
        **{name: usage.get(theirs) for name, theirs in _USAGE.items()},
    }
    described = {
        "year" if k.lower() == "year" else f"@{k}": v
        for k, v in (sample.get("metadata") or {}).items()
        if not isinstance(v, list | dict)
    }
    return {name: as_text(value).strip() for name, value in (ours | described).items()}


def _text(content: Any, sample: Any) -> str:
    """Without reasoning and images. A long text is kept once, as an attachment."""
    parts = [content] if isinstance(content, str) else [p["text"] for p in content if "text" in p]
    attached = sample.get("attachments") or {}
    return "\n".join(attached.get(part.removeprefix("attachment://"), part) for part in parts)

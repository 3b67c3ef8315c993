"""Writes the files that the code defines: the config's schema and two reference pages."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from examinee.config.study import Study
from examinee.statistics.catalog import TABLES

ROOT = Path(__file__).parent.parent
Schema = dict[str, Any]

_MADE_BY = "<!-- Written by `./run python docs/generate.py`. Edit the source that it reads. -->"
_CONFIG_OPENING = """\
# Config reference

A study is a folder with `config/config.yaml`. Paths are relative to that folder. An unknown key or
a missing file stops the run before any job, and the message names the nearest valid one. Where a
list is expected, one value may stand alone, as in `skip_years: 2024`.

`--configfile FILE` selects another config, and `--config runs=5` replaces one top-level key.
Nothing is inherited from the example. Editors can check a config against
[`config/schema.json`](../config/schema.json)."""
_TABLES_OPENING = """\
# Table reference

Each table is `results/tables/<name>.csv`. A `share` is a fraction of 1, and `points` is a
difference of two shares; both are at full precision. A pair of models is listed once. A table that
the design cannot support has only its header, and `analyses.csv` says why.
[Statistics](statistics.md) gives the methods."""
_TYPE_NAMES = {"string": "text", "integer": "whole number", "boolean": "true or false"}
_LONGEST_DEFAULT = 40


def config_reference(schema: Schema) -> str:
    pages = [_CONFIG_OPENING, _MADE_BY]
    for place, section in _sections(schema, schema, ""):
        rows = [
            (f"`{key}`", _type(field, schema), _default(key, section), _meaning(field, schema))
            for key, field in section["properties"].items()
        ]
        pages += [f"## `{place}`" if place else "## Top level", section["description"]]
        pages.append(_table(("Key", "Value", "Default", "Meaning"), rows))
        pages += [
            f"The default `{key}`:\n\n```text\n{field['default']}\n```"
            for key, field in section["properties"].items()
            if isinstance(field.get("default"), str) and len(field["default"]) > _LONGEST_DEFAULT
        ]
    return "\n\n".join(pages) + "\n"


def table_reference() -> str:
    pages = [_TABLES_OPENING, _MADE_BY]
    for name, table in TABLES.items():
        rows = [(f"`{column}`", *about) for column, about in table.columns.items()]
        pages += [f"## `{name}`", f"{table.title}.", _table(("Column", "Kind", "Meaning"), rows)]
    return "\n\n".join(pages) + "\n"


def generated_files() -> dict[Path, str]:
    schema = Study.model_json_schema()
    return {
        ROOT / "config/schema.json": json.dumps(schema, indent=1, ensure_ascii=False) + "\n",
        ROOT / "docs/config.md": config_reference(schema),
        ROOT / "docs/tables.md": table_reference(),
    }


def _sections(field: Schema, root: Schema, place: str) -> Iterator[tuple[str, Schema]]:
    field = _resolved(field, root)
    if "properties" in field:
        yield place, field
        for key, inner in field["properties"].items():
            yield from _sections(inner, root, f"{place}.{key}".lstrip("."))
    elif "items" in field:
        yield from _sections(field["items"], root, place)
    elif isinstance(field.get("additionalProperties"), dict):
        yield from _sections(field["additionalProperties"], root, f"{place}.<name>")
    for choice in field.get("anyOf", ()):
        yield from _sections(choice, root, place)


def _resolved(field: Schema, root: Schema) -> Schema:
    return root["$defs"][field["$ref"].rpartition("/")[2]] if "$ref" in field else field


def _meaning(field: Schema, root: Schema) -> str:
    return str(field.get("description") or _resolved(field, root)["description"])


def _type(field: Schema, root: Schema) -> str:
    field = _resolved(field, root)
    if "anyOf" in field:
        given = [choice for choice in field["anyOf"] if choice.get("type") != "null"]
        return " or ".join(_type(choice, root) for choice in given)
    if "enum" in field:
        return ", ".join(f"`{value}`" for value in field["enum"])
    if "properties" in field:
        return "settings"
    if field["type"] == "array":
        return f"list of {_type(field['items'], root)}"
    if field["type"] == "object":
        return "mapping"
    name = field.get("format") or _TYPE_NAMES.get(field["type"], field["type"])
    if "minimum" in field and "maximum" in field:
        return f"{name}, {field['minimum']:,g} to {field['maximum']:,g}"
    return name


def _default(key: str, section: Schema) -> str:
    default = section["properties"][key].get("default")
    if key in section.get("required", ()):
        return "required"
    if default is None or isinstance(default, dict) or default == []:
        return ""
    shown = default if isinstance(default, str) else json.dumps(default)
    return "below" if len(shown) > _LONGEST_DEFAULT else f"`{shown}`"


def _table(header: tuple[str, ...], rows: list[Any]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")

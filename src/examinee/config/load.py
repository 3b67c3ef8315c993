"""From YAML files to a `Study`, or to messages that name the key and the remedy."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import ScalarNode

from examinee.config.study import Study
from examinee.errors import StudyError, suggest

MOST_CONFIG_BYTES = 1_000_000


class _LabelKeepingConstructor(SafeConstructor):
    """Keeps labels such as `007` and `2024.10` as typed; pydantic makes the numbers."""

    def construct_number(self, node: ScalarNode) -> object:
        is_whole = str(node.tag).endswith("int")
        number = self.construct_yaml_int(node) if is_whole else self.construct_yaml_float(node)
        return number if str(number) == node.value else _Spelt(node.value, number)


class _Spelt(str):
    """A number whose spelling would be lost."""

    number: float

    def __new__(cls, text: str, number: float) -> "_Spelt":
        spelt = super().__new__(cls, text)
        spelt.number = number
        return spelt


for _tag in ("int", "float"):
    _LabelKeepingConstructor.add_constructor(
        f"tag:yaml.org,2002:{_tag}", _LabelKeepingConstructor.construct_number
    )
_LabelKeepingConstructor.add_constructor(
    "tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str
)


def load_study(files: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> Study:
    """Later files, then `overrides`, replace whole top-level keys: no model is ever inherited."""
    settings: dict[str, Any] = {}
    for file in files:
        settings |= _read_yaml(file)
    settings |= overrides or {}
    given = {key: value for key, value in settings.items() if value is not None}
    try:
        return Study.model_validate(given, context={"check_paths": not given.get("from_archive")})
    except ValidationError as error:
        lines = [line for detail in error.errors() for line in _explain(detail).splitlines()]
        raise StudyError(*(f"{files[-1]}: {line}" for line in lines)) from None


def _read_yaml(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise StudyError(f"{file} does not exist. Make a study with: examinee init FOLDER")
    if file.stat().st_size > MOST_CONFIG_BYTES:
        raise StudyError(f"{file} is larger than 1 MB, so it is not a config.")
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _LabelKeepingConstructor
    try:
        settings = _plain(yaml.load(file.read_bytes()) or {}, False, count())
    except RecursionError:
        raise StudyError(f"{file} nests or repeats its settings too deeply.") from None
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file}, line {mark.line + 1}" if mark else str(file)
        cause = getattr(error, "problem", None) or "the file is not UTF-8 text"
        raise StudyError(
            f"{place}: {cause.split(' with value')[0]}. Indent with spaces, give each key once, "
            "and put quotes around text that holds ':' or '#'."
        ) from None
    if not isinstance(settings, dict):
        raise StudyError(f"{file} must hold settings, as lines such as 'runs: 3'.")
    return settings


def _plain(value: Any, numbers: bool, seen: Iterator[int]) -> Any:
    """`extra_body` has no schema to say what is a number, so there YAML decides."""
    if next(seen) > MOST_CONFIG_BYTES:  # Only aliases can give more values than bytes.
        raise RecursionError
    if isinstance(value, dict):
        return {str(k): _plain(v, numbers or k == "extra_body", seen) for k, v in value.items()}
    if isinstance(value, list):
        return [_plain(item, numbers, seen) for item in value]
    if isinstance(value, _Spelt):
        return value.number if numbers else str(value)
    return value


def _explain(detail: ErrorDetails) -> str:
    location = detail["loc"]
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in location).lstrip(".")
    if detail["type"] == "extra_forbidden":
        return f"{key}: unknown key.{suggest(str(location[-1]), _keys_beside(location))}"
    if detail["type"] == "missing":
        return f"{key}: this key is required."
    message = detail["msg"].removeprefix("Value error, ")
    if detail["type"] in ("model_type", "dict_type"):
        message = "give keys and values here, such as {key: value}."
    return f"{key}: {message}" if key else message


def _keys_beside(location: Sequence[str | int]) -> list[str]:
    section: type[BaseModel] = Study
    in_collection = False
    for part in location[:-1]:
        if in_collection or part not in section.model_fields:
            in_collection = False
            continue
        annotation = section.model_fields[str(part)].annotation
        in_collection = getattr(annotation, "__origin__", None) in (list, dict)
        section = next(_sections_in(annotation), section)
    return list(section.model_fields)


def _sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections_in(argument)

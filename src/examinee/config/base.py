"""What every part of the config shares."""

from pathlib import Path
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationInfo,
)

from examinee.errors import suggest


class Settings(BaseModel):
    """A docstring under a field is its entry in the schema and in the config reference."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        allow_inf_nan=False,
        defer_build=True,
    )


def _must_exist(path: Path, info: ValidationInfo) -> Path:
    path = path.expanduser()
    if not (info.context or {}).get("check_paths") or path.exists():
        return path
    beside = [str(other) for other in path.parent.iterdir()] if path.parent.is_dir() else []
    raise ValueError(f"'{path}' does not exist.{suggest(str(path), beside)}")


def _forward_slashes(path: object) -> object:
    return path.replace("\\", "/") if isinstance(path, str) else path


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
ExistingPath = Annotated[Path, BeforeValidator(_forward_slashes), AfterValidator(_must_exist)]
# Lets `skip_years: 2024` stand for `skip_years: [2024]`.
OneOrMany = BeforeValidator(_as_list)

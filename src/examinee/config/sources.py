"""Where the questions and any earlier results come from."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from examinee.config.base import ExistingPath, Label, OneOrMany, Settings
from examinee.config.papers import PaperPatterns
from examinee.layout import folder_name

DOWNLOADS = Path("downloads")


def _as_cell(value: object) -> object:
    """YAML reads `true` and an empty value as something other than text."""
    return "" if value is None else str(value) if isinstance(value, bool) else value


def _digest(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text.strip()):
        raise ValueError("give the 64 hexadecimal digits that 'shasum -a 256 FILE' prints.")
    return text.strip().lower()


def _download_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("write a full address that starts with https://, or use 'path'.")
    if parts.username or parts.password:
        raise ValueError("keep passwords out of the config: download the file and use 'path'.")
    return parts.geturl()


Cell = Annotated[str, BeforeValidator(_as_cell)]


class TableSource(Settings):
    """What question tables and imports share."""

    year: Label | None = None
    """The year, or any label, for a source that does not give one."""
    sheet: Label | None = None
    """The sheet to read, in a workbook with several."""
    columns: dict[Label, Label] = {}
    """Our name for a column, then the file's heading, as in `{key: Respuesta}`."""
    key_base: int | None = Field(default=None, ge=0, le=1)
    """The number, 0 or 1, that stands for option A where answers are numbers."""
    options: int | None = Field(default=None, ge=2, le=10)
    """How many options an untyped question has. Default: 4, or as many as the keys need."""
    filter: dict[Label, Annotated[list[Cell], OneOrMany]] = {}
    """Keeps the rows that have one of the given values in each given column."""
    human_accuracy: ExistingPath | None = None
    """A table of year, question and the per cent or fraction of people who were right."""


class QuestionSource(TableSource):
    """One table of questions or keys, or one PDF paper."""

    table: ExistingPath | None = None
    """A table with year, question and key; optionally text, A to J, image and any others."""
    images: ExistingPath | None = None
    """A folder of images named `<year>/<question>.png`."""
    images_show: Literal["question", "figure"] | None = None
    """Whether a typed question's image is all of it or only its figure. Default: OCR decides."""
    pdf: ExistingPath | None = None
    """A paper to cut into questions. A `table` beside it supplies or corrects the key."""
    patterns: PaperPatterns = PaperPatterns()
    """Patterns for a PDF whose layout is not recognised."""
    sample: int | None = Field(default=None, ge=1)
    """Keeps this many questions, drawn at random. A larger sample contains every smaller one."""
    seed: int = 1
    """Seeds the sample."""
    leave_out: Annotated[list[Label], OneOrMany] = []
    """Questions to leave out and list, each as `question` or `year/question`."""

    @model_validator(mode="after")
    def _names_its_questions(self) -> Self:
        if not self.table and not self.pdf:
            raise ValueError("add 'table' (the key, also for a folder of images) or 'pdf'.")
        if self.pdf and self.images:
            raise ValueError("a PDF makes its own images. Give 'images' a source of its own.")
        if self.images and not self.images.is_dir() and self.images.exists():
            raise ValueError("'images' must name a folder.")
        return self

    def paths(self) -> list[Path]:
        """The files and folders that this source names."""
        return [path for path in (self.table, self.images, self.pdf, self.human_accuracy) if path]


class ImportSource(TableSource):
    """Earlier results: a table, an inspect-ai or lm-eval log, or a folder of such logs."""

    url: Annotated[str, AfterValidator(_download_address)] | None = None
    """Where to download the file from, once. Needs `sha256`."""
    sha256: Annotated[str, AfterValidator(_digest)] | None = None
    """The file's SHA-256, which is checked before the file is read."""
    path: ExistingPath | None = None
    """The file or folder. With `url`: a local copy, or else where the download is kept."""
    model: Label | None = None
    """Names the model, for a file that holds one model's results."""
    run: int | None = Field(default=None, ge=1, le=1000)
    """The number to give the file's first run, where each run has a file of its own."""
    model_columns: Annotated[list[Label], OneOrMany] = []
    """The columns of a wide sheet that hold answers. Default: those that look like answers."""
    blank: Literal["wrong", "not_asked"] | None = None
    """What an empty answer is. Default: wrong, unless a wide sheet's whole year is empty."""

    @field_validator("path", mode="wrap")
    @classmethod
    def _may_await_download(
        cls, path: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        if info.data.get("url") and isinstance(path, str | Path):
            return Path(str(path).replace("\\", "/")).expanduser()
        return check(path)

    @model_validator(mode="after")
    def _names_its_file(self) -> Self:
        if not self.path and not self.url:
            raise ValueError("add 'path', or 'url' and 'sha256'.")
        if self.url and not self.sha256:
            raise ValueError("add 'sha256', so that the study always reads the same file.")
        return self

    @property
    def file(self) -> Path:
        """Where the results are, or will be once they are downloaded."""
        if self.path:
            return self.path
        name = folder_name(urlsplit(self.url or "").path.rpartition("/")[2])
        return DOWNLOADS / (self.sha256 or "")[:16] / name

    def paths(self) -> list[Path]:
        """The files that results depend on. For a download, its digest says it all."""
        paths = [] if self.url else [self.file]
        if self.file.name.startswith("samples_"):
            paths += sorted(self.file.parent.glob("results_*.json"))
        return [*paths, self.human_accuracy] if self.human_accuracy else paths

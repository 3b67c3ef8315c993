"""A study's published tables, read once, for everything that presents them."""

from collections.abc import Mapping
from functools import cached_property
from types import SimpleNamespace

import pandas as pd

from examinee.files.published import Table
from examinee.layout import Layout
from examinee.ocr.tables import OCR
from examinee.questions.columns import LEFT_OUT
from examinee.report.privacy import without_locations
from examinee.statistics.catalog import TABLES

DECLARED: Mapping[str, Table] = {**TABLES, LEFT_OUT.name: LEFT_OUT, OCR.name: OCR}

# One row of a table, with its columns as attributes. A missing number is `None`.
Row = SimpleNamespace


class Tables:
    """Every declared table by name. One that the study could not support has no rows."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._frames: dict[str, pd.DataFrame] = {}
        self._rows: dict[str, list[Row]] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._frames:
            self._frames[name] = without_locations(name, self._read(DECLARED[name]))
        return self._frames[name]

    def rows(self, name: str, **equal_to: object) -> list[Row]:
        """The table's rows, or those whose named columns hold the given values."""
        if name not in self._rows:
            frame = self[name]
            cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
            columns = list(frame.columns)
            self._rows[name] = [Row(**dict(zip(columns, row, strict=True))) for row in cells]
        rows = self._rows[name]
        for column, value in equal_to.items():
            rows = [row for row in rows if getattr(row, column) == value]
        return list(rows)

    def one(self, name: str, **equal_to: object) -> Row | None:
        return next(iter(self.rows(name, **equal_to)), None)

    def by_model(self, name: str, **equal_to: object) -> dict[str, Row]:
        """The rows of a table that has one for each model, the best model first."""
        rows = {row.model: row for row in self.rows(name, **equal_to)}
        return {model: rows[model] for model in self.models if model in rows}

    def best_first(self, name: str, **equal_to: object) -> list[Row]:
        """The rows of a table that has several for each model."""
        place = {model: place for place, model in enumerate(self.models)}
        return sorted(self.rows(name, **equal_to), key=lambda row: place[row.model])

    def against(self, model: str) -> list[Row]:
        """Paired comparisons with `model`, turned so that each is `other` minus `model`."""
        turned = {}
        for row in self.rows("comparisons", model_b=model):
            turned[row.model_a] = vars(row) | {"other": row.model_a}
        for row in self.rows("comparisons", model_a=model):
            ends = {"difference": row.difference, "ci_low": row.ci_high, "ci_high": row.ci_low}
            negated = {name: end and -end for name, end in ends.items()}
            turned[row.model_b] = vars(row) | negated | {"other": row.model_b}
        return [Row(**turned[other]) for other in self.models if other in turned]

    @cached_property
    def models(self) -> list[str]:
        """Best first, by the ranking that allows for missed questions; unscored models last."""
        ranked = sorted(self.rows("ranks"), key=lambda row: row.rank or len(self["ranks"]))
        rows = [*ranked, *self.rows("accuracy"), *self.rows("statuses")]
        return list(dict.fromkeys(row.model for row in rows))

    @cached_property
    def years(self) -> list[str]:
        rows = [*self.rows("completeness"), *self.rows("accuracy_by_year")]
        return list(dict.fromkeys(row.year for row in rows))

    @cached_property
    def family(self) -> dict[str, str]:
        """Each model's family."""
        known = {row.model: row.family for row in self.rows("models")}
        return {model: known.get(model, model) for model in self.models}

    @cached_property
    def has_images(self) -> bool:
        """If not, any OCR output in the folder is left over from an earlier form of the study."""
        images = pd.read_parquet(self.layout.questions, columns=["image_digest"])["image_digest"]
        return bool((images != "").any())

    def _read(self, table: Table) -> pd.DataFrame:
        if table is OCR and not self.has_images:
            return pd.DataFrame(columns=list(table.columns)).astype(table.dtypes)
        return table.read(self.layout)

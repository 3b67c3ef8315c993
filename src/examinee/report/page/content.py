"""What may be confidential: the questions' words and pictures, and the raw replies."""

import base64
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image

from examinee.layout import Layout
from examinee.questions.columns import IDENTITY, OPTIONS, OWN_COLUMNS
from examinee.report.tables import Tables

# Past this, a browser is slow to open the page.
REPLY_CHARACTERS = 60_000_000
CUT = "\n[… shortened to fit this page …]\n"
_SHORTEST_CUT = 100
_EMBEDDED_PIXELS = (1400, 2800)


@dataclass(frozen=True)
class Content:
    words: dict[str, Any]
    image: str

    def __bool__(self) -> bool:
        return bool(self.image or self.words.keys() - {"facts"})

    def image_source(self, layout: Layout, embed: bool) -> str:
        if not embed:
            return quote(Path(os.path.relpath(self.image, layout.root)).as_posix())
        with Image.open(self.image) as image, io.BytesIO() as small:
            image.thumbnail(_EMBEDDED_PIXELS)
            image.save(small, "WEBP", quality=85, method=2)
            return f"data:image/webp;base64,{base64.b64encode(small.getvalue()).decode()}"


def question_content(questions: pd.DataFrame, tables: Tables) -> list[Content]:
    read = {}
    if tables.has_images:
        texts = pd.read_parquet(tables.layout.transcripts, columns=[*IDENTITY, "text"])
        read = {(year, question): text for year, question, text in texts.to_numpy()}
    extras = [column for column in questions.columns if column not in OWN_COLUMNS]
    contents = []
    for row in questions.astype(object).where(questions.notna(), "").to_dict("records"):
        words = {
            "text": row["text"],
            "options": {letter: row[letter] for letter in OPTIONS if row[letter]},
            "ocr": read.get((row["year"], row["question"])),
            "facts": {name: str(row[name]) for name in extras if row[name] != ""},
        }
        contents.append(Content({name: each for name, each in words.items() if each}, row["image"]))
    return contents


def clipped_replies(layout: Layout) -> pd.DataFrame:
    """Every reply. If they would not fit a page, the longest lose their middles."""
    with pq.ParquetFile(layout.replies) as file:
        if not file.metadata.num_rows:
            return pd.DataFrame()
        batches = file.iter_batches(10_000, columns=["reply"])
        most = _longest_kept(np.concatenate([_lengths(batch) for batch in batches]))
        return pd.concat(_clip(batch.to_pandas(), most) for batch in file.iter_batches(10_000))


def _lengths(batch: pa.RecordBatch) -> np.ndarray:
    return batch.to_pandas()["reply"].str.len().to_numpy()


def _longest_kept(lengths: np.ndarray) -> int:
    most = int(lengths.max())
    while most > _SHORTEST_CUT and np.minimum(lengths, most).sum() > REPLY_CHARACTERS:
        most = int(most * 0.9)
    return most


def _clip(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    reply, half = rows["reply"], most // 2
    if not (long := reply.str.len() > most + len(CUT)).any():
        return rows
    return rows.assign(reply=reply.mask(long, reply.str[:half] + CUT + reply.str[-half:]))

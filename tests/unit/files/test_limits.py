"""A small file that unpacks to a vast one is refused at the real limits."""

import gzip
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from examinee.files import limits
from examinee.files.read import read_table
from support.study import ROOT
from support.tables import refusal, saved, workbook


def test_a_file_too_large_is_not_read():
    with Path("large.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    assert "more than 500 MB" in refusal(read_table, Path("large.csv"))


@pytest.mark.parametrize(
    ("start", "piece", "millions", "limit"),
    [
        (b"", b"a", 4000, "500 MB"),
        (b"", b"\n", 21, "20,000,000 lines"),
        (b"", b",", 101, "100,000,000 cells"),
        (b"", b"a,", 1, "2,000 columns"),
        (b'a,b\n"', b"a", 2, "1,000,000 characters"),
        (b"", b'{"a":1}\n', 6, "5,000,000 rows"),
        (b'[{"a":1}', b",[]", 16, "15,000,000 objects"),
    ],
)
def test_gzip_bombs(start, piece, millions, limit):
    bomb = gzip.compress(start) + gzip.compress(piece * 1_000_000) * millions
    assert limit in refusal(read_table, saved(bomb, "bomb.gz"))


def test_workbook_bombs():
    book = workbook([["question", "key"]])
    with (
        zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/more.xml", "w") as member,
    ):
        for _ in range(201):
            member.write(b" " * 1_000_000)
    assert "more than 200 MB" in refusal(read_table, book)
    assert "2,000 columns" in refusal(read_table, workbook([["question"], {"XFD": "far"}]))


@pytest.mark.parametrize("keeps_types", [True, False])
@pytest.mark.parametrize("in_lists", [True, False])
def test_a_parquet_file_that_repeats_one_long_text(keeps_types, in_lists):
    column = pa.DictionaryArray.from_arrays(pa.array([0] * 10_000), pa.array(["x" * 500_000]))
    if in_lists:
        column = pa.ListArray.from_arrays([0, len(column)], column)
    table = pa.table({"text": column})
    pq.write_table(table, "bomb.parquet", store_schema=keeps_types, write_statistics=False)
    assert "more than 500 MB" in refusal(read_table, Path("bomb.parquet"))


def test_a_parquet_file_of_too_many_rows():
    pq.write_table(pa.table({"key": pa.nulls(limits.MOST_ROWS + 1, pa.int8())}), "long.parquet")
    assert "5,000,000 rows" in refusal(read_table, Path("long.parquet"))


def test_each_limit_is_documented():
    page = (ROOT / "docs/inputs.md").read_text(encoding="utf-8")
    for name, most in vars(limits).items():
        if name.startswith("MOST_"):
            assert (f"{most // limits.MEGABYTE:,} MB" if "BYTES" in name else f"{most:,}") in page

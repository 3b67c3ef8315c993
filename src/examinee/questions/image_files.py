"""Finding each row's image file."""

import os
import re
from collections import defaultdict
from pathlib import Path

import pandas as pd

from examinee.files.cells import NO_VALUE, caseless, shorten
from examinee.questions.identity import Lookup
from examinee.questions.images import IMAGE_SUFFIXES


def list_images(folder: Path) -> list[Path]:
    """Without hidden files, and whatever else a Mac or Windows leaves in a folder."""
    found, visited = [], set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        found += [
            Path(parent, name)
            for name in sorted(files)
            if name.lower().endswith(IMAGE_SUFFIXES) and not name.startswith(".")
        ]
    return found


def find_images(
    rows: pd.DataFrame, table: Path, folder: Path | None, any_year: bool
) -> pd.DataFrame:
    """The `image` that each row names or implies, and any `image_problem`."""
    files = list_images(folder) if folder else []
    implied = _implied(rows, files, folder, any_year) if folder else {}
    named = _NamedImages(files, [*([folder] if folder else []), table.parent, Path()])
    cells = rows["image"].tolist() if "image" in rows else [""] * len(rows)
    found = []
    for place, (cell, year) in enumerate(zip(cells, rows["year"].tolist(), strict=True)):
        is_named = caseless(cell) not in NO_VALUE
        paths = named.find(cell, year) if is_named else implied.get(place, [])
        if len(paths) > 1:
            found.append(("", f"both {paths[0]} and {paths[1]} fit this row. Keep one."))
        elif is_named and not paths:
            where = f"in {folder}, " if folder else ""
            found.append(
                ("", f"there is no image {shorten(cell)} {where}beside the table or in the study.")
            )
        else:
            found.append((str(paths[0]) if paths else "", ""))
    return pd.DataFrame(found, columns=["image", "image_problem"], index=rows.index, dtype="str")


def _implied(
    rows: pd.DataFrame, files: list[Path], folder: Path, any_year: bool
) -> dict[int, list[Path]]:
    """`<year>/<question>`, or else `<year>_<question>` or `<question>` in the folder itself."""
    lookup, questions = Lookup.of(rows), rows["question"].tolist()
    exact: dict[int, list[Path]] = defaultdict(list)
    near: dict[int, list[Path]] = defaultdict(list)
    for file in files:
        readings = [(file.parent.name, file.stem)]
        if file.parent == folder or any_year:
            readings.append(("", file.stem))
        for split in re.finditer(r"[ _-]", file.stem):
            readings.append((file.stem[: split.start()], file.stem[split.end() :]))
        for year, question in readings:
            if (place := lookup.find(year, question)) is not None:
                (exact if question == questions[place] else near)[place].append(file)
                break
    return near | exact


class _NamedImages:
    """A table may come from a stranger, so it cannot name a file outside the study's folders."""

    def __init__(self, files: list[Path], roots: list[Path]) -> None:
        self._roots = roots
        self._absolute = [Path(os.path.normpath(root.absolute())) for root in roots]
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for file in files:
            for name in (file.name, file.stem):
                self._by_name[caseless(name)].append(file)
                self._by_name[caseless(f"{file.parent.name}/{name}")].append(file)

    def find(self, cell: str, year: str) -> list[Path]:
        name = cell.replace("\\", "/")
        for root in self._roots:
            for path in (root / year / name, root / name):
                whole = Path(os.path.normpath(path.absolute()))
                if any(map(whole.is_relative_to, self._absolute)) and os.path.isfile(whole):  # noqa: PTH113
                    return [Path(os.path.normpath(path))]
        ending = "/".join(name.split("/")[-2:])
        return self._by_name.get(caseless(f"{year}/{name}")) or self._by_name.get(
            caseless(ending), []
        )

"""The exam, from all of a study's `questions:` sources."""

from pathlib import Path

import pandas as pd

from examinee.config.study import Study
from examinee.files.read import read_table
from examinee.keys import LETTERS, accepted
from examinee.questions.columns import DTYPES, OPTIONS
from examinee.workflow.outline import Outline


def complete(rows: pd.DataFrame) -> pd.DataFrame:
    blank = {"n_options": 0, "n_select": 1, "human_accuracy": None, "has_figure": None}
    rows = rows.assign(**{name: blank.get(name, "") for name in DTYPES if name not in rows})
    least = max([4, *(LETTERS.find(letter) + 1 for letter in "".join(rows["key"]))])
    typed = (rows[OPTIONS] != "").sum(axis=1)
    rows["n_options"] = typed.where(typed > 0, least)
    rows["n_select"] = [len(accepted(key)[0]) or 1 for key in rows["key"]]
    rows["left_out"] = rows["left_out"].mask(rows["key"] == "", "no key")
    return rows[[*DTYPES, *(name for name in rows if name not in DTYPES)]].astype(DTYPES)


def _tables(study: Study) -> pd.DataFrame:
    parts = []
    for source in study.questions:
        assert source.table
        rows = read_table(source.table, DTYPES, required=["question", "key"])
        rows["source"] = [f"{source.table}, row {row}" for row in rows.index]
        if source.year:
            rows["year"] = source.year
        if source.images and "image" not in rows:
            rows["image"] = f"{source.images}/" + rows["year"] + "/" + rows["question"] + ".png"
        parts.append(complete(rows))
    return pd.concat(parts, ignore_index=True)


def outline(study: Study) -> Outline:
    rows = _tables(study)
    rows = rows[rows["left_out"] == ""]
    return Outline(list(rows["year"].unique()), [image for image in rows["image"] if image])


def read_exam(study: Study) -> pd.DataFrame:
    rows = _tables(study)
    for row in rows.index[rows["image"] != ""]:
        from examinee.questions.images import prepare_image

        image = prepare_image(Path(str(rows.at[row, "image"])), study.layout.images)
        shows = "auto" if rows.at[row, "text"] else "question"
        rows.loc[row, ["image", "image_digest", "image_shows"]] = [
            str(image.path),
            image.digest,
            shows,
        ]
    return rows

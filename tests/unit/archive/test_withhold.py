import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from examinee.archive.withhold import stand_in_options, without_content
from examinee.ask.shuffle import movable_groups
from examinee.keys import LETTERS
from examinee.questions.columns import DTYPES

OPTIONS = ["Quokka", "Quokka tail", "None of the above", "Both A and C", "Same as B", "D only"]


@given(st.lists(st.sampled_from(OPTIONS), min_size=2, max_size=10))
def test_stand_ins_shuffle_as_the_options_do(texts):
    options = dict(zip(LETTERS, texts, strict=False))
    stand_ins = stand_in_options(options)
    assert movable_groups(stand_ins) == movable_groups(options)
    assert stand_ins.keys() == options.keys()
    assert not set(stand_ins.values()) & set(texts)


def test_only_published_values_of_a_users_column_are_kept():
    questions = pd.DataFrame({name: ["Quokka"] * 4 for name in DTYPES if DTYPES[name] == "str"})
    questions["topic"] = ["Heart", "Wombat", "Wombat", ""]
    questions["note"] = ["Heart", "b", "c", "d"]
    published = pd.DataFrame({"column": ["topic"], "level": ["Heart"]})
    bare = without_content(questions, published, shuffled=False)
    assert bare["topic"].tolist() == ["Heart", "(withheld) 2", "(withheld) 2", ""]
    assert bare["note"].str.startswith("(withheld)").all()
    kept = [name for name in bare if (bare[name] == "Quokka").any()]
    assert kept == ["year", "question", "key", "image_digest"]

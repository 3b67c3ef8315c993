import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.files.cells import count, labels, number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["2021.0", "2021,00", "2.021E+03", "２０２１"], ["2021"] * 4),
        (["007", '="007"', "'007"], ["007"] * 3),
        (["1.0", "1.1", "1.10"], ["1.0", "1.1", "1.10"]),
        (["999", "1,200", "1.201", "1 202"], ["999", "1200", "1201", "1202"]),
        (["1.001", "1.002"], ["1.001", "1.002"]),
        (["2024-03-05 00:00:00", "112E1"], ["2024-03-05", "112E1"]),
    ],
)
def test_labels(typed, meant):
    assert labels(pd.Series(typed)).tolist() == meant


@given(st.integers(0, 10**9), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_number_in_any_countrys_style(hundredths, marks):
    typed = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert number(typed) == hundredths / 100


@given(st.integers(0, 10**9), st.sampled_from(",. "))
def test_a_count_in_any_countrys_style(value, mark):
    assert count(f"{value:,}".replace(",", mark)) == value


@pytest.mark.parametrize("cell", ["", "inf", "nan", "about 3", "1,2,3"])
def test_what_is_no_number(cell):
    assert math.isnan(number(cell))

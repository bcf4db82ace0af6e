import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crowdgame.formats.cells import escape, unescape, write_rows

TRICKY = st.text(st.sampled_from("'=+-@ \t\r\n\",1.ea"), max_size=5)


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "-1+cmd|' /C calc'!A0"]
)
def test_a_formula_is_written_as_text(text):
    assert escape(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-1", "+1", "-0.5", "+", "--", "007", "'tis", "a=b", ""])
def test_an_ordinary_label_is_written_as_typed(text):
    assert escape(text) == text == unescape(text)


@settings(max_examples=400)
@given(st.lists(TRICKY, min_size=2, max_size=2))
def test_rows_are_escaped_cell_by_cell_and_come_back(row):
    stream = io.BytesIO()
    write_rows(stream, ["a", "b"], [row])
    _, found = csv.reader(io.StringIO(stream.getvalue().decode(), newline=""))
    assert found == [escape(cell) for cell in row]
    assert [unescape(cell) for cell in found] == row

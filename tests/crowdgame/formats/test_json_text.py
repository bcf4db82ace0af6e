import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdgame.formats import json_text, limits
from crowdgame.formats.json_text import json_values, parse_json
from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.made_files import save


@pytest.mark.parametrize("escape", [r"\u0000", r"\ud83d", r"\udca9x"])
def test_json_escapes_that_cannot_be_stored_are_refused_with_their_line(escape):
    with pytest.raises(BadFile, match=r"line 2.*cannot be stored"):
        parse_json(f'[\n"{escape}"]', "a.json")


def test_surrogate_pairs_and_escaped_backslashes_are_fine():
    assert parse_json(r'["\ud83d\udca9", "\\u0000", "' + "[" * 500 + '"]', "a.json") == [
        "💩",
        r"\u0000",
        "[" * 500,
    ]


@pytest.mark.parametrize("depth", [limits.MAX_DEPTH + 2, 200_000])
def test_deep_json_is_refused(tmp_path, depth):
    path = save(tmp_path, "a.json", "[" * depth + "]" * depth)
    for read in (json_text.read_json, lambda path: list(json_values(path))):
        with pytest.raises(BadFile, match="nested"):
            read(path)


TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT, lambda inner: st.lists(inner, max_size=3), max_leaves=4
)


@given(
    st.lists(st.dictionaries(TEXT, VALUES, max_size=3), max_size=4),
    st.sampled_from([None, 1]),
    st.integers(1, 9),
)
def test_streamed_json_equals_parsed_json_wherever_blocks_end(tmp_path_factory, rows, indent, block):
    folder = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_text, "BLOCK", block)
        for text in (json.dumps(rows, indent=indent), "\n".join(map(json.dumps, rows)) + "\n"):
            assert [value for _, value in json_values(save(folder, "rows.json", text))] == rows


@pytest.mark.parametrize("text", ['{"a": 1}\n\n{"a": }', '[{"a": 1},\n{"a": 2}\n{"a": 3}]', '[\n\n{"a": 1}'])
def test_broken_json_is_named_by_its_line(tmp_path, text):
    with pytest.raises(BadFile, match="line 3: This is not valid JSON"):
        list(json_values(save(tmp_path, "a.json", text)))


def test_an_endless_string_of_escaped_quotes_is_refused():
    with pytest.raises(BadFile, match="Unterminated"):
        parse_json("[" + "[]," * 200 + '"' + '\\"' * 500_000, "a.json")


@pytest.mark.parametrize("following", ["", '{"id": 3}\n'])
def test_a_json_row_that_is_cut_short_is_named_by_its_own_line(tmp_path, following):
    path = tmp_path / "rows.jsonl"
    path.write_text('{"id": 1}\n{"id": 2\n' + following)
    with pytest.raises(BadFile, match="line 2:"):
        list(json_values(path))

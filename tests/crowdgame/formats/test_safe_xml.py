import pytest

from crowdgame.formats.records import BadFile
from crowdgame.formats.safe_xml import parse_xml_bytes


def parse(text):
    return parse_xml_bytes(text.encode(), "a.xml")


def test_internal_entities_are_expanded():
    assert parse('<!DOCTYPE a [<!ENTITY who "Ann">]><a>&who;</a>').text == "Ann"


def test_an_entity_bomb_is_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(BadFile, match="amplification"):
        parse(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>')


@pytest.mark.parametrize(
    ("content", "doctype"),
    [
        ("private", '[<!ENTITY x SYSTEM "{}">]'),
        ('<!ENTITY x "private">', 'SYSTEM "{}"'),
        ('<!ENTITY x "private">', '[<!ENTITY % outer SYSTEM "{}"> %outer;]'),
    ],
)
def test_no_other_file_is_read(tmp_path, content, doctype):
    (other := tmp_path / "other").write_text(content)
    with pytest.raises(BadFile) as refusal:
        parse(f"<!DOCTYPE a {doctype.format(other.as_uri())}><a>&x;</a>")
    assert "private" not in str(refusal.value)


def test_deep_nesting_is_refused():
    with pytest.raises(BadFile, match="depth"):
        parse("<a>" * 10_000 + "</a>" * 10_000)


def test_lines_are_counted_past_sixteen_bits():
    assert parse("<a>" + "<b/>\n" * 70_000 + "<c>here</c></a>")[-1].sourceline == 70_001

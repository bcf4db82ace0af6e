import pytest

from crowdgame.formats import limits
from crowdgame.formats.decoding import read_text
from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.made_files import save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "t\n£5\n", "“Good” – €5\r\n", "id;text\n1;Größe für señor\n", "a,b"])
def test_short_files_come_out_as_typed(tmp_path, text, encoding):
    assert read_text(save(tmp_path, "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_only_accent_may_come_after_megabytes(tmp_path, encoding):
    text = "plain,row\n" * 250_000 + "café\n"
    assert read_text(save(tmp_path, "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\nb\nc\0d", "line 3.*NUL"),
        (b"1,caf\xe9\n" + "2,café\n".encode(), "line 2.*UTF-8"),
        ("1,café\n".encode() * 50_000 + b"2,caf\xe9\n", "line 50001.*UTF-8"),
    ],
    ids=["nul", "joined", "stray byte"],
)
def test_text_that_cannot_be_stored_is_refused_with_its_line(tmp_path, content, cause):
    with pytest.raises(BadFile, match=cause):
        read_text(save(tmp_path, "a.txt", content))


@pytest.mark.parametrize(
    ("title", "encoding", "named"),
    [
        ("Пейзаж с рекой", "cp1251", "windows-1251"),
        ("富士山の風景", "shift_jis", "shift_jis"),
        ("Τοπίο με ποτάμι", "cp1253", "windows-1253"),
        ("Zażółć gęślą jaźń: żółta łódź płynie wśród książek", "cp1250", "windows-1250"),
        ("Güneşli günde köprünün üstünde çiçekçi çocuğun şarkısı ışığı", "cp1254", "windows-1254"),
    ],
)
def test_another_old_encoding_is_refused_by_name(tmp_path, title, encoding, named):
    text = f"id,title,image\n1,{title},https://example.org/collection/objects/1/image.jpg\n"
    with pytest.raises(BadFile, match=f"{named}. Save it as UTF-8"):
        read_text(save(tmp_path, "a.csv", text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_text_with_no_latin_letter_comes_out_as_typed(tmp_path, encoding):
    text = "富士山💩" * 50_000
    assert read_text(save(tmp_path, "a.txt", text.encode(encoding))) == text


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as stream:
        stream.truncate(limits.MAX_TEXT_BYTES + 1)
    with pytest.raises(BadFile, match="128 MB"):
        read_text(tmp_path / "a.txt")


@pytest.mark.parametrize("cell", ["£5", "30 × 40 cm", "it’s"])
def test_a_long_column_of_one_sign_is_still_windows_1252(tmp_path, cell):
    text = "".join(f"{n},{cell}\n" for n in range(5000))
    assert read_text(save(tmp_path, "a.csv", text.encode("cp1252"))) == text

import subprocess
import sys
import zipfile
from importlib import import_module

import pytest

from crowdgame.formats import limits, registry
from crowdgame.formats.records import BadFile, DocumentRecord, ReadOptions
from tests.conftest import ROOT
from tests.crowdgame.formats.made_files import documents, notices, picture, save, zipped

TABLE = "id,text\n1,a\n"


@pytest.mark.parametrize("format", registry.FORMATS, ids=lambda format: format.name)
def test_each_format_has_what_its_line_says(format):
    module = import_module(f"crowdgame.formats.{format.module}")
    assert not format.reads or callable(module.read)
    assert not format.suffix or (callable(module.write) and format.title)


def test_reading_a_table_loads_no_heavy_library(tmp_path):
    script = (
        "import sys, pathlib; from crowdgame.formats import registry, records;"
        "list(registry.read(pathlib.Path(sys.argv[1]), records.ReadOptions('choice')));"
        "print({'django', 'openpyxl', 'pyoxigraph', 'PIL', 'numpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, save(tmp_path, "a.csv", TABLE)]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout == "set()\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.pdf", "x", "cannot be read"), ("a.csv", None, "no such file")],
)
def test_an_unusable_file_is_told_what_the_kind_takes(tmp_path, name, content, cause):
    path = tmp_path / name if content is None else save(tmp_path, name, content)
    with pytest.raises(BadFile, match=rf"{name}.*{cause}.*\.xlsx"):
        documents(path)


def test_a_zip_is_read_like_its_folder_without_the_litter(tmp_path):
    files = {"set/a.CSV": TABLE, "set/b.png": picture(), "set/notes.pdf": "x", "set/README.txt": "Hello"}
    files |= {"__MACOSX/set/._a.csv": "\0", "set/.hidden.csv": "\0", "set/Thumbs.db": "\0"}
    for name, content in files.items():
        save(tmp_path / "folder", name, content)
    for path in (tmp_path / "folder", save(tmp_path, "all.zip", zipped(files))):
        assert [(each.key, each.file) for each in documents(path)] == [("1", "set/a.CSV"), ("b", "set/b.png")]
        assert notices(path).endswith("set/README.txt, set/notes.pdf.")


ZIPS = {
    "leads out": zipped({"../a.csv": TABLE}),
    "leads out of": zipped({"/a.csv": TABLE}),
    "unpacks to more than 32 MB": zipped({"a.csv": bytes(limits.SMALL_ZIP_BYTES + 1)}),
    "unusual compression": zipped({"a.csv": TABLE}, zipfile.ZIP_BZIP2),
    "cannot be unpacked": zipped({"a.csv": TABLE})[:-30],
    "no file in it": zipped({"inner.zip": zipped({"a.csv": TABLE})}),
    "in/a.csv, line 3": zipped({"in/a.csv": TABLE + "2,b,c"}),
}


@pytest.mark.parametrize("cause", ZIPS)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, cause):
    with pytest.raises(BadFile, match=cause):
        documents(save(tmp_path, "a.zip", ZIPS[cause]))


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILES", 1)
    with pytest.raises(BadFile, match="more than 1 files"):
        documents(save(tmp_path, "a.zip", zipped({"a.csv": TABLE, "b.csv": TABLE})))


def test_texts_come_in_the_order_of_their_numbers_and_namesakes_go_by_their_paths(tmp_path):
    text = "#marked\n[[Ann]] left."
    for name in ("tales/Chapter 10.txt", "tales/Chapter 2.txt", "fables/Chapter 2.txt"):
        save(tmp_path, name, text)
    save(tmp_path, "tales/blank.txt", "")
    keys = [each.key for each in documents(tmp_path, "anaphora")]
    assert keys == ["fables/Chapter 2", "tales/Chapter 2", "Chapter 10"]
    assert "left out empty files: tales/blank.txt." in notices(tmp_path, "anaphora")


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_finds_its_pictures_in_a_zip_that_is_given_with_it(tmp_path, order):
    table = save(tmp_path, "list/a.csv", "Inv. no.,Object name,Photo file\n7,Jug,IMG_1.png\n")
    pictures = save(tmp_path, "p.zip", zipped({"Photos/IMG_1.png": picture(), "Photos/IMG_2.png": picture()}))
    with registry.opened([table, pictures][::order], ReadOptions("tagging")) as files:
        found = [each for records in files for each in records if isinstance(each, DocumentRecord)]
    assert [(each.key, each.title, bool(each.picture)) for each in found] == [
        ("7", "Jug", True),
        ("IMG_2", "", True),
    ]

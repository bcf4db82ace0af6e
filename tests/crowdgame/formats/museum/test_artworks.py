import csv
import json

import pytest

from crowdgame.formats.museum.terms import read_terms
from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.made_files import decisions, documents, notices, save


def test_the_met_file_is_a_catalogue_whose_tags_are_text(data):
    path = data / "collections" / "met-paintings.csv"
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    found = documents(path, "tagging")
    assert not decisions(found)
    for row, each in zip(rows, found, strict=True):
        assert (each.key, each.items[0].key, each.image) == (
            row["Object ID"],
            row["Object ID"],
            row["primaryImage"],
        )
        assert each.data.get("creator", "") == row["Artist Display Name"].strip()
        assert each.data["topic"] == (row["Classification"] or row["Department"])
        assert row["Tags"] in each.data["catalogue"]
        assert "http" not in each.data["catalogue"]


def test_the_tate_file_gives_the_works_that_have_a_picture(data):
    path = data / "collections" / "tate.jsonl"
    works = [work for work in map(json.loads, path.read_text("utf-8").splitlines()) if work["thumbnailUrl"]]
    found = documents(path, "tagging", columns={"id": "acno"})
    assert [(each.key, each.image) for each in found] == [
        (work["acno"], work["thumbnailUrl"]) for work in works
    ]
    assert works[0]["subjects"]["children"][0]["name"] in found[0].data["catalogue"]
    assert "78 rows with no picture" in notices(path, "tagging")


def test_a_table_beside_its_pictures_names_them_as_the_folder_would(data, tmp_path):
    folder = data / "collections" / "images"
    header, first, *_ = (folder / "images.csv").read_text("utf-8").splitlines()
    name, title, artist, _ = first.split(",")
    alone = documents(save(tmp_path, name, (folder / name).read_bytes()), "tagging")[0]
    (found,) = documents(save(tmp_path, "images.csv", f"{header}\n{first}"), "tagging")
    assert (found.key, found.picture, found.title, found.data["creator"]) == (
        alone.key,
        alone.picture,
        title,
        artist,
    )


@pytest.mark.parametrize(
    ("table", "cause"),
    [("a,b\n1,2\n", "no 'image' column"), ("id,image\n1,\n", "nothing to import.*no picture")],
)
def test_a_table_with_no_pictures_is_refused(tmp_path, table, cause):
    with pytest.raises(BadFile, match=cause):
        documents(save(tmp_path, "a.csv", table), "tagging")


def test_only_a_web_address_is_kept_as_a_link(tmp_path):
    (found,) = documents(
        save(tmp_path, "a.csv", "id,image,url\n1,https://example.org/1,javascript:x\n"), "tagging"
    )
    assert found.data == {}


@pytest.mark.parametrize("header", ["Term,URI\n", ""])
def test_terms_are_spelt_as_tags_and_short_ids_become_uris(tmp_path, header):
    path = save(tmp_path, "a.csv", f"{header}Lions,300310388\nRed  Fox,Q8332\nsea,https://example.org/sea\n")
    assert read_terms(path) == {
        "lions": "http://vocab.getty.edu/aat/300310388",
        "red fox": "http://www.wikidata.org/entity/Q8332",
        "sea": "https://example.org/sea",
    }


def test_a_term_needs_a_real_uri(tmp_path):
    with pytest.raises(BadFile, match="line 2: The URI"):
        read_terms(save(tmp_path, "a.csv", "term,uri\nsea,javascript:x\n"))

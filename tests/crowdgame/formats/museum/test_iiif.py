import json

import pytest

from crowdgame.formats.records import BadFile
from tests.crowdgame.formats.made_files import decisions, documents, notices, save


def manifest(*bodies, **more):
    canvases = [
        {"id": f"https://example.org/c{n}", "type": "Canvas", "items": [{"items": [{"body": body}]}]}
        for n, body in enumerate(bodies)
    ]
    return {"type": "Manifest", "label": {"de": ["Meer"], "en": ["Sea"]}, "items": canvases, **more}


IMAGE = {"type": "Image", "id": "https://example.org/i/full/max/0/default.jpg"}


def test_every_public_manifest_gives_its_canvases_and_every_collection_a_message(data):
    paths = [path for path in (data / "formats" / "iiif").glob("*/*.json") if path.parent.name != "schema"]
    assert len(paths) > 20
    for path in paths:
        source = json.loads(path.read_bytes())
        if source.get("type", source.get("@type")).endswith("Collection"):
            with pytest.raises(BadFile, match="only links to"):
                documents(path, "tagging")
            continue
        canvases = source.get("items") or source["sequences"][0]["canvases"]
        painted = [
            each.get("id") or each["@id"] for each in canvases if each.get("items") or each.get("images")
        ]
        found = [each for each in documents(path, "tagging") if each.image]
        assert [each.key for each in found] == painted
        assert all(each.title and "</" not in str(each.data) for each in found)


def test_a_manifests_own_tags_are_imported(data):
    found = documents(data / "formats" / "iiif" / "cookbook" / "0021-tagging.json", "tagging")
    assert (len({each.key for each in found}), len(decisions(found))) == (1, 1)


def test_facts_are_plain_text_in_the_projects_language(tmp_path):
    source = manifest(
        IMAGE | {"width": 4000, "height": 9000, "service": [{"profile": "level1"}]},
        metadata=[{"label": {"en": ["Artist"]}, "value": {"none": ["<b>Ann</b> &amp; Bo"]}}],
        requiredStatement={"value": {"en": ["Gift of Cy"]}},
    )
    (found,) = documents(save(tmp_path, "a.json", json.dumps(source)), "tagging", language="de")
    assert (found.title, found.data) == ("Meer", {"creator": "Ann & Bo", "credit": "Gift of Cy"})
    assert found.image == "https://example.org/i/full/,3000/0/default.jpg"


@pytest.mark.parametrize(
    "body", [None, {"type": "Video", "id": "https://example.org/v"}, {"type": "Image", "id": "file:///a.jpg"}]
)
def test_a_manifest_with_no_image_is_named(tmp_path, body):
    path = save(tmp_path, "bare.json", json.dumps(manifest(body)))
    with pytest.raises(BadFile, match=r"bare\.json.*has no image"):
        documents(path, "tagging")
    save(tmp_path, "good.json", json.dumps({"type": "Collection", "items": [manifest(IMAGE)]}))
    assert len(documents(tmp_path, "tagging")) == 1
    assert "bare.json: this IIIF manifest has no image" in notices(tmp_path, "tagging")


def test_angle_brackets_in_plain_text_and_a_servers_own_size_limit_are_respected(tmp_path):
    address = "https://example.org/a/full/max/0/default.jpg"
    service = {"profile": "level1", "maxWidth": 1000}
    body = {"id": address, "type": "Image", "width": 9000, "height": 6000, "service": [service]}
    canvas = {"id": "c", "items": [{"items": [{"body": body}]}]}
    source = {"type": "Manifest", "label": {"en": ["Head <fragment>"]}, "items": [canvas]}
    [found] = documents(save(tmp_path, "a.json", json.dumps(source)), "tagging")
    assert (found.title, found.image) == ("Head <fragment>", address)

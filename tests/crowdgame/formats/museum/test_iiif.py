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


def imported(folder, source, **options):
    return documents(save(folder, "a.json", json.dumps(source)), "tagging", **options)


THIRD = {"id": "https://example.org/i", "type": "ImageService3", "profile": "level2"}
SECOND = {"@id": "https://example.org/i", "profile": "http://iiif.io/api/image/2/level2.json"}
TURNED = {"type": "ImageApiSelector", "rotation": "270"}
CROPPED = {"@type": "iiif:ImageApiSelector", "region": "50,50,900,800"}
TIFF = {"id": "https://example.org/scan.tif", "type": "Image"}


@pytest.mark.parametrize(
    ("body", "address"),
    [
        ({"source": IMAGE | {"service": [THIRD]}, "selector": TURNED}, "i/full/max/270/default.jpg"),
        (
            {"full": IMAGE | {"width": 9000, "service": SECOND}, "selector": CROPPED},
            "i/50,50,900,800/full/0/default.jpg",
        ),
        ({"source": IMAGE, "selector": TURNED}, "i/full/max/0/default.jpg"),
        (TIFF | {"service": [THIRD]}, "i/full/max/0/default.jpg"),
        ({"id": "https://example.org/scans/2020/12/a.tif", "service": [THIRD]}, "i/full/max/0/default.jpg"),
        (TIFF | {"service": SECOND}, "i/full/full/0/default.jpg"),
        ({"id": "https://example.org/a.png", "service": [THIRD]}, "a.png"),
    ],
)
def test_an_image_server_crops_turns_and_converts_as_the_canvas_asks(tmp_path, body, address):
    assert imported(tmp_path, manifest(body))[0].image == f"https://example.org/{address}"


def test_every_credit_and_every_author_is_kept(tmp_path):
    def entry(label, value):
        return {"label": {"en": [label]}, "value": {"none": [value]}}

    source = manifest(
        IMAGE | {"requiredStatement": entry("Photograph", "Photo: Di")},
        metadata=[entry("Author", "Ann"), entry("Author", "Bo"), entry("Credit line", "Gift of Cy")],
        requiredStatement=entry("Attribution", "<p>The<br/>Museum<!-- a > b --><script>go()</script></p>"),
        provider=[{"type": "Agent", "label": {"en": ["The Library"]}}],
    )
    assert imported(tmp_path, source)[0].data == {
        "creator": "Ann; Bo",
        "credit": "The Museum; The Library; Gift of Cy; Photo: Di",
    }


@pytest.mark.parametrize(("language", "title"), [("zh-Hant", "海洋畫"), ("zh", "海洋画"), ("it", "1871")])
def test_the_closest_language_is_shown_and_else_the_text_with_none(tmp_path, language, title):
    label = {"en": ["Sea"], "zh-Hans": ["海洋画"], "zh-hant": ["海洋畫"], "none": ["1871"]}
    assert imported(tmp_path, manifest(IMAGE, label=label), language=language)[0].title == title


def test_tags_on_the_manifest_or_an_image_go_to_a_canvas_and_linked_pages_are_reported(tmp_path):
    def page(tag, target):
        return {
            "type": "AnnotationPage",
            "items": [{"motivation": "tagging", "bodyValue": tag, "target": target}],
        }

    other = {"type": "Image", "id": "https://example.org/2.jpg"}
    source = manifest(
        IMAGE,
        other | {"annotations": [page("gull", other)]},
        id="https://example.org/m",
        annotations=[
            page("sea", "https://example.org/m"),
            {"id": "https://example.org/p", "type": "AnnotationPage"},
        ],
    )
    found = imported(tmp_path, source)
    assert {each.key for each in found} == {"https://example.org/c0", "https://example.org/c1"}
    assert [(each.key[-2:], tag.answer) for each in found for tag in decisions([each])] == [
        ("c0", "sea"),
        ("c1", "gull"),
    ]
    assert "did not fetch 1 page of annotations" in notices(tmp_path / "a.json", "tagging")


def test_version_2_may_give_a_link_as_text_and_repeat_its_members(tmp_path):
    canvas = {"@id": "c", "images": [{"resource": IMAGE}], "otherContent": ["https://example.org/list"]}
    work = {"@type": "sc:Manifest", "related": "https://example.org/w", "sequences": [{"canvases": [canvas]}]}
    (found,) = imported(tmp_path, {"@type": "sc:Collection", "members": [work], "manifests": [work]})
    assert found.data == {"url": "https://example.org/w"}
    assert "did not fetch 1 page of annotations" in notices(tmp_path / "a.json", "tagging")

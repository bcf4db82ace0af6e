import json
from collections import Counter

import pytest

from crowdgame.formats.records import BadFile, PlayerRecord
from tests.crowdgame.formats.made_files import decisions, documents, notices, records, reviews, save

RDF = """<?xml version="1.0"?>{}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:foaf="http://xmlns.com/foaf/0.1/"
    xmlns:oa="http://www.w3.org/ns/openannotation/core/">
  <rdf:Description rdf:about="http://example.org/review_1">
    <oa:hasBody>problematic-foreign</oa:hasBody><oa:hasTarget rdf:resource="http://example.org/1"/>
  </rdf:Description>
  <rdf:Description rdf:about="http://example.org/1">
    <oa:hasBody>{}</oa:hasBody><oa:annotated>2008-01-04T20:30:53</oa:annotated>
    <oa:hasTarget rdf:resource="work7"/>
    <oa:annotator><foaf:Person rdf:about="http://example.org/user_3" foaf:age="41"/></oa:annotator>
  </rdf:Description>
</rdf:RDF>"""


def test_the_steve_layout_gives_tags_verdicts_and_profiles(tmp_path):
    path = save(tmp_path, "a.rdf", RDF.format('<!DOCTYPE rdf:RDF [<!ENTITY t "chien">]>', "&t;"))
    player, document = records(path, "tagging")
    assert player == PlayerRecord("http://example.org/user_3", None, {"age": "41"})
    assert [(document.key, each.player, each.answer, each.at.year) for each in decisions([document])] == [
        ("work7", player.key, "chien", 2008)
    ]
    assert [(each.answer, each.word, each.verdict) for each in reviews([document])] == [
        ("chien", "problematic-foreign", False)
    ]


def test_sealincmedia_gives_one_tag_for_each_node_that_has_one(data):
    path = data / "tags" / "sealincmedia.rdf"
    found = documents(path, "tagging")
    assert len(decisions(found)) == 329 - 5
    assert "5 annotations with an empty tag" in notices(path, "tagging")
    words = Counter((each.word, each.verdict) for each in reviews(found))
    assert set(words) == {
        ("5.0", True),
        ("4.0", True),
        ("3.0", None),
        ("2.0", False),
        ("1.0", False),
        ("typo", None),
        ("?", None),
    }


def test_the_w3c_examples_give_their_tags_or_a_clear_refusal(data):
    read = {}
    for path in (data / "formats" / "web-annotation" / "examples").glob("*.json"):
        try:
            read[path.stem] = {each.answer for each in decisions(documents(path, "tagging"))}
        except BadFile as error:
            read[path.stem] = error.cause
    tagged = {name: tags for name, tags in read.items() if isinstance(tags, set)}
    assert sorted(tagged) == ["anno12", "anno18", "anno41-example44", "collection1"]
    assert all(len(tags) == 1 for name, tags in tagged.items() if name != "collection1")
    refused = {name: cause for name, cause in read.items() if name not in tagged}
    linking = sorted(name for name, cause in refused.items() if "did not fetch 1 page" in cause)
    assert linking == ["example41", "example42", "example43"]
    assert all(
        cause.startswith("No annotation in it is a tag")
        for name, cause in refused.items()
        if name not in linking
    )


def test_a_context_is_never_loaded(tmp_path):
    context = save(tmp_path, "context.txt", "not JSON")
    source = {
        "@context": context.as_uri(),
        "type": "Annotation",
        "motivation": "tagging",
        "bodyValue": "dog",
        "target": "w",
    }
    assert decisions(documents(save(tmp_path, "a.json", json.dumps(source)), "tagging"))[0].answer == "dog"


def test_entities_neither_multiply_nor_read_files(tmp_path):
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    outside = f'<!ENTITY e9 SYSTEM "{save(tmp_path, "secret.txt", "secret").as_uri()}">'
    for entities in (laughs, outside):
        with pytest.raises(BadFile, match="XML cannot be read"):
            documents(
                save(tmp_path, "a.rdf", RDF.format(f"<!DOCTYPE rdf:RDF [{entities}]>", "&e9;")), "tagging"
            )


BAD = {
    "syntax.ttl": ("<a> <b> <c> .\n<a> <b> oops .", "line 2: This is not valid Turtle"),
    "deep.ttl": ("<a> <b> " + "<<( <a> <b> " * 100_000 + "1" + " )>>" * 100_000 + ".", "triple terms"),
    "prefix.ttl": (f"@prefix a: <{'x' * 100_000}> ." + "a:a a:b a:c ." * 100, "prefixes make it"),
    "nul.ttl": (r'<a> <b> "\u0000" .', "NUL"),
    "time.rdf": (RDF.format("", "dog").replace("2008-01-04T", "soon"), "example.org/1.*not a date"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_rdf_is_refused_with_its_cause(tmp_path, name):
    with pytest.raises(BadFile, match=BAD[name][1]):
        documents(save(tmp_path, name, BAD[name][0]), "tagging")


def test_an_escaped_id_cannot_bring_in_a_nul(tmp_path):
    target = "urn:crowdgame:project:a:artwork:b%0%000"
    source = {"type": "Annotation", "motivation": "tagging", "bodyValue": "dog", "target": target}
    assert documents(save(tmp_path, "a.json", json.dumps(source)), "tagging")[0].key == "b%00"


def test_a_bodys_own_purpose_goes_before_the_motivation_and_a_choice_gives_its_default(tmp_path):
    bodies = [
        {"purpose": "commenting", "value": "What a fine dog!"},
        {"type": "Choice", "items": [{"value": "dog"}, {"value": "chien"}]},
    ]
    source = {"type": "Annotation", "motivation": ["tagging", "commenting"], "body": bodies, "target": "w"}
    found = documents(save(tmp_path, "a.json", json.dumps(source)), "tagging")
    assert [each.answer for each in decisions(found)] == ["dog"]


def imported(folder, *annotations):
    page = {
        "type": "AnnotationPage",
        "items": [{"type": "Annotation", "target": "w"} | each for each in annotations],
    }
    return documents(save(folder, "a.json", json.dumps(page)), "tagging")


def test_each_body_may_have_its_own_creator_and_time(tmp_path):
    bodies = [
        {"purpose": "tagging", "value": "dog", "creator": {"id": "ann"}, "created": "2020-01-01T00:00:00Z"},
        {"purpose": "tagging", "value": "dog", "creator": {"email_sha1": "58ba"}},
        {"purpose": "tagging", "skos:prefLabel": "cat", "creator": "a-thesaurus"},
    ]
    found = imported(tmp_path, {"body": bodies, "creator": "cy", "created": "2021-01-01T00:00:00Z"})
    assert [(each.player, each.answer, each.at.year) for each in decisions(found)] == [
        ("ann", "dog", 2020),
        ("58ba", "dog", 2021),
        ("cy", "cat", 2021),
    ]


def test_a_set_of_bodies_gives_each_and_html_gives_its_words(tmp_path):
    items = [{"value": "<p>cat &amp; dog</p>", "format": "text/html"}, {"value": "<b>"}]
    found = imported(tmp_path, {"motivation": "tagging", "body": {"type": "Independents", "items": items}})
    assert [each.answer for each in decisions(found)] == ["cat & dog", "<b>"]


@pytest.mark.parametrize("fragment", ["xywh=1,2,3,4", "t=1,2&xywh=1,2,3,4"])
def test_a_tag_on_a_region_brings_its_picture(tmp_path, fragment):
    target = {"id": f"https://example.org/a.jpg#{fragment}", "type": "Image"}
    (found,) = imported(tmp_path, {"motivation": "tagging", "bodyValue": "dog", "target": target})
    assert found.key == found.image == "https://example.org/a.jpg"


@pytest.mark.parametrize(
    ("motivation", "verdicts"), [("assessing", [False]), ("editing", []), ("tagging", [])]
)
def test_only_an_assessment_of_a_tag_is_a_review(tmp_path, motivation, verdicts):
    tag = {"id": "t", "motivation": "tagging", "bodyValue": "dog"}
    found = imported(tmp_path, tag, {"motivation": motivation, "bodyValue": "no", "target": "t"})
    assert [each.verdict for each in reviews(found)] == verdicts


def test_a_iiif_2_list_gives_its_tags_without_the_comment_beside_them(tmp_path):
    annotation = {
        "motivation": ["oa:tagging", "oa:commenting"],
        "resource": [{"@type": "oa:Tag", "chars": "dog"}, {"@type": "dctypes:Text", "chars": "A fine dog"}],
        "on": {"@type": "oa:SpecificResource", "full": "https://example.org/c1"},
    }
    context = "http://iiif.io/api/presentation/2/context.json"
    source = {"@context": context, "@type": "sc:AnnotationList", "resources": [annotation]}
    (found,) = documents(save(tmp_path, "a.json", json.dumps(source)), "tagging")
    assert (found.key, [each.answer for each in decisions([found])]) == ("https://example.org/c1", ["dog"])


def test_pages_that_are_only_linked_are_named(tmp_path):
    tag = {"type": "Annotation", "motivation": "tagging", "bodyValue": "dog", "target": "w"}
    page = {"id": "p1", "type": "AnnotationPage", "items": [tag], "next": "p2"}
    path = save(tmp_path, "a.json", json.dumps({"type": "AnnotationCollection", "first": page}))
    assert "did not fetch 1 page" in notices(path, "tagging")
    with pytest.raises(BadFile, match="did not fetch 1 page"):
        documents(save(tmp_path, "a.json", '{"type": "AnnotationCollection", "first": "p1"}'), "tagging")

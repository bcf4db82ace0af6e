import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft4Validator, FormatChecker
from rdflib import RDF, Graph, Literal, Namespace
from rdflib.compare import isomorphic
from referencing import Registry, Resource

from crowdgame.formats.open_annotation import nodes
from crowdgame.formats.records import (
    BadFile,
    DecisionRecord,
    DocumentRecord,
    InterpretationRecord,
    ItemRecord,
    PlayerRecord,
    ResultRecord,
    ReviewRecord,
)
from tests.crowdgame.formats.made_files import decisions, documents, exported, records, save

FORMATS = {"web-annotation": "a.jsonld", "turtle": "a.ttl"}
OWN = Namespace("urn:crowdgame:terms:")
AT = datetime(2024, 3, 1, 9, 30, 0, 250_000, tzinfo=UTC)
PLAYERS = [PlayerRecord("ann b", False, {"age": "30", "works_in_museum": "no"}), PlayerRecord("bo", True)]
HUNT = ItemRecord(
    "a:1 é/#",
    decisions=[
        DecisionRecord("ann b", 'Lion "King"\\\n', at=AT, seconds=1.25, rating=90.0),
        DecisionRecord("bo", "=1+1", prompted=True),
        DecisionRecord("bo", 'lion "king"\\', validation=True, agree=False, at=AT),
    ],
    reviews=[
        ReviewRecord("cy", "=1+1", False, "problematic-huh", "Why", AT),
        ReviewRecord("cy", "mane", True),
    ],
    result=ResultRecord(
        interpretations=[
            InterpretationRecord(
                'lion "king"\\', state="provisional", usefulness=0.75, term="http://example.org/lion"
            ),
            InterpretationRecord("=1+1", state="reviewed", verdict=False),
        ]
    ),
)
FACTS = dict.fromkeys(("creator", "date", "credit", "rights", "topic", "catalogue"), "x y") | {
    "url": "https://example.org/a"
}
CANVAS = "https://example.org/canvas/1"
CORPUS = [
    DocumentRecord(HUNT.key, "Hunt 💩", data=FACTS, image="https://example.org/a b.jpg", items=[HUNT]),
    DocumentRecord(CANVAS, items=[ItemRecord(CANVAS, hidden=True, decisions=[DecisionRecord("bo", "sea")])]),
    DocumentRecord("untagged", "Sky", items=[ItemRecord("untagged")]),
]


def content(name, corpus=CORPUS):
    return exported(name, "tagging", corpus, PLAYERS, licence="CC0 1.0")[0]


def merged(found):
    """What the importer would hold, with tags in one spelling."""
    held = {}
    for document in found:
        (item,) = document.items
        facts, acts = held.setdefault(document.key, ({}, []))
        stated = {"title": document.title, "image": document.image, "hidden": item.hidden, **document.data}
        facts |= {name: value for name, value in stated.items() if value}
        for each in item.decisions + item.reviews:
            typed = isinstance(each, DecisionRecord) and not each.validation
            acts.append(each if typed else replace(each, answer=each.answer.lower().strip()))
    return held


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("lines", [1, 5000])
def test_an_export_imports_back_whole(tmp_path, monkeypatch, name, lines):
    monkeypatch.setattr(nodes, "_PARAGRAPH_LINES", lines)
    path = save(tmp_path, FORMATS[name], content(name).replace(b"\n", b"\r\n"))
    assert merged(documents(path, "tagging")) == merged(CORPUS)
    assert [each for each in records(path, "tagging") if isinstance(each, PlayerRecord)] == PLAYERS


def test_an_export_that_another_tool_rewrote_imports_too(tmp_path):
    pretty = save(tmp_path, "a.json", json.dumps(json.loads(content("web-annotation")), indent=2))
    assert merged(documents(pretty, "tagging")) == merged(CORPUS)
    graph = Graph().parse(data=content("turtle"), format="turtle")
    found = documents(save(tmp_path, "a.rdf", graph.serialize(format="xml")), "tagging")
    assert {key: (facts, sorted(map(repr, acts))) for key, (facts, acts) in merged(found).items()} == {
        key: (facts, sorted(map(repr, acts))) for key, (facts, acts) in merged(CORPUS).items()
    }


TEXT = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=8
).filter(str.strip)


@settings(max_examples=30)
@given(TEXT, TEXT, TEXT, st.sampled_from(list(FORMATS)))
def test_any_text_survives(tmp_path_factory, key, player, tag, name):
    given = DecisionRecord(player, tag)
    corpus = [DocumentRecord(key, items=[ItemRecord(key, decisions=[given])])]
    found = documents(save(tmp_path_factory.getbasetemp(), FORMATS[name], content(name, corpus)), "tagging")
    assert ({each.key for each in found}, decisions(found)) == ({key}, [given])


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_that_was_cut_short_is_refused(tmp_path, name):
    with pytest.raises(BadFile, match="cut short"):
        documents(save(tmp_path, FORMATS[name], content(name).rpartition(b"\n\n")[0]), "tagging")


@pytest.mark.parametrize("corpus", [CORPUS, []], ids=["tags", "empty"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_json_ld_under_the_real_context_is_the_same_graph_as_turtle(data, corpus):
    context = json.loads((data / "formats" / "web-annotation" / "anno.jsonld").read_bytes())["@context"]
    local = json.loads(
        content("web-annotation", corpus),
        object_hook=lambda node: node | {"@context": context} if "@context" in node else node,
    )
    assert isomorphic(
        Graph().parse(data=json.dumps(local), format="json-ld"),
        Graph().parse(data=content("turtle", corpus), format="turtle"),
    )


def test_a_review_is_an_annotation_of_its_annotation_and_a_prediction_is_no_review():
    graph = Graph().parse(data=content("turtle"), format="turtle")
    query = "SELECT ?tag ?word { ?r oa:motivatedBy oa:assessing; oa:hasBody/rdf:value ?word;"
    query += " oa:hasTarget/oa:hasBody/rdf:value ?tag }"
    assert {tuple(map(str, row)) for row in graph.query(query)} == {
        ("=1+1", "problematic-huh"),
        ("mane", "useful"),
    }
    (predicted,) = graph.subjects(OWN.predictedUsefulness, Literal(0.75))
    assert graph.value(predicted, OWN.reviewedVerdict) is None
    creator = graph.value(predicted, Namespace("http://purl.org/dc/terms/").creator)
    assert str(graph.value(creator, RDF.type)) == "http://xmlns.com/foaf/0.1/Person"


def failures(folder, suite, node):
    definitions = [
        (path.name, Resource.from_contents(json.loads(path.read_bytes())))
        for path in folder.glob("definitions/*.json")
    ]
    failed = []
    for name in json.loads((folder / suite).read_bytes())["assertions"]:
        schema = json.loads((folder / name).read_bytes())
        validator = Draft4Validator(
            schema, registry=Registry().with_resources(definitions), format_checker=FormatChecker()
        )
        if validator.is_valid(node) != (schema["expectedResult"] == "valid"):
            failed.append(name)
    return failed


@pytest.mark.parametrize("name", FORMATS)
def test_artworks_with_no_tags_make_a_collection_with_no_page(tmp_path, name):
    written = content(name, CORPUS[2:])
    assert b"first" not in written
    assert merged(documents(save(tmp_path, FORMATS[name], written), "tagging")) == merged(CORPUS[2:])


def test_the_w3c_must_schemas_pass(data):
    folder, collection = data / "formats" / "web-annotation", json.loads(content("web-annotation"))
    annotations = collection["first"]["items"]
    assert collection["total"] == len(annotations) == 7
    assert failures(folder, "collections/collectionMusts.test", collection) == []
    assert failures(folder, "collections/pages/pageMusts.test", collection) == []
    for annotation in annotations:
        assert failures(folder, "annotations/annotationMusts.test", annotation) == []
    assert failures(folder, "annotations/annotationMusts.test", annotations[0] | {"target": 5})

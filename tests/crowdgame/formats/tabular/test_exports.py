import csv
import io
import json
from datetime import UTC, datetime

from crowdgame.formats.records import (
    DecisionRecord,
    DocumentRecord,
    InterpretationRecord,
    ItemRecord,
    ResultRecord,
)
from tests.crowdgame.formats.made_files import decisions, documents, exported, reviews, save

AT = datetime(2024, 3, 1, 9, 30, 0, 250_000, tzinfo=UTC)
GIVEN = [
    DecisionRecord("ann", "=1+1", at=AT, seconds=1.25, rating=90.0),
    DecisionRecord("@bo", "-1", prompted=True),
    DecisionRecord("cy", "'=x", validation=True, agree=False),
]
TIE = ResultRecord(
    ["+1", "-1"],
    0.5,
    "ambiguous",
    2,
    [InterpretationRecord(each, 1, probability=0.5) for each in ("+1", "-1")],
)
CHOICE = [
    DocumentRecord("007", text='=cmd(),\r\n"two"', items=[ItemRecord("007", result=TIE)]),
    DocumentRecord("b", text="Later", items=[ItemRecord("b", result=ResultRecord())]),
    DocumentRecord("c", items=[ItemRecord("c", hidden=True, decisions=GIVEN, result=ResultRecord())]),
]
TAGS = [
    InterpretationRecord(
        "lion", 2, 1, 0, 3, 0.9, "accepted", None, 0.8, ["Many gave it"], "http://example.org/lion"
    ),
    InterpretationRecord("nice", 1, 0, 1, 0, 0.0, "reviewed", False),
]
TAGGING = [
    DocumentRecord("a", "Hunt", items=[ItemRecord("a", result=ResultRecord(["lion"], interpretations=TAGS))]),
    DocumentRecord("b", "Sea", items=[ItemRecord("b", result=ResultRecord())]),
]


def rows(content, *names):
    return [
        [row[name] for name in names] for row in csv.DictReader(io.StringIO(content.decode(), newline=""))
    ]


def test_results_have_a_row_for_each_item_that_is_not_hidden():
    content, left_out = exported("csv", "choice", CHOICE)
    assert rows(content, "document", "item", "answer", "confidence", "state", "decisions", "soft_labels") == [
        ["007", "007", "'+1|-1", "0.5", "ambiguous", "2", '{"+1":0.5,"-1":0.5}'],
        ["b", "b", "", "0.0", "unanswered", "0", ""],
    ]
    assert left_out == ["Left out 1 hidden item."]


def test_texts_survive_export_and_import_and_the_crowds_answer_is_no_gold(tmp_path):
    content, _ = exported("csv", "choice", CHOICE)
    assert rows(content, "text")[0][0].startswith("'=")
    found = documents(save(tmp_path, "a.csv", content))
    assert [(each.key, each.text) for each in found] == [(each.key, each.text) for each in CHOICE[:2]]
    assert not reviews(found)


def test_tags_have_a_row_each_that_tells_predicted_from_reviewed():
    content, _ = exported("csv", "tagging", TAGGING)
    assert rows(
        content,
        "text",
        "answer",
        "state",
        "decisions",
        "reviewed_verdict",
        "predicted_usefulness",
        "term_uri",
    ) == [
        ["Hunt", "lion", "accepted", "3", "", "0.8", "http://example.org/lion"],
        ["Hunt", "nice", "reviewed", "2", "not useful", "", ""],
        ["Sea", "", "unanswered", "0", "", "", ""],
    ]


def test_decisions_read_back_whole_even_from_hidden_items(tmp_path):
    content, _ = exported("decisions", "choice", CHOICE)
    assert rows(content, "task", "label", "mode") == [
        ["c", "'=1+1", "annotate"],
        ["c", "-1", "annotate"],
        ["c", "''=x", "validate"],
    ]
    for kind in ("choice", "tagging"):
        assert decisions(documents(save(tmp_path, "a.csv", content), kind)) == GIVEN


def test_json_lines_hold_every_interpretation_with_its_counts():
    first, second = map(json.loads, exported("jsonl", "tagging", TAGGING)[0].splitlines())
    names = (
        "answer",
        "annotations",
        "agreements",
        "disagreements",
        "reviewed_verdict",
        "predicted_usefulness",
    )
    assert [[each[name] for name in names] for each in first["interpretations"]] == [
        ["lion", 2, 1, 0, None, 0.8],
        ["nice", 1, 0, 1, False, None],
    ]
    assert (first["answers"], second["interpretations"]) == (["lion"], [])

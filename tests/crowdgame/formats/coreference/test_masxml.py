from collections import Counter
from datetime import UTC, datetime
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from crowdgame.formats.records import BadFile, CommentRecord, DecisionRecord, ReviewRecord, SkipRecord
from tests.crowdgame.formats.coreference.corpora import export, lettered, phrases, read, saved

GAME = """<dalidoc>
<primaryData><textualContent>
Ann left</textualContent></primaryData><body><p><s>
<W id="w0" start="0" end="3">Ann</W><W id="w1" start="4" end="8">left</W></s>
<nh head="w0..w0"><am id="am1" span="w0..w0"/></nh>
<PDante id="am1"><interpretation>
<anchor mode="a" type="DN" user_id="p" timestamp="2009-01-02 03:04:05" annotation_time="4"/>
</interpretation></PDante></p></body></dalidoc>"""


@pytest.fixture(scope="module")
def game_files(data):
    return sorted(data.glob("phrase-detectives/game/*.xml"))


@pytest.fixture(scope="module")
def documents(game_files):
    return [read(path)[0][0] for path in game_files]


def test_the_game_files_give_everything_that_was_recorded(documents):
    items = [item for document in documents for item in document.items]
    decisions = [decision for item in items for decision in item.decisions]
    skips = [skip for item in items for skip in item.skips]
    assert (len(items), sum(item.hidden for item in items)) == (2040, 81)
    assert Counter(each.validation for each in decisions) == {False: 25_349, True: 15_719}
    assert Counter(each.validation for each in decisions if each.answer == "PR()") == {False: 398, True: 854}
    assert [sum(each.seconds is None for each in timed) for timed in (decisions, skips)] == [94, 148]
    assert (len(skips), sum(len(item.comments) for item in items)) == (1135, 656)
    assert sum(len(item.reviews) + len((item.meta or {}).get("same_entity", ())) for item in items) == 2722
    assert phrases(documents[0])[0] == "A Wolf"


def recorded(content):
    """Everything in a game file, as the standard library's parser sees it."""
    root, found = ElementTree.fromstring(content), Counter()
    found[root.findtext(".//textualContent"), tuple("".join(root.find("header").itertext()).split())] += 1
    for parent in root.iter():
        if parent.tag in ("PDante", "nh", "s"):
            for element in parent.iter():
                attributes = element.attrib | {"ante": frozenset(element.get("ante", "").split())}
                said = (element.text or "").strip() if element.tag != "comment" else element.text
                if element.tag != "nh":
                    found[
                        parent.get("id"), parent.get("head"), element.tag, frozenset(attributes.items()), said
                    ] += 1
    return found


def test_the_game_files_round_trip_with_every_attribute(game_files, documents, tmp_path):
    path, _ = export(documents, "masxml", tmp_path)
    with ZipFile(path) as archive:
        for original in game_files:
            assert recorded(archive.read(original.name)) == recorded(original.read_bytes())


def test_a_project_that_began_as_plain_text_reads_back(tmp_path):
    [document], _ = read(saved(tmp_path, "tale.txt", "\n💩 Ann met Bo & Cy.\r\n\r\nShe left."))
    at, item = datetime(2024, 5, 6, 7, 8, 9, 123456, UTC), document.items[-1]
    item.decisions = [
        DecisionRecord("p1", "DO(ne1 ne2)", at=at, seconds=1.25, rating=66.5, prompted=True),
        DecisionRecord("p2", "DN", validation=True, agree=False),
    ]
    item.reviews = [
        ReviewRecord("r", "DO(ne1)", explanation="It is Ann.\n<b>"),
        ReviewRecord("r", "NR", None),
    ]
    item.skips, item.comments = (
        [SkipRecord("p3", "error", at, 0.0)],
        [CommentRecord("p3", "", "a < b\r\n", at)],
    )
    [back], _ = read(export([document], "masxml", tmp_path)[0])
    assert (back.key, back.text, phrases(back)) == ("tale", document.text, phrases(document))
    assert {name: back.data[name] for name in document.data} == document.data
    for field in ("decisions", "reviews", "skips", "comments"):
        assert getattr(back.items[-1], field) == getattr(item, field)


def test_document_ids_cannot_escape_the_zip_or_overwrite_each_other(tmp_path):
    path, _ = export([lettered([], key) for key in ("../a", "a/b", "A:b")], "masxml", tmp_path)
    with ZipFile(path) as archive:
        assert archive.namelist() == ["_._a.xml", "a_b.xml", "A_b_2.xml"]


def test_the_inline_dialect_gives_the_spans_of_the_same_parse_in_conll(data):
    [inline], _ = read(data / "phrase-detectives/masxml/grimm10av-masxml.xml")
    [columns], _ = read(data / "phrase-detectives/conll/grimm10av.conll12")
    assert set(phrases(inline)) == set(phrases(columns))
    assert inline.data["sentences"] == columns.data["sentences"]
    assert inline.title == "Fairy Tales - Little Red-Cap"


def test_offsets_that_miss_the_words_are_not_applied(tmp_path):
    [document], notices = read(saved(tmp_path, "a.xml", GAME.replace("\nAnn left", "\n   Ann left")))
    assert phrases(document) == ["Ann"]
    assert "rebuilt" in notices


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ('span="w0..w0"', 'span="w0..w9"', "line 5: The span “w0..w9”"),
        ('<PDante id="am1"', '<PDante id="am2"', "line 6: .* unknown markable"),
        ('type="DN"', 'type="XX"', "line 7: .* type=“XX”"),
        ('mode="a"', 'mode="v"', "line 7: .* agree"),
        ("2009-01-02", "yesterday", "line 7: .* timestamp"),
        ('time="4"', 'time="nan"', "line 7: .* must be a number"),
        ("</s>", "", "line 8: The XML cannot be read"),
        ("body>", "text>", "not MAS-XML"),
    ],
)
def test_a_malformed_game_file_is_refused_with_its_line(tmp_path, good, bad, message):
    with pytest.raises(BadFile, match=message):
        read(saved(tmp_path, "a.xml", GAME.replace(good, bad)))

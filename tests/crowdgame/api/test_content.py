"""Documents, items, results, reviews, comments and players."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.models import Interpretation
from crowdgame.formats.records import CommentRecord, DecisionRecord, DocumentRecord, ItemRecord, ReviewRecord
from crowdgame.imports import service
from crowdgame.play import loop
from crowdgame.work.pending import QUICK, beat, catch_up
from tests.crowdgame.api.conftest import account
from tests.projects import Bot, anaphora_project, choice_project, crowd, load, new_project, tagging_project

pytestmark = pytest.mark.django_db

LISTS = ("documents", "items", "results", "interpretations", "reviews", "comments", "players")


def recorded(count, label="A"):
    """Rows that each have a player, a decision, a review and a comment."""
    for n in range(count):
        item = ItemRecord(f"row{n}", decisions=[DecisionRecord(f"{label}{n}", label)])
        item.reviews, item.comments = (
            [ReviewRecord("model", label)],
            [CommentRecord(f"{label}{n}", text="Hm")],
        )
        yield DocumentRecord(f"row{n}", text=f"Text {n}", items=[item])


def test_paging_gives_every_row_once_with_no_more_queries_for_a_longer_page():
    owner = account("owner", new_project("choice", recorded(25), labels=["A", "B"]))
    for listing in LISTS:
        seen, address = [], f"projects/p/{listing}?limit=10"
        while address:
            page = owner.ok("get", address)
            seen, address = seen + page["results"], page["next"]
        with CaptureQueriesContext(connection) as short:
            owner.rows(f"projects/p/{listing}", limit=1)
        queries = len(short)
        with CaptureQueriesContext(connection) as long:
            assert owner.rows(f"projects/p/{listing}") == seen
        assert len(seen) == 25
        assert len(long) == queries <= 7


def test_an_import_under_way_shows_in_no_list(monkeypatch):
    project = new_project("choice", recorded(1), labels=["A", "B"])
    owner, publish, during = account("owner", project), service._publish, {}

    def lists():
        return {listing: owner.rows(f"projects/p/{listing}") for listing in LISTS}

    before = lists()
    monkeypatch.setattr(service, "_publish", lambda *given: (during.update(lists()), publish(*given)))
    load(project, recorded(3, "B"))
    assert during == before
    assert all(len(after) > len(before[listing]) for listing, after in lists().items())


def test_filters_pick_the_rows_that_they_name():
    project = choice_project(3, quota=2, validations=0)
    for answers in ("AA", "AB"):
        bot = Bot(project)
        for answer in answers:
            bot.send(answer=answer)
    catch_up(project.pk)
    owner = account("owner", project)

    def keys(listing, field, **filters):
        return [each[field] for each in owner.rows(f"projects/p/{listing}", **filters)]

    assert (
        keys("results", "item_key", state="closed")
        == keys("results", "item_key", min_confidence=0.9)
        == ["row0"]
    )
    assert keys("results", "answers", disputed="true") == [["A", "B"]]
    assert keys("items", "key", untouched="true") == ["row2"]
    assert [each["state"] for each in keys("items", "result")] == ["closed", "ambiguous", "unanswered"]
    (document,) = keys("documents", "id", key="row1")
    (item,) = keys("items", "id", document=document)
    assert keys("results", "item", document=document) == [item]
    assert (
        keys("interpretations", "answer", item=item)
        == keys(f"items/{item}/annotations", "answer")
        == ["A", "B"]
    )


@pytest.mark.parametrize(
    "query", ["stat=closed", "state=shut", "disputed=maybe", "document=x", "min_confidence=nan"]
)
def test_a_bad_filter_is_refused_instead_of_matching_everything(query):
    response = account("owner", choice_project(1)).get(f"projects/p/results?{query}")
    assert response.status_code == 400
    assert query.partition("=")[0] in response.json()["detail"]


def test_a_review_overrides_the_crowd_until_it_is_withdrawn():
    project = choice_project(1)
    crowd(project, "A")
    reviewer, item = account("reviewer", project), project.items.get().pk
    assert "labels" in reviewer.post("projects/p/reviews", {"item": item, "answer": "Z"}).json()["detail"]
    made = reviewer.ok("post", "projects/p/reviews", {"item": item, "answer": "B", "explanation": "Clearly."})
    assert (made["answer"], made["origin"]) == ("B", "staff")
    shown = reviewer.ok("get", f"projects/p/items/{item}")
    assert (shown["verdicts"], shown["result"]["answers"]) == ({"B": True}, ["B"])
    reviewer.ok("delete", f"projects/p/reviews/{made['id']}")
    assert reviewer.rows("projects/p/results")[0]["answers"] == ["A"]


def test_judging_a_new_tag_leaves_the_dictionaries_to_a_worker(monkeypatch):
    project = tagging_project()
    reviewer, item = account("reviewer", project), project.items.get().pk
    with monkeypatch.context() as patch:
        patch.delattr("reputation.tag_groups.look_up")
        beat(QUICK)
        tag = reviewer.ok("post", "projects/p/reviews", {"item": item, "answer": "Sea"})["interpretation"]
        reviewer.ok("put", f"projects/p/interpretations/{tag}/moderation", {"moderation": "cleared"})
    catch_up(project.pk)
    assert reviewer.rows("projects/p/results")[0]["answers"] == ["sea"]


def test_excluding_a_player_reopens_their_items_and_reinstating_closes_them():
    project = choice_project(1, quota=2)
    spammer, _ = crowd(project, "A", "A")
    owner = account("owner", project)
    for action, excluded, state in (("exclude", True, "provisional"), ("reinstate", False, "closed")):
        assert owner.ok("post", f"projects/p/players/{spammer.id}/{action}")["excluded"] == excluded
        assert len(owner.rows("projects/p/players", excluded="true")) == excluded
        assert owner.rows("projects/p/results")[0]["state"] == state
    assert owner.ok("post", f"projects/p/players/{spammer.id}/follow-profile")["override"] == ""


def test_hidden_items_and_control_documents_are_not_offered_as_work():
    project = choice_project(3)
    owner = account("owner", project)
    first, second, _ = owner.rows("projects/p/items")
    assert owner.ok("patch", f"projects/p/items/{first['id']}", {"hidden": True})["hidden"]
    owner.ok("patch", f"projects/p/documents/{second['document']}", {"role": "control"})
    assert [task["item"]["text"] for task in Bot(project).play(lambda task: "A")] == ["row2"]
    assert [each["key"] for each in owner.rows("projects/p/documents", role="control")] == ["row1"]


def test_a_markable_is_added_and_moved_by_its_tokens():
    project = anaphora_project("Ann saw the old dog.")
    owner, span = account("owner", project), {"document": project.documents.get().pk, "start": 2, "end": 5}
    added = owner.ok("post", "projects/p/items", span)
    assert added["text"] == "the old dog"
    assert "already" in owner.post("projects/p/items", span).json()["detail"]
    assert (
        owner.ok("put", f"projects/p/items/{added['id']}/span", {"start": 3, "end": 5})["text"] == "old dog"
    )
    assert owner.put(f"projects/p/items/{added['id']}/span", {"start": 3, "end": 50}).status_code == 400


def test_a_reviewer_resolves_a_comment_but_cannot_rewrite_it():
    project = choice_project(1)
    bot = Bot(project)
    loop.comment(bot.id, bot.next()["id"], "Unclear.")
    reviewer = account("reviewer", project)
    (comment,) = reviewer.rows("projects/p/comments", resolved="false")
    reviewer.ok("patch", f"projects/p/comments/{comment['id']}", {"resolved": True, "text": "Fine."})
    assert reviewer.rows("projects/p/comments") == [comment | {"resolved": True}]


def test_held_tags_and_names_are_cleared_or_removed():
    project = tagging_project()
    (bot,) = crowd(project, ["boat", "sea"])
    Interpretation.objects.filter(answer="boat").update(moderation="reported")
    owner = account("owner", project)
    (held,) = owner.rows("projects/p/interpretations", held="true")
    decided = owner.ok(
        "put", f"projects/p/interpretations/{held['id']}/moderation", {"moderation": "removed"}
    )
    assert (decided["answer"], decided["moderation"]) == ("boat", "removed")
    assert owner.rows("projects/p/interpretations", held="true") == []
    owner.ok("put", f"projects/p/players/{bot.id}/moderation", {"moderation": "removed"})
    assert bot.player.name_moderation == "removed"


def test_a_removed_tag_is_no_longer_the_crowds_answer_until_it_is_cleared():
    project = tagging_project()
    crowd(project, ["boat", "sea"], ["boat", "sea"])
    owner, tag = account("owner", project), Interpretation.objects.get(answer="boat")
    for moderation, answers in (("removed", ["sea"]), ("cleared", ["boat", "sea"])):
        owner.ok("put", f"projects/p/interpretations/{tag.pk}/moderation", {"moderation": moderation})
        assert sorted(owner.rows("projects/p/results")[0]["answers"]) == answers
    assert not project.reviews.exists()

"""What holds for every page: steady query counts, markup that stays text, and no inline script."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.kinds import KINDS
from annotation.models import Document, Item, Player
from crowdgame.admin.routes import ROUTES
from crowdgame.formats.records import (
    CommentRecord,
    DecisionRecord,
    DocumentRecord,
    ItemRecord,
    ReviewRecord,
    SkipRecord,
)
from crowdgame.models import Job
from tests.crowdgame.admin.desk import Desk
from tests.projects import new_project, passage

MARKUP = "<img src=x onerror=alert(1)>"


def busy(kind, size, slug, words="plain"):
    """`size` documents, each answered by `size` players, with `words` wherever somebody can type."""
    answers = ("DN", "NR") if kind == "anaphora" else (words, "other")
    documents = []
    for n in range(size):
        own = DocumentRecord(f"{words}{n}", words, words, {words: words}, items=[ItemRecord(f"{words}{n}")])
        documents.append(passage(f"{words}{n}", f"Ann met {words}.") if kind == "anaphora" else own)
        item = documents[-1].items[0]
        for player in range(size):
            name = f"{words}{player}"
            item.decisions.append(DecisionRecord(name, answers[player % 2], at=datetime.now(UTC)))
            item.comments.append(CommentRecord(name, words, words))
            item.skips.append(SkipRecord(name, words))
        if n % 2 == 0:
            item.reviews.append(ReviewRecord(words, answers[0], word=words, explanation=words))
    typed = dict.fromkeys(("name", "description", "instructions", "completion_code"), words)
    desk = Desk(
        new_project(kind, documents, slug, quota=50, **typed), username=f"{slug}{words}", is_staff=True
    )
    for player in desk.project.players.all():
        Player.objects.filter(pk=player.pk).update(
            name=words, name_moderation="reported", participant=player.key, profile={words: words}
        )
        Job.objects.create(
            project=desk.project, action="import", state="failed", message=words, inputs=[["x", words]]
        )
    desk.project.interpretations.update(moderation="reported")
    return desk


def pages(desk):
    project = desk.project
    firsts = {
        "jobs": project.jobs,
        "documents": project.documents,
        "items": project.items,
        "players": project.players,
    }
    yield "/admin/"
    for route in ROUTES:
        applies = not route.only_if or getattr(KINDS[project.kind], route.only_if)
        if (
            "GET" in route.methods
            and applies
            and route.name not in ("download", "participants_csv", "job_status")
        ):
            rows = firsts.get(route.path.split("/")[0]) if "<int:pk>" in route.path else None
            yield desk.url(route.name, *([rows.order_by("pk").first().pk] if rows else []))
    yield from (desk.url("items") + query for query in ("?view=disputed", "?view=stalled", "?q=plain"))


def query_counts(desk):
    counts = []
    for url in pages(desk):
        with CaptureQueriesContext(connection) as queries:
            assert desk.client.get(url, follow=True).status_code == 200, url
        counts.append((re.sub(r"\d+|small|large", "", url), len(queries)))
    return counts


@pytest.mark.parametrize("kind", KINDS)
def test_no_page_needs_more_queries_on_a_larger_project(kind):
    small, large = query_counts(busy(kind, 2, "small")), query_counts(busy(kind, 8, "large"))
    assert [(url, more) for (url, few), (_, more) in zip(small, large, strict=True) if more > few] == []


@pytest.mark.parametrize("kind", KINDS)
def test_markup_stays_text_and_no_page_has_an_inline_script(kind):
    desk = busy(kind, 2, "p", MARKUP)
    for url in pages(desk):
        page = desk.client.get(url, follow=True).text
        assert "&lt;img src=x" in page, url
        assert "<img src=x" not in page, url
        assert not re.search(r"<script(?![^>]*(src=|application/json))", page), url


def test_rows_of_an_import_under_way_appear_nowhere(owner):
    unpublished = {"project": owner.project, "batch": owner.project.published + 1, "key": "unfinished"}
    document = Document.objects.create(**unpublished, role="training")
    item, player = Item.objects.create(**unpublished, document=document), Player.objects.create(**unpublished)
    assert not any("unfinished" in owner.read(name) for name in ("documents", "items", "players", "training"))
    for name, row in (("document", document), ("item", item), ("player", player)):
        assert owner.get(name, row.pk).status_code == 404
    assert owner.get("dashboard").context["done"].items == 3


@pytest.mark.parametrize("value", ["-1", "9" * 30, "\0", "²", "%"])
def test_odd_parameters_give_a_page(owner, value):
    for name in ("items", "documents", "players"):
        assert (
            owner.get(name, **dict.fromkeys(("page", "q", "view", "role", "order"), value)).status_code == 200
        )


def test_lists_come_in_pages():
    desk = Desk(
        new_project("tagging", [DocumentRecord(f"a{n}", items=[ItemRecord(f"a{n}")]) for n in range(51)])
    )
    assert "?page=2" in desk.read("items")
    assert [item.key for item, _ in desk.get("items", page=2).context["rows"]] == ["a50"]

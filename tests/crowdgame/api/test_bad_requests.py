"""Requests that a database or a parser would choke on get a refusal in JSON."""

from base64 import b64encode

import pytest
from django.core.management import call_command

from tests.crowdgame.api.conftest import Caller, account
from tests.projects import Bot, choice_project

pytestmark = pytest.mark.django_db

BODIES = {
    "cut short": b'{"name": ',
    "not an object": b"[]",
    "null": b"null",
    "not UTF-8": b'{"name": "\xff"}',
    "a lone surrogate": rb'{"name": "\ud800"}',
    "a null character in a key": rb'{"verdict_words": {"\u0000": true}}',
    "a huge number": b'{"quota": 1e300, "answer": 1e300}',
    "deep": b'{"labels": ' + b"[" * 5000 + b"]" * 5000 + b"}",
    "large": b'{"instructions": "' + b"a" * 3_000_000 + b'"}',
}


@pytest.fixture
def project():
    return choice_project(1)


@pytest.mark.parametrize("name", BODIES)
def test_a_bad_body_is_refused_by_both_apis(project, name):
    bot = Bot(project)
    for caller, method, address in (
        (account("owner", project), "PATCH", "projects/p"),
        (Caller(bot.player.token), "POST", f"tasks/{bot.next()['id']}/answer"),
    ):
        response = caller.generic(method, address, BODIES[name], "application/json")
        assert response.status_code == (413 if name == "large" else 400)
        assert response.json()["detail"]


def test_text_that_only_spells_out_a_null_character_is_kept(project):
    assert account("owner", project).ok("patch", "projects/p", {"name": r"\u0000"})["name"] == r"\u0000"


def test_a_body_sent_in_chunks_is_refused_rather_than_taken_for_empty(project):
    response = account("owner", project).generic("PATCH", "projects/p", HTTP_TRANSFER_ENCODING="chunked")
    assert response.status_code == 411


def test_a_bad_address_is_refused(project):
    owner = account("owner", project)
    cursors = [b64encode(text).decode() for text in (b"p=abc", b"p=" + b"9" * 30, b"p=%00", b"o=-1", b"\xff")]
    queries = [*(f"cursor={each}" for each in cursors), "key=%00", "limit=many", f"document={10**30}"]
    for address in (*(f"items?{query}" for query in queries), "items/", f"items/{10**30}", "nothing"):
        response = owner.get(f"projects/p/{address}")
        assert response.status_code in (400, 404), address
        assert response.json()["detail"]


def test_the_schema_is_valid_has_no_warnings_and_is_public(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "schema.yaml"))
    paths = Caller().ok("get", "schema")["paths"]
    assert {"/api/v1/tasks/{task}/answer", "/api/v1/projects/{slug}/imports"} < paths.keys()
    assert [path for path in paths if path.endswith("/")] == []

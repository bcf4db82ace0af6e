"""Every address of the API, as each role."""

import re

import pytest
from django.core.files.base import ContentFile
from django.db import transaction

from annotation.models import Comment, Player
from crowdgame.api.urls import urlpatterns
from crowdgame.models import Job
from crowdgame.work.pending import catch_up
from tests.crowdgame.api.conftest import Caller, account
from tests.projects import crowd, new_project, passage
from validation.reviews import review

pytestmark = pytest.mark.django_db

TEAM = {"owner", "reviewer", "researcher"}
OWNER, REVIEWERS, EXPORTERS = {"owner"}, {"owner", "reviewer"}, {"owner", "researcher"}
# By address below a project: the kind of row that its id names, and who may use each method.
EXPECTED = {
    "": (None, {"get": TEAM, "patch": OWNER, "delete": OWNER}),
    "/progress": (None, {"get": TEAM}),
    "/clone": (None, {"post": OWNER}),
    "/invitation": (None, {"post": OWNER}),
    "/trial": (None, {"post": OWNER}),
    "/members": (None, {"get": OWNER, "post": OWNER}),
    "/members/{}": ("members", {"patch": OWNER, "delete": OWNER}),
    "/documents": (None, {"get": TEAM}),
    "/documents/{}": ("documents", {"get": TEAM, "patch": OWNER}),
    "/items": (None, {"get": TEAM, "post": OWNER}),
    "/items/{}": ("items", {"get": TEAM, "patch": OWNER}),
    "/items/{}/span": ("items", {"put": OWNER}),
    "/items/{}/annotations": ("items", {"get": TEAM}),
    "/items/{}/validations": ("items", {"get": TEAM}),
    "/results": (None, {"get": TEAM}),
    "/interpretations": (None, {"get": TEAM}),
    "/interpretations/{}": ("interpretations", {"get": TEAM}),
    "/interpretations/{}/moderation": ("interpretations", {"put": REVIEWERS}),
    "/reviews": (None, {"get": TEAM, "post": REVIEWERS}),
    "/reviews/{}": ("reviews", {"get": TEAM, "delete": OWNER}),  # Somebody else's.
    "/comments": (None, {"get": TEAM}),
    "/comments/{}": ("comment_set", {"get": TEAM, "patch": REVIEWERS}),
    "/players": (None, {"get": TEAM}),
    "/players/{}": ("players", {"get": TEAM}),
    "/players/{}/exclude": ("players", {"post": OWNER}),
    "/players/{}/reinstate": ("players", {"post": OWNER}),
    "/players/{}/follow-profile": ("players", {"post": OWNER}),
    "/players/{}/moderation": ("players", {"put": OWNER}),
    "/imports": (None, {"post": OWNER}),
    "/terms": (None, {"post": OWNER}),
    "/formats": (None, {"get": TEAM}),
    "/exports": (None, {"post": EXPORTERS}),
    "/reports": (None, {"post": EXPORTERS}),
    "/accept-tags": (None, {"post": REVIEWERS}),
    "/jobs": (None, {"get": TEAM}),
    "/jobs/{}/download": ("jobs", {"get": EXPORTERS}),  # Before its file is deleted.
    "/jobs/{}": ("jobs", {"get": EXPORTERS, "delete": OWNER}),  # Somebody else's export.
    "/jobs/{}/confirm": ("jobs", {"post": OWNER}),
}
SECRETS = ("Real Name", "source-id", "prolific-id", "70,000", "CODE-123")


def populated(slug):
    project = new_project("anaphora", [passage("story", "Ann met Bo.")], slug, completion_code="CODE-123")
    (bot,) = crowd(project, "DN")
    identity = {"name": "Real Name", "key": "source-id", "participant": "prolific-id"}
    Player.objects.filter(pk=bot.id).update(**identity, profile={"income": "70,000"})
    item = project.items.earliest("pk")
    review(item, None, "DN")
    Comment.objects.create(project=project, item=item, player_id=bot.id, text="Hard.")
    Job.objects.create(project=project, action="export", state="done").output.save("a.csv", ContentFile(b"a"))
    catch_up(project.pk)
    return project


@pytest.fixture
def project():
    return populated("p")


def tried(caller, project, ids_from=None):
    """The response to each address and method, with whatever it changed undone."""
    for address, (rows, methods) in EXPECTED.items():
        pk = rows and getattr(ids_from or project, rows).earliest("pk").pk
        for method, roles in methods.items():
            with transaction.atomic():
                options = {"format": "multipart"} if address in ("/imports", "/terms") else {}
                response = getattr(caller, method)(
                    f"projects/{project.slug}{address.format(pk)}", {}, **options
                )
                transaction.set_rollback(True)
            yield (address, method), roles, response


def test_the_table_above_lists_every_address_and_method():
    prefix, found = "projects/<slug:slug>", {}
    for each in urlpatterns:
        if str(each.pattern).startswith(prefix) and hasattr(each.callback, "actions"):
            address = re.sub("<.*?>", "{}", str(each.pattern).removeprefix(prefix))
            found[address] = set(each.callback.actions) - {"head"}
    assert found == {address: set(methods) for address, (_, methods) in EXPECTED.items()}
    others = {each.name for each in urlpatterns if not hasattr(each.callback, "actions")}
    assert {name for name in others if name and not name.startswith("api-task-")} == {
        *("api-join", "api-next", "api-answer", "api-schema", "api-docs")
    }


@pytest.mark.parametrize("role", [*sorted(TEAM), "superuser"])
def test_each_role_may_do_exactly_what_is_its_own(project, role):
    account("founder", project, "owner")
    if role == "superuser":
        caller, role = account("root", is_superuser=True, is_staff=True), "owner"
    else:
        caller = account(role, project, is_staff=True)
    for what, roles, response in tried(caller, project):
        if role not in roles:
            assert response.status_code in (403, 404), what
        elif what[1] == "get":
            assert response.status_code == 200, what
        else:
            assert response.status_code in (200, 204, 400, 409), what  # The bodies are empty.


@pytest.mark.parametrize("who", ["nobody", "player", "signed up", "other requester", "deactivated owner"])
def test_an_outsider_gets_nothing_anywhere(project, who):
    owner = account("owner", project)
    if who == "deactivated owner":
        owner.user.is_active = False
        owner.user.save()
    caller, status = {
        "nobody": lambda: (Caller(), 401),
        "player": lambda: (
            Caller(owner.ok("post", "projects/p/join")["token"]),
            403,
        ),  # The owner's own player.
        "signed up": lambda: (account("someone"), 404),
        "other requester": lambda: (account("rival", populated("q"), "owner", is_staff=True), 404),
        "deactivated owner": lambda: (owner, 401),
    }[who]()
    assert {(response.status_code, *response.json()) for *_, response in tried(caller, project)} == {
        (status, "detail")
    }
    listed = caller.get("projects")
    assert "p" not in [each["slug"] for each in listed.json().get("results", ())]
    made = caller.post("projects", {"slug": "new", "name": "New", "kind": "choice"})
    assert (made.status_code == 201) == (who == "other requester")


def test_somebody_elses_project_looks_like_one_that_does_not_exist(project):
    caller = account("rival", is_staff=True)
    assert caller.get("projects/p").content == caller.get("projects/nothing").content


def test_an_id_from_another_project_is_not_found_through_ones_own(project):
    other = populated("q")
    account("rival", other, "owner")
    owner = account("owner", project, is_staff=True)
    statuses = {response.status_code for what, _, response in tried(owner, project, other) if "{}" in what[0]}
    assert statuses == {404}
    item = other.items.earliest("pk")
    assert owner.post("projects/p/reviews", {"item": item.pk, "answer": "NR"}).status_code == 400
    assert (
        owner.post("projects/p/items", {"document": item.document_id, "start": 1, "end": 2}).status_code
        == 400
    )
    assert owner.rows("projects/p/reviews", item=item.pk) == []


@pytest.mark.parametrize("role", sorted(TEAM))
def test_only_owners_learn_who_players_are_and_nobody_their_tokens(project, role):
    account("founder", project, "owner")
    caller = account(role, project)
    read = [response for what, _, response in tried(caller, project) if what[1] == "get"]
    text = "".join(each.content.decode() for each in [*read, caller.get("projects")] if not each.streaming)
    secrets = (*SECRETS, project.invitation)
    assert [each for each in secrets if each in text] == (list(secrets) if role == "owner" else [])
    assert project.players.get().token not in text
    asked = caller.get("projects/p/players", {"participant": "prolific-id"})
    assert asked.status_code == (200 if role == "owner" else 403)


def test_a_researcher_can_neither_order_nor_fetch_an_export_of_questionnaires(project):
    owner, researcher = account("owner", project), account("researcher", project)
    order = {"format": "bundle", "profiles": True}
    assert researcher.post("projects/p/exports", order).status_code == 403
    job = owner.finished(owner.ok("post", "projects/p/exports", order))
    assert owner.get(job["download"]).status_code == 200
    assert researcher.get(job["download"]).status_code == 404
    assert job["id"] not in [each["id"] for each in researcher.rows("projects/p/jobs")]


def test_a_session_works_too_but_changes_nothing_without_the_csrf_token(project):
    browser = Caller()
    browser.handler.enforce_csrf_checks = True
    browser.force_login(account("owner", project).user, "allauth.account.auth_backends.AuthenticationBackend")
    assert browser.get("projects/p").status_code == 200
    assert browser.patch("projects/p", {"name": "Other"}).status_code == 403

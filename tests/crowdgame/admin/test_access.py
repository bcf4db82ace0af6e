"""Every address of the admin, tried by everybody."""

import re

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver
from rest_framework.authtoken.models import Token

from annotation.models import Player
from crowdgame.admin.routes import ROUTES
from crowdgame.admin.site import site
from crowdgame.work.pending import catch_up
from tests.crowdgame.admin.desk import Desk
from tests.projects import Bot, anaphora_project, choice_project, crowd, tagging_project

# Written out here, so that a slip in the table of routes cannot agree with itself.
READ = set("dashboard documents document items item comments players player".split())
REVIEW = set("gold review withdraw tags verdict accept resolve held moderate_tag".split())
EXPORT = set("exports reports job job_status download discard".split())
ALLOWED = {"owner": {route.name for route in ROUTES}, "reviewer": READ | REVIEW, "researcher": READ | EXPORT}
FOR_EVERY_MEMBER = {
    "index",
    "login",
    "logout",
    "password_change",
    "password_change_done",
    "jsi18n",
    "search",
    "token",
}


def played(build, answer, slug="p"):
    project = build(slug=slug, name=f"Secret {slug}")
    (bot,) = crowd(project, answer)
    catch_up(project.pk)
    owner = Desk(project, is_staff=True)
    job = owner.run("exports", format="csv", answers="best", min_confidence=0)
    item = owner.item()
    ids = {"team": project.members.get().pk, "imports": job.pk, "jobs": job.pk, "documents": item.document_id}
    ids |= {"items": item.pk, "tags": item.interpretations.get().pk, "names": bot.id, "players": bot.id}
    return owner, ids


def address(route, slug, ids):
    return f"/admin/projects/{slug}/" + re.sub(r"(\w+)/<int:pk>", lambda m: f"{m[1]}/{ids[m[1]]}", route.path)


def send(client, method, url):
    """Whatever the request changes is undone, so that each meets the same project."""
    with transaction.atomic():
        response = client.generic(method, url)
        transaction.set_rollback(True)
    return response


def tries(owner, ids):
    """A tagging project has every page but those for markables. Deleting the job comes last."""
    facts = ("shared_document",) if owner.project.kind == "anaphora" else ("", "free_text")
    for route in sorted(ROUTES, key=lambda route: route.name == "discard"):
        for method in sorted({"GET", "POST"} & set(route.methods)) if route.only_if in facts else ():
            yield route, method, address(route, owner.project.slug, ids)


@pytest.fixture(params=[(tagging_project, "dog"), (anaphora_project, "DN")], ids=["tagging", "anaphora"])
def game(request):
    return played(*request.param)


def test_the_two_projects_cover_every_route():
    assert {route.only_if for route in ROUTES} == {"", "free_text", "shared_document"}


def test_each_role_opens_its_own_pages_and_no_others(game):
    owner, ids = game
    desks = {role: Desk(owner.project, role) for role in ("reviewer", "researcher")} | {"owner": owner}
    for route, method, url in tries(owner, ids):
        for role, desk in desks.items():
            status = send(desk.client, method, url).status_code
            assert status in ((200, 302) if route.name in ALLOWED[role] else (403, 404)), (role, method, url)


def test_another_requester_a_player_and_a_stranger_reach_no_page_of_a_project(game):
    owner, ids = game
    rival = Desk(choice_project(slug="other"), is_staff=True)
    player = Desk(owner.project, None)
    Bot(owner.project, player.user)
    for _, method, url in tries(owner, ids):
        assert send(rival.client, method, url).status_code == 404, url
        for client in (player.client, Client()):
            assert send(client, method, url).url.startswith("/admin/login/"), url


def test_another_projects_rows_are_not_reached_through_ones_own_project(game):
    owner, _ = game
    _, foreign = played(tagging_project, "cat", slug="other")
    for route, method, url in tries(owner, foreign):
        if "<int:pk>" in route.path:
            assert send(owner.client, method, url).status_code == 404, url


def test_ticked_ids_of_another_project_change_nothing(owner):
    rival, ids = played(tagging_project, "cat", slug="other")
    rival.post("gold", ids["items"], answer="cat")
    comment = rival.project.comment_set.create(item_id=ids["items"], player_id=ids["players"], text="Hm")
    owner.post("roles", documents=[ids["documents"]], role="training")
    owner.post("withdraw", reviews=[rival.project.reviews.get().pk])
    owner.post("resolve", comments=[comment.pk])
    comment.refresh_from_db()
    assert (rival.project.documents.get().role, rival.project.reviews.count()) == ("corpus", 1)
    assert not comment.resolved


def site_wide(patterns, prefix=""):
    for each in patterns:
        text = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from site_wide(each.url_patterns, text)
        elif each.name and not text.startswith("projects/"):
            text = re.sub(r"\(\?P<app_label>[^)]*\)", "auth", text).strip("^$")
            yield each.name, "/admin/" + re.sub(r"<[^>]+>", "{pk}", text)


@pytest.mark.parametrize("role", ["owner", "reviewer", "researcher", None])
def test_only_superusers_reach_accounts_groups_and_tokens_whatever_permissions_others_hold(role):
    root = User.objects.create(username="root-secret", is_superuser=True, is_staff=True)
    Token.objects.create(user=root)
    Group.objects.create(pk=root.pk, name="group-secret")
    desk = Desk(choice_project(), role, is_staff=role == "owner")
    desk.user.user_permissions.set(Permission.objects.all())
    query = "?s=secret&extended=1&term=r&app_label=authtoken&model_name=tokenproxy&field_name=user"
    found = dict(site_wide(site.get_urls()))
    assert {"auth_user_change", "auth_user_history", "autocomplete", "authtoken_tokenproxy_add"} < set(found)
    for name, url in found.items():
        for method in ("GET", "POST") if name != "logout" else ():
            response = send(desk.client, method, url.format(pk=root.pk) + query)
            assert b"root-secret" not in response.content
            assert b"group-secret" not in response.content
            allowed = name in FOR_EVERY_MEMBER or (name == "start" and role == "owner")
            if name != "login" and not (role and allowed):
                assert response.status_code in (302, 403, 404, 405), (method, url)
    assert User.objects.filter(pk=root.pk).exists()


def test_a_superuser_sees_every_project_and_every_account(owner):
    root = Desk(owner.project, None, is_superuser=True, is_staff=True)
    token = Token.objects.create(user=owner.user)
    assert root.get("settings").status_code == 200
    for url in ("auth/user/", f"auth/user/{owner.user.pk}/change/", "authtoken/tokenproxy/"):
        page = root.client.get(f"/admin/{url}").text
        assert owner.user.username in page
        assert token.key not in page


def test_the_project_list_and_its_search_hold_only_ones_own(owner):
    choice_project(slug="other", name="Secret plans")
    for query in ("", "?q=Secret"):
        assert "Secret plans" not in owner.client.get(f"/admin/{query}").text
    assert owner.url("dashboard") in owner.client.get("/admin/").text


@pytest.mark.parametrize(("role", "admitted"), [("reviewer", True), (None, False)])
def test_a_member_signs_in_without_being_staff_and_a_player_does_not(role, admitted):
    user = Desk(choice_project(), role).user
    user.set_password("a long password")
    user.save()
    client = Client()
    client.post("/admin/login/", {"username": user.username, "password": "a long password"})
    assert (client.get("/admin/").status_code == 200) == admitted


def test_only_owners_learn_who_a_player_is(owner):
    bot = Bot(owner.project, User.objects.create(username="Maria-Rossi"))
    bot.send(answer="A", comment="Hard")
    Player.objects.filter(pk=bot.id).update(
        profile={"income": "Well above"}, participant="prolific-77", name_moderation="reported"
    )
    catch_up(owner.project.pk)
    pages = [("players",), ("player", bot.id), ("item", owner.item().pk), ("comments",), ("held",)]
    assert all("Maria-Rossi" in owner.read(*page) for page in pages)
    assert "Well above" in owner.read("player", bot.id)
    for role in ("reviewer", "researcher"):
        desk = Desk(owner.project, role)
        shown = "".join(desk.get(*page).text for page in pages)
        assert bot.player.pseudonym in shown
        assert not re.search("Maria-Rossi|Well above|prolific-77", shown)
        assert desk.get("players", q="Maria").context["rows"] == []


def test_profiles_leave_only_by_an_owners_choice_and_only_to_owners(owner):
    researcher = Desk(owner.project, "researcher")
    asked = {"format": "jsonl", "answers": "best", "min_confidence": 0}
    assert not researcher.run("exports", **asked, profiles="on").options.get("profiles")
    assert not owner.run("exports", **asked).options["profiles"]
    private = owner.run("exports", **asked, profiles="on")
    assert owner.get("download", private.pk).status_code == 200
    assert researcher.get("download", private.pk).status_code == 404
    assert len(researcher.get("exports").context["jobs"]) == 2


def test_a_post_without_the_csrf_token_is_refused(owner):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(owner.user)
    assert strict.post(owner.url("state"), {"state": "closed"}).status_code == 403
    assert owner.client.get(owner.url("state")).status_code == 405


def test_a_member_makes_a_token_sees_it_once_and_revokes_it(owner):
    reviewer = Desk(owner.project, "reviewer")
    page = reviewer.client.post("/admin/token/").text
    key = Token.objects.get(user=reviewer.user).key
    assert key in page
    assert key not in reviewer.client.get("/admin/token/").text
    reviewer.client.post("/admin/token/", {"revoke": ""})
    assert not Token.objects.exists()


def test_deleting_an_account_forgets_the_player_and_keeps_their_decisions(owner):
    root = Desk(owner.project, None, is_superuser=True, is_staff=True)
    user = User.objects.create(username="Maria")
    bot = Bot(owner.project, user)
    bot.send(answer="A")
    root.client.post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"})
    assert (bot.player.name, bot.player.user, bot.player.annotation_set.count()) == ("", None, 1)

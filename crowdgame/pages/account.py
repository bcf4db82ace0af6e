"""What the site holds about a visitor, with or without an account."""

import orjson
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from crowdgame.pages.forms import DeleteForm, sent
from crowdgame.pages.visits import personal
from crowdgame.play import identity, privacy
from crowdgame.play.score import score_of


@personal
def overview(request: HttpRequest) -> HttpResponse:
    players = identity.players_of(request).select_related("project", "standing").order_by("project__name")
    return render(request, "pages/account.html", {"played": [(each, score_of(each)) for each in players]})


@personal
def download(request: HttpRequest) -> HttpResponse:
    if refusal := ratelimit.consume_or_429(
        request, action="download_data", key=request.session.session_key or "-"
    ):
        return refusal  # type: ignore[no-any-return]
    data = privacy.personal_data(identity.account(request), identity.players_of(request))
    return HttpResponse(
        orjson.dumps(data, option=orjson.OPT_INDENT_2),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="crowdgame-my-data.json"'},
    )


@personal
def delete(request: HttpRequest) -> HttpResponse:
    user, players = identity.account(request), identity.players_of(request)
    # The form checks a password, so it shares the limit on guessing one.
    if user and (refusal := ratelimit.consume_or_429(request, action="reauthenticate", user=user)):
        return refusal  # type: ignore[no-any-return]
    form, obstacle = DeleteForm(user, sent(request)), privacy.obstacle(user)
    if obstacle or not form.is_valid():
        context = {"form": form, "obstacle": obstacle, "paid": players.exclude(participant="").exists()}
        return render(request, "pages/delete.html", context)
    privacy.erase(user, players)
    logout(request)
    messages.success(request, _("Your details are deleted. Thank you for playing."))
    response = redirect("home")
    response["Clear-Site-Data"] = '"storage"'
    return response

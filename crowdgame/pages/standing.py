"""The leaderboards, a player's own page, and the optional questionnaire."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from annotation.models import Player
from crowdgame.pages.forms import NameForm, ProfileForm, sent
from crowdgame.pages.visits import Visit, player_page, project_page
from crowdgame.play import leaderboard
from crowdgame.play.history import history
from crowdgame.play.progress import progress_of
from crowdgame.play.score import regard_of, score_of, streak_of
from reputation.opinions import Opinion


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= 18 else 0


@project_page
def leaders(visit: Visit) -> HttpResponse:
    weekly, all_time = (leaderboard.board(visit.game, visit.player, weekly) for weekly in (True, False))
    return visit.render("leaders", weekly=weekly, all_time=all_time)


@player_page
def report_name(visit: Visit, player: Player) -> HttpResponse:
    leaderboard.report(visit.game, player, _number(visit.request.POST.get("player", "")))
    messages.success(
        visit.request, _("Thank you. The name is hidden until the project's team has looked at it.")
    )
    return visit.to("leaders")


@player_page
def me(visit: Visit, player: Player) -> HttpResponse:
    request, game = visit.request, visit.game
    form = NameForm(sent(request), initial={"name": player.name, "listed": player.listed})
    if form.is_valid():
        leaderboard.rename(game, player, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return visit.to("me")
    before = _number(request.GET.get("before", ""))
    entries, older = history(game, player, before)
    regard = regard_of(game, player)
    topics = [
        _reputation(opinion) | {"name": _(game.kind.class_names.get(topic, topic))}
        for topic, opinion in regard.topics.items()
    ]
    return visit.render(
        "me",
        form=form,
        score=score_of(player),
        streak=streak_of(player)[0],
        rating=regard.rating,
        reputation=_reputation(regard.opinion),
        topics=topics,
        share=100 * regard.decisions / max(progress_of([visit.project])[0].decisions, regard.decisions, 1),
        entries=entries,
        before=before,
        older=older,
        name_held=game.withheld(player.name, player.name_moderation),
    )


def _reputation(opinion: Opinion) -> dict[str, object]:
    shares = {"expected": opinion.expected, "low": opinion.belief, "high": 1 - opinion.disbelief}
    percents = {name: round(100 * share) for name, share in shares.items()}
    return {"checked": int(opinion.positive + opinion.negative), **percents}


@player_page
def profile(visit: Visit, player: Player) -> HttpResponse:
    request = visit.request
    if not (visit.project.ask_profile or player.profile):
        raise Http404
    form = ProfileForm(sent(request), kind=visit.game.kind, initial=player.profile)
    withdrawn = "withdraw" in request.POST
    if not (withdrawn or form.is_valid()):
        return visit.render("profile", form=form)
    Player.objects.filter(pk=player.pk).update(profile={} if withdrawn else form.profile)
    messages.success(request, _("Your answers are deleted.") if withdrawn else _("Saved."))
    return visit.to("me")

"""The play page, and what its script asks for beside the play API."""

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import reverse
from django.utils.crypto import salted_hmac

from annotation.models import Player
from crowdgame import security
from crowdgame.markup import markdown
from crowdgame.pages.visits import Visit, player_page
from crowdgame.play import identity
from crowdgame.play.score import collect, score_of, streak_of
from crowdgame.play.spelling import suggestion_for
from reputation.training import answers_needed
from validation.policy import Scoring


@player_page
def play(visit: Visit, player: Player) -> HttpResponse:
    request, game, project = visit.request, visit.game, visit.project
    get_token(request)  # The script reads it from its cookie.
    request.session.modified = True  # Whoever keeps playing keeps their session.
    days, played_today = streak_of(player)
    score = score_of(player)
    setup = {
        "project": project.slug,
        "player": salted_hmac("player", str(player.pk)).hexdigest()[:16],
        "kind": static(f"play/kinds/{game.kind.name}.js"),
        "urls": {
            name: reverse(name, args=[project.slug]) for name in ("api-next", "score", "spelling", "finish")
        },
        "language": project.language,
        "licence": project.licence,
        "typed": game.kind.free_text,
        "skipReasons": game.kind.skip_reasons,
        "upvoteOnly": game.policy.scoring == Scoring.UPVOTES,
        "training": {"answered": player.gold_answers, "needed": answers_needed(game)},
        "score": score._asdict(),
        "streak": {"days": days, "today": played_today},
        "paid": {"done": player.tasks_done, "of": project.paid_tasks} if player.participant else None,
    }
    kiosk = project.guests and not (identity.account(request) or player.participant or player.trial)
    response = visit.render(
        "play", setup=setup, score=score, kiosk=kiosk, instructions=markdown(project.instructions)
    )
    response[security.HEADER] = security.player_policy(project.image_hosts)
    return response


@player_page
def score(visit: Visit, player: Player) -> HttpResponse:
    return JsonResponse(collect(player))


@player_page
def spelling(visit: Visit, player: Player) -> HttpResponse:
    return JsonResponse({"suggestion": suggestion_for(visit.game, visit.request.GET.get("tag", ""))})

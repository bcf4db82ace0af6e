"""A paid participant's way in and out."""

from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from annotation.models import Player, Project
from crowdgame.markup import markdown
from crowdgame.pages.forms import ConsentForm, sent
from crowdgame.pages.visits import Visit, player_page, project_page
from crowdgame.play import identity, paid
from crowdgame.play.refusals import NotAllowed

PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")


@project_page
def consent(visit: Visit) -> HttpResponse:
    request, project = visit.request, visit.project
    if not project.paid_tasks:
        raise Http404
    # A preview of the study leaves the platform's {{%PLACEHOLDERS%}} in the link.
    link = {name: value for name in PARAMETERS if "{" not in (value := request.GET.get(name, ""))}
    participant = request.POST.get("PROLIFIC_PID", link.get("PROLIFIC_PID"))
    if participant and visit.player and visit.player.participant == participant:
        return visit.to("play")
    if project.state != Project.State.OPEN:
        raise NotAllowed(_("This project is not open."))
    form = ConsentForm(sent(request), initial=link)
    if not form.is_valid():
        return visit.render(
            "consent",
            form=form,
            consent=markdown(project.consent),
            instructions=markdown(project.instructions),
        )
    visit.count_new_player()
    player = paid.enrol(project, visit.invitation, *(form.cleaned_data[name] for name in PARAMETERS))
    identity.remember_guest(request.session, player)
    return visit.to("play")


@player_page
def finish(visit: Visit, player: Player) -> HttpResponse:
    if not paid.has_finished(player):
        return visit.to("play")
    if visit.project.completion_url and not visit.project.completion_code:
        return HttpResponseRedirect(visit.project.completion_url)
    return visit.render("finish")

"""How a project is going, at a glance."""

import time

from django.http import HttpResponse

from crowdgame import adjudication, health
from crowdgame.access import Right
from crowdgame.admin.lifecycle import links
from crowdgame.admin.visit import ProjectVisit
from crowdgame.jobs.handling import worker_coming
from crowdgame.reports.activity import activity, crowd_size, expected_finish
from crowdgame.reports.measures import measures
from crowdgame.reports.progress import progress
from crowdgame.reports.stalls import stalls
from crowdgame.work import pending
from reputation.models import Forecast


def overview(visit: ProjectVisit) -> HttpResponse:
    project, game, now = visit.project, visit.game, time.time()
    done, crowd = progress(project), crowd_size(project, now)
    lately = activity(project, now)
    owner = Right.MANAGE in visit.rights
    held = adjudication.held_tags(project).count() + (
        adjudication.held_names(project).count() if owner else 0
    )
    return visit.render(
        "dashboard/page",
        "Dashboard",
        done=done,
        crowd=crowd,
        activity=lately,
        busiest=max(bar.answers for bar in lately.bars) if lately else 0,
        finish=expected_finish(game, done, lately.pace if lately else 0, crowd, now),
        measures=measures(game, sum(done.states.values())),
        stalls=stalls(game, now),
        unsettled=sum(done.states.get(state, 0) for state in adjudication.UNSETTLED),
        comments=adjudication.comments(project).filter(resolved=False).count(),
        held=held,
        forecast=Forecast.objects.filter(project=project).first(),
        gate=bool(game.training_items),
        policy=game.policy,
        workers={
            "results": pending.worker_alive(),
            "jobs": worker_coming(),
            "broker": health.broker_state(),
            "lag": pending.lag(project.pk),
        },
        **links(visit) if owner else {},
    )

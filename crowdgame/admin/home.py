"""The list of one's projects, and the first step of a new one."""

from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Q, Subquery, Sum
from django.http import HttpResponse
from django.shortcuts import redirect

from annotation.kinds import KINDS
from annotation.models import Member, Project
from crowdgame import access, cloning
from crowdgame.admin.forms.project import NewProjectForm
from crowdgame.admin.paging import page_of
from crowdgame.admin.steps import steps
from crowdgame.admin.visit import Visit
from reputation.models import Standing


def project_list(visit: Visit) -> HttpResponse:
    own = Member.objects.filter(project=OuterRef("pk"), user=visit.user).values("role")
    found = access.projects_for(visit.user).annotate(role=Subquery(own))
    if query := visit.asked("q"):
        found = found.filter(Q(name__icontains=query) | Q(slug__icontains=query))
    page = page_of(visit, found.order_by("-pk"))
    crowds = Standing.objects.filter(project__in=page.rows, decisions__gt=0).values_list("project")
    sizes = {pk: size for pk, *size in crowds.annotate(crowd=Count("*"), work=Sum("decisions"))}
    for project in page.rows:
        crowd, decisions = sizes.get(project.pk, (0, 0))
        vars(project).update(crowd=crowd, decisions=decisions)
    return visit.render("projects", "Projects", page=page, may_create=access.may_create(visit.user))


def start(visit: Visit) -> HttpResponse:
    if not access.may_create(visit.user):
        raise PermissionDenied
    form = visit.form(NewProjectForm)
    if form.is_valid():
        # Nobody finds a new project until its owner chooses to list it.
        project = cloning.create(Project(**form.cleaned_data, public=False), visit.user)
        return redirect("admin:imports", project.slug)
    return visit.render(
        "start/kind", "New project", form=form, kinds=KINDS.values(), steps=steps(None, "start")
    )

"""Trying, opening, pausing, closing, cloning and deleting a project."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from annotation.models import Project
from annotation.models.projects import random_token
from crowdgame import access, cloning, deletion, projects
from crowdgame.admin.forms.project import CloneForm
from crowdgame.admin.visit import ProjectVisit
from crowdgame.pages.study import PARAMETERS
from crowdgame.play import identity, joining
from crowdgame.problems import Problem

_NOW = {
    Project.State.OPEN: "The project is open. Send players the link.",
    Project.State.PAUSED: "The project is paused. Players are asked to come back later.",
    Project.State.CLOSED: "The project is closed. Its results stay, and it can be opened again.",
}


class StateForm(forms.Form):
    state = forms.ChoiceField(choices=[(state.value, state.label) for state in _NOW])


class DeleteForm(forms.Form):
    slug = forms.CharField(label="Type the project’s address to confirm")


def links(visit: ProjectVisit) -> dict[str, str]:
    project, absolute = visit.project, visit.request.build_absolute_uri
    query = f"?invitation={project.invitation}"
    placeholders = "".join(f"&{name}={{{{%{name}%}}}}" for name in PARAMETERS)
    paid = absolute(reverse("paid", args=[project.slug])) + query + placeholders if project.paid_tasks else ""
    return {"invitation": absolute(reverse("project", args=[project.slug])) + query, "paid_link": paid}


def change_state(visit: ProjectVisit, state: str) -> None:
    projects.configure(visit.project, {"state": state})
    visit.say(_NOW[Project.State(state)])


def set_state(visit: ProjectVisit) -> HttpResponse:
    change_state(visit, visit.checked(StateForm)["state"])
    return visit.back()


def renew_invitation(visit: ProjectVisit) -> HttpResponse:
    visit.project.touch(invitation=random_token())
    visit.say("The old link no longer works. Those who have joined can go on playing.")
    return visit.back()


def try_as_player(visit: ProjectVisit) -> HttpResponse:
    if visit.kind.needs_labels and len(visit.project.labels) < 2:
        raise Problem("Give the project at least two labels first, under Instructions or Settings.")
    identity.remember_guest(visit.request.session, joining.join_on_trial(visit.project))
    return redirect("play", visit.project.slug)


def clone(visit: ProjectVisit) -> HttpResponse:
    if not access.may_create(visit.user):
        raise Problem("Only staff accounts create projects, and a clone is a new project.")
    form = visit.form(CloneForm, initial={"name": cloning.name_of_copy(visit.project)})
    if form.is_valid():
        copy = cloning.clone(visit.project, user=visit.user, **form.cleaned_data)
        visit.say("This is the clone, as a draft.")
        return redirect("admin:job", copy.slug, copy.jobs.get().pk)
    return visit.render("clone", "Clone", form=form)


def delete(visit: ProjectVisit) -> HttpResponse:
    project, form = visit.project, visit.form(DeleteForm)
    if form.is_valid() and form.cleaned_data["slug"] != project.slug:
        form.add_error("slug", f"That is not “{project.slug}”.")
    if form.is_valid():
        deletion.delete(project)
        visit.say(f"Deleted “{project.name}”.")
        return redirect("admin:index")
    losses = {name.removesuffix("s"): count for name, count in deletion.losses(project).items()}
    return visit.render("delete", "Delete", form=form, losses=losses)

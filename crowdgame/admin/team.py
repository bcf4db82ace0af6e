"""A project's owners, reviewers and researchers."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from annotation.models import Member
from crowdgame import access, members
from crowdgame.admin.visit import ProjectVisit


class MemberForm(forms.Form):
    username = forms.CharField(max_length=150, help_text="Exactly as they typed it when they signed up.")
    role = forms.ChoiceField(choices=Member.Role.choices, initial=Member.Role.REVIEWER)


def listing(visit: ProjectVisit) -> HttpResponse:
    form = visit.form(MemberForm)
    if form.is_valid():
        member = members.set_member(visit.project, **form.cleaned_data)
        visit.say(f"{member.user} now has the role of {member.role}.")
        return _onward(visit)
    team = visit.project.members.select_related("user").order_by("role", "user__username")
    return visit.render("team", "Team", form=form, team=team)


def remove(visit: ProjectVisit, pk: int) -> HttpResponse:
    member = get_object_or_404(visit.project.members, pk=pk)
    members.remove_member(member)
    visit.say(f"{member.user} has left the team.")
    return _onward(visit)


def _onward(visit: ProjectVisit) -> HttpResponse:
    """An owner may just have given up the project."""
    still = access.may(visit.user, visit.project.pk, access.Right.MANAGE)
    return visit.redirect("team") if still else redirect("admin:index")

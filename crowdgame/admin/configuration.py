"""A project's settings."""

from django.http import HttpResponse

from crowdgame import projects
from crowdgame.admin.forms.project import SettingsForm
from crowdgame.admin.visit import ProjectVisit
from crowdgame.work import pending
from crowdgame.work.nudge import nudge

SECTIONS = {
    "What players see": "name description licence labels instructions",
    "Who may play": "public guests ask_profile blocklist",
    "Language": "language spacy_model",
    "Policy": "policy quota validations scoring confidence accept_score reject_score",
    "Filters": "min_seconds profiling drop_malformed",
    "Training and tasks": "min_rating training_size control_every lease_seconds",
    "Paid participants": "paid_tasks completion_code completion_url consent",
}


def settings_form(visit: ProjectVisit, names: str) -> SettingsForm:
    return visit.form(SettingsForm, project=visit.project, names=names.split())


def save(visit: ProjectVisit, changes: dict[str, object]) -> None:
    """Only what differs, so that two people can change two settings at once."""
    changed = {name: value for name, value in changes.items() if value != getattr(visit.project, name)}
    if changed:
        projects.configure(visit.project, changed)
    if changed and not pending.catch_up(visit.project.pk, seconds=1):
        nudge(visit.project.pk)
        visit.say("Workers are re-evaluating the items.")


def edit(visit: ProjectVisit) -> HttpResponse:
    form = settings_form(visit, " ".join(SECTIONS.values()))
    if form.is_valid():
        visit.say("Saved the settings.")
        save(visit, form.cleaned_data)
        return visit.redirect("settings")
    sections = {
        title: [form[name] for name in names.split() if name in form.fields]
        for title, names in SECTIONS.items()
    }
    return visit.render("settings", "Settings", form=form, sections=sections)

"""A project's settings."""

from django.http import HttpResponse

from annotation.models.projects import RESULT_FIELDS
from crowdgame import projects
from crowdgame.adjudication import settle
from crowdgame.admin.forms.project import SettingsForm
from crowdgame.admin.visit import ProjectVisit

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
    if changed and not settle(visit.project.pk) and changed.keys() & {*RESULT_FIELDS, "verdict_words"}:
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

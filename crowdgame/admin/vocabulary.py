"""A museum's term list, and what its own words for verdicts mean."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpResponse

from crowdgame import jobs
from crowdgame.admin.configuration import save
from crowdgame.admin.forms.transfer import TermsForm
from crowdgame.admin.visit import ProjectVisit
from crowdgame.formats.museum.verdicts import verdict
from crowdgame.published import visible_reviews
from validation.verdicts import BULK_WORD

MAX_WORDS = 200
_MEANINGS = {"useful": True, "not useful": False, "no verdict": None}
_NAMES = {meaning: name for name, meaning in _MEANINGS.items()}


class WordsForm(forms.Form):
    """One field for each word. Its name holds the word, so an import meanwhile cannot shift the choices."""

    def __init__(self, *sent: Any, words: dict[str, int], own: dict[str, bool | None]) -> None:
        super().__init__(*sent)
        for word, uses in words.items():
            self.fields[f"word:{word}"] = forms.ChoiceField(
                label=word,
                choices=[(name, name.capitalize()) for name in _MEANINGS],
                initial=_NAMES[verdict(word, own)],
                help_text=f"Reviews with this word: {uses:,}",
            )

    def changes(self) -> dict[str, bool | None]:
        return {name.removeprefix("word:"): _MEANINGS[self.cleaned_data[name]] for name in self.changed_data}


def terms(visit: ProjectVisit) -> HttpResponse:
    form = visit.form(TermsForm)
    if form.is_valid():
        job = jobs.start(visit.project, visit.user, "terms", {}, [form.cleaned_data["file"]])
        return visit.redirect("job", job.pk)
    listed = visit.project.terms.order_by("term")
    return visit.render("tags/terms", "Term list", form=form, count=listed.count(), terms=listed[:20])


def words(visit: ProjectVisit) -> HttpResponse:
    project = visit.project
    worded = visible_reviews(project).exclude(word__in=("", BULK_WORD))
    used = dict(worded.values_list("word").annotate(n=Count("*")).order_by("-n", "word")[:MAX_WORDS])
    form = visit.form(WordsForm, words=used, own=project.verdict_words)
    if form.is_valid():
        visit.say("Saved. The imported reviews follow the new meanings.")
        save(visit, {"verdict_words": project.verdict_words | form.changes()})
        return visit.redirect("words")
    return visit.render("tags/words", "Verdict words", form=form)

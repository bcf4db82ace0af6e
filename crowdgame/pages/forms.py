"""The forms that players fill in."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds.base import Kind
from reputation.questionnaire import QUESTIONS, Question, Scale

MAX_AGE = 120
_FOR_TAGGERS = (
    "experience",
    "works_in_museum",
    "involvement",
    "tagging_experience",
)  # About art and museums.
PLATFORM_ID = r"\A[\w.@:-]+\Z"


def sent(request: HttpRequest) -> QueryDict | None:
    """A form's data. Even an empty POST binds the form, so that it shows its errors."""
    return request.POST if request.method == "POST" else None


class NameForm(forms.Form):
    name = forms.CharField(label=_("Your name in this project"), max_length=40)
    listed = forms.BooleanField(label=_("Show me on the leaderboards"), required=False)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not any(character.isalnum() for character in name):
            raise forms.ValidationError(_("A name needs at least one letter or digit."))
        return name


class ProfileForm(forms.Form):
    def __init__(self, *args: Any, kind: Kind, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.questions = [each for each in QUESTIONS if kind.free_text or each.key not in _FOR_TAGGERS]
        self.fields |= {question.key: _field(question) for question in self.questions}
        self.fields["consent"] = forms.BooleanField(
            label=_("I agree that the project's team may keep these answers and use them for research.")
        )

    @property
    def profile(self) -> dict[str, Any]:
        return {
            each.key: value
            for each in self.questions
            if (value := self.cleaned_data[each.key]) not in (None, "")
        }


def _field(question: Question) -> forms.Field:
    label = gettext(question.text)
    if question.choices:
        choices = [("", gettext("No answer")), *((choice, gettext(choice)) for choice in question.choices)]
        return forms.ChoiceField(label=label, required=False, choices=choices)
    if question.scale == Scale.INTERVAL:
        return forms.IntegerField(label=label, required=False, min_value=1, max_value=MAX_AGE)
    return forms.CharField(label=label, required=False, max_length=60)


class ConsentForm(forms.Form):
    """The field names are Prolific's URL parameters."""

    PROLIFIC_PID = forms.RegexField(
        PLATFORM_ID,
        label=_("Your participant ID"),
        max_length=100,
        strip=True,
        error_messages={"invalid": _("Copy the ID exactly as the platform shows it.")},
    )
    STUDY_ID = forms.CharField(required=False, max_length=100, widget=forms.HiddenInput)
    SESSION_ID = forms.CharField(required=False, max_length=100, widget=forms.HiddenInput)
    consent = forms.BooleanField(label=_("I have read this, and I agree to take part."))


class DeleteForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone."))

    def __init__(self, user: User | None, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if user is None or not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not (self.user and self.user.check_password(self.cleaned_data["password"])):
            raise forms.ValidationError(_("That is not your password."))


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Leaderboards show it until you choose another name.")
        self.fields["email"].help_text = _("Only for resetting a forgotten password.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")

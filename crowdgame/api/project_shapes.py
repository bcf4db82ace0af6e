"""A project's settings as JSON."""

from typing import Any

from rest_framework import serializers as s

from annotation.models import Member, Project
from annotation.models.answers import MAX_ANSWER_LENGTH
from crowdgame import projects
from crowdgame.access import Right
from crowdgame.api.base import Body
from validation.policy import PRESETS, Scoring

_SECRETS = ("invitation", "completion_code", "completion_url")
_SLUG = r"^[-a-zA-Z0-9_]+$"


class ProjectSerializer(Body, s.ModelSerializer[Project]):
    policy = s.ChoiceField(list(PRESETS), required=False)
    scoring = s.ChoiceField(list(map(str, Scoring)), required=False, allow_blank=True)
    labels = s.ListField(
        child=s.CharField(max_length=MAX_ANSWER_LENGTH, trim_whitespace=False),
        max_length=projects.MAX_LABELS,
        required=False,
    )
    verdict_words = s.DictField(
        child=s.BooleanField(allow_null=True),
        required=False,
        help_text="What an imported verdict means: useful, not useful, or null for no verdict.",
    )
    invitation = s.CharField(read_only=True, help_text="Empty except for owners, as is the completion code.")
    rights = s.SerializerMethodField(help_text="The caller's: read, review, export, manage.")

    class Meta:
        model = Project
        fields = ("slug", "kind", *projects.SETTINGS, "invitation", "created", "rights")
        read_only_fields: tuple[str, ...] = ("slug", "kind")

    def get_rights(self, project: Project) -> list[str]:
        return [right.name.lower() for right in Right if getattr(project, right.name)]

    def to_representation(self, instance: Project) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return shown if getattr(instance, Right.MANAGE.name) else shown | dict.fromkeys(_SECRETS, "")

    def validate_spacy_model(self, name: str) -> str:
        installed = projects.spacy_models()
        if name and name not in installed:
            raise s.ValidationError(
                f"The models installed on the server are: {', '.join(installed) or 'none'}."
            )
        return name


class NewProjectSerializer(ProjectSerializer):
    slug = s.RegexField(_SLUG, max_length=50, help_text="The project's name in addresses and commands.")

    class Meta(ProjectSerializer.Meta):
        read_only_fields = ("state",)  # There is nothing to play yet.


class CloneSerializer(Body):
    slug = s.RegexField(_SLUG, max_length=50)
    name = s.CharField(max_length=200, required=False)
    corpus = s.BooleanField(default=False, help_text="Copy the corpus documents too.")


class ConfirmationSerializer(Body):
    decisions = s.IntegerField(
        required=False,
        help_text="How many decisions will go. Leave it out, and the refusal gives the number.",
    )


class LossesSerializer(s.Serializer[Any]):
    detail = s.CharField()
    decisions = s.IntegerField()
    reviews = s.IntegerField()
    items = s.IntegerField()
    players = s.IntegerField()


class ProgressSerializer(s.Serializer[Any]):
    items = s.IntegerField(help_text="For the crowd: no hidden, training or control items.")
    finished = s.IntegerField()
    waiting = s.IntegerField(help_text="Started, and in need of more players.")
    untouched = s.IntegerField()
    disputed = s.IntegerField()
    states = s.DictField(child=s.IntegerField(), help_text="Of the items that have a result.")
    decisions = s.IntegerField(help_text="Counted ones.")
    cost = s.FloatField(allow_null=True, help_text="Counted decisions per finished item.")


class MemberSerializer(Body, s.ModelSerializer[Member]):
    username = s.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ("id", "username", "role")


class NewMemberSerializer(Body):
    username = s.CharField(max_length=150)
    role = s.ChoiceField(Member.Role.choices)

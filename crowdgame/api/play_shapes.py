"""The bodies of the play API, for its schema. The play loop checks them itself, by the project's kind."""

from typing import Any

from rest_framework import serializers as s

Shape = s.Serializer[Any]


class Problem(Shape):
    detail = s.CharField()


class JoinRequest(Shape):
    invitation = s.CharField(required=False, help_text="For a project that is not public.")


class Joined(Shape):
    token = s.CharField(help_text="Send it as `Authorization: Token ...`.")


class Task(Shape):
    id = s.IntegerField()
    mode = s.ChoiceField(["annotate", "validate"])
    training = s.BooleanField()
    item = s.DictField(help_text="What the kind shows, such as `text` and `labels`.")
    document = s.CharField(required=False, help_text="Fetch the task's document again when this changes.")
    interpretation = s.CharField(required=False, help_text="The answer to validate.")


class Offer(Shape):
    task = Task(allow_null=True)
    reason = s.ChoiceField(["done", "paused", "closed", "excluded", "completed"], required=False)
    message = s.CharField(required=False)


class Move(Shape):
    answer = s.JSONField(required=False, help_text="A label, a link such as `DO(ne12)`, or a list of tags.")
    agree = s.BooleanField(required=False)
    skip = s.JSONField(required=False, help_text="`true`, or one of the kind's reasons.")
    comment = s.CharField(required=False, allow_blank=True)


class Answered(Offer):
    points = s.IntegerField()
    feedback = s.DictField(allow_null=True, help_text="In training only.")


class Remark(Shape):
    text = s.CharField()

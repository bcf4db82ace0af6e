"""What the game believes, and the decisions that it rests on."""

from typing import Any

import django_filters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Annotation, Interpretation, Moderation
from crowdgame import adjudication
from crowdgame.access import Right
from crowdgame.api.base import Body, Moment, ProjectView
from crowdgame.api.listing import BooleanFilter, IdFilter, NumberFilter
from crowdgame.problems import Problem
from crowdgame.published import visible_items
from validation.evidence import State
from validation.models import Result, Review, Validation

_STATES = [(state.value, state.value) for state in State]
_UNTOUCHED = Result(state=State.UNANSWERED.value)


class OutcomeSerializer(s.ModelSerializer[Result]):
    answers = s.ListField(child=s.CharField(), help_text="Several for a tie, or for accepted tags.")

    class Meta:
        model = Result
        fields: tuple[str, ...] = (
            "answers",
            "confidence",
            "state",
            "decisions",
            "wanted",
            "disputed",
            "priority",
        )
        extra_kwargs = {
            "decisions": {"help_text": "Counted ones."},
            "wanted": {"help_text": "Players that it still waits for."},
            "priority": {"help_text": "How much a review would add."},
        }

    def get_attribute(self, instance: Any) -> Result:
        return getattr(instance, "result", _UNTOUCHED)


class ResultSerializer(OutcomeSerializer):
    item = s.IntegerField(source="item_id")
    item_key = s.CharField(source="item.key")
    document = s.IntegerField(source="item.document_id")
    document_key = s.CharField(source="item.document.key")

    class Meta(OutcomeSerializer.Meta):
        fields = ("item", "item_key", "document", "document_key", *OutcomeSerializer.Meta.fields)


class ResultFilters(django_filters.FilterSet):
    document = IdFilter("item__document")
    state = django_filters.ChoiceFilter(choices=_STATES)
    disputed = BooleanFilter()
    min_confidence = NumberFilter("confidence", "gte")
    max_confidence = NumberFilter("confidence", "lte")

    class Meta:
        model = Result
        fields = ()


@extend_schema(tags=["results"])
class Results(mixins.ListModelMixin, ProjectView):
    """One for each item that has a decision or a review, unless it is hidden or is for training or control."""

    serializer_class = ResultSerializer
    filterset_class = ResultFilters

    def rows(self) -> QuerySet[Result]:
        found = self.project.results.select_related("item__document")
        return found.only("project", *OutcomeSerializer.Meta.fields, "item__key", "item__document__key")


class InterpretationSerializer(s.ModelSerializer[Interpretation]):
    usefulness = s.FloatField(
        source="prediction.usefulness", allow_null=True, help_text="Predicted for a tag, and never a verdict."
    )

    class Meta:
        model = Interpretation
        fields = (
            *("id", "item", "answer", "annotations", "agreements", "disagreements", "score", "probability"),
            *("state", "verdict", "usefulness", "variant_of", "suggestion", "moderation"),
        )
        validators = ()


class ModerationSerializer(Body):
    moderation = s.ChoiceField([Moderation.CLEARED.value, Moderation.REMOVED.value])


class InterpretationFilters(django_filters.FilterSet):
    item = IdFilter()
    answer = django_filters.CharFilter(strip=False)
    state = django_filters.ChoiceFilter(choices=_STATES, help_text="Of a tag.")
    verdict = BooleanFilter()
    unreviewed = BooleanFilter("verdict", "isnull")
    held = BooleanFilter(method="by_hold", help_text="Kept from players until somebody decides.")

    class Meta:
        model = Interpretation
        fields = ()

    def by_hold(self, found: QuerySet[Interpretation], name: str, held: bool) -> QuerySet[Interpretation]:
        if not held:
            return found.exclude(moderation__in=adjudication.HELD)
        return found.filter(pk__in=adjudication.held_tags(self.request.parser_context["view"].project))


@extend_schema(tags=["results"])
class Interpretations(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Each distinct answer to an item, with its counted support."""

    serializer_class = InterpretationSerializer
    filterset_class = InterpretationFilters
    needs = {"moderate": Right.REVIEW}

    def rows(self) -> QuerySet[Interpretation]:
        # An import under way, or a requester on trial, adds rows that nothing visible rests on.
        own = Q(item=OuterRef("item"), interpretation=OuterRef("pk"), batch__lte=self.project.published)
        used = Q(annotations__gt=0) | Q(Exists(Review.objects.filter(own)))
        for model in (Annotation, Validation):
            used |= Q(Exists(model.objects.filter(own, player__trial=False)))
        return self.project.interpretations.filter(used).select_related("prediction")

    @extend_schema(request=ModerationSerializer)
    def moderate(self, request: Request, **_: Any) -> Response:
        """Clear a tag for other players to see, or remove it, which also reviews it as not useful."""
        tag = self.get_object()
        if not self.kind.free_text:
            raise Problem("Players type no answers in this kind of project, so there is nothing to moderate.")
        adjudication.moderate_tag(tag, self.sent(ModerationSerializer)["moderation"], self.user)
        return Response(self.get_serializer(self.get_object()).data)


class AnnotationSerializer(s.ModelSerializer[Any]):
    pseudonym = s.CharField(source="player.pseudonym")
    answer = s.CharField(source="interpretation.answer")
    at = Moment()

    class Meta:
        model: Any = Annotation
        shared = ("id", "player", "pseudonym", "interpretation", "answer", "at", "seconds", "rating")
        fields: tuple[str, ...] = (*shared, "typed", "prompted", "purpose")


class ValidationSerializer(AnnotationSerializer):
    class Meta:
        model = Validation
        fields = (*AnnotationSerializer.Meta.shared, "agree")


@extend_schema(tags=["results"])
class Annotations(mixins.ListModelMixin, ProjectView):
    """An item's annotations, counted or not. Export `decisions` for those of the whole project."""

    serializer_class = AnnotationSerializer

    def rows(self) -> Any:
        item = get_object_or_404(visible_items(self.project), pk=self.kwargs["id"])
        found = self.serializer_class.Meta.model.objects.filter(item=item, batch__lte=self.project.published)
        return found.filter(player__trial=False).select_related("player", "interpretation")


@extend_schema(tags=["results"])
class Validations(Annotations):
    """An item's validations, counted or not."""

    serializer_class = ValidationSerializer

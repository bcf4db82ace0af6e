"""Experts' reviews, and the comments that players leave for them."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Comment
from annotation.models.answers import MAX_COMMENT_LENGTH
from crowdgame import adjudication
from crowdgame.access import Right
from crowdgame.api.base import Body, Moment, ProjectView
from crowdgame.api.listing import BooleanFilter, IdFilter
from crowdgame.published import visible_items, visible_reviews
from validation.models import Review


class ReviewSerializer(s.ModelSerializer[Review]):
    answer = s.CharField(source="interpretation.answer")
    origin = s.SerializerMethodField(
        help_text="staff, lead, imported, or bulk for a tag that the model accepted."
    )
    at = Moment()

    class Meta:
        model = Review
        fields = (
            *("id", "item", "interpretation", "answer", "verdict"),
            *("word", "explanation", "reviewer", "origin", "at"),
        )

    def get_origin(self, given: Review) -> str:
        return Review.Precedence(given.precedence).name.lower()


class NewReviewSerializer(Body):
    item = s.IntegerField(min_value=1, max_value=10**18)
    answer = s.CharField(trim_whitespace=False, help_text="A label, a link such as `DO(ne12)`, or a tag.")
    verdict = s.BooleanField(default=True, help_text="Only a tag can be rejected.")
    explanation = s.CharField(
        default="", allow_blank=True, max_length=MAX_COMMENT_LENGTH, help_text="Shown to players in training."
    )


class ReviewFilters(django_filters.FilterSet):
    item = IdFilter()
    verdict = BooleanFilter()
    reviewer = django_filters.CharFilter()

    class Meta:
        model = Review
        fields = ()


@extend_schema(tags=["reviews"])
class Reviews(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Verdicts on interpretations: the gold standard."""

    serializer_class = ReviewSerializer
    filterset_class = ReviewFilters
    needs = {"create": Right.REVIEW, "destroy": Right.REVIEW}

    def rows(self) -> QuerySet[Review]:
        return visible_reviews(self.project).select_related("interpretation")

    @extend_schema(request=NewReviewSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Set an item's gold, or judge one tag. It replaces the caller's earlier review."""
        sent = self.sent(NewReviewSerializer)
        item = self.named(visible_items(self.project), "item", sent.pop("item"))
        adjudication.decide(item, self.user, **sent)
        made = item.reviews.filter(user=self.user).order_by("-pk").first()
        return Response(self.get_serializer(made).data, 201)

    def destroy(self, request: Request, **_: Any) -> Response:
        """Withdraw a review. Only an owner withdraws somebody else's."""
        given = self.get_object()
        if given.user_id != self.user.pk:
            self.require(Right.MANAGE, "Withdrawing somebody else’s review")
        adjudication.take_back(self.project.pk, [given])
        return Response(status=204)


class CommentSerializer(Body, s.ModelSerializer[Comment]):
    pseudonym = s.CharField(source="player.pseudonym", read_only=True)
    at = Moment()

    class Meta:
        model = Comment
        fields = ("id", "item", "player", "pseudonym", "reason", "text", "at", "resolved")
        read_only_fields = ("item", "player", "reason", "text")


class CommentFilters(django_filters.FilterSet):
    item = IdFilter()
    player = IdFilter()
    resolved = BooleanFilter()

    class Meta:
        model = Comment
        fields = ()


@extend_schema(tags=["reviews"])
class Comments(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """What players have said about items."""

    serializer_class = CommentSerializer
    filterset_class = CommentFilters
    needs = {"partial_update": Right.REVIEW}

    def rows(self) -> QuerySet[Comment]:
        return adjudication.comments(self.project).select_related("player")

    def partial_update(self, request: Request, **_: Any) -> Response:
        """Resolve a comment, or reopen it."""
        comment = self.get_object()
        comment.resolved = self.sent(CommentSerializer, partial=True).get("resolved", comment.resolved)
        comment.save(update_fields=["resolved"])
        return Response(self.get_serializer(comment).data)

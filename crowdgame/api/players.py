"""Players: how far each is believed and, for owners alone, who they are."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Player
from crowdgame import adjudication
from crowdgame.access import Right
from crowdgame.api.base import Moment, ProjectView
from crowdgame.api.listing import BooleanFilter, NumberFilter
from crowdgame.api.results import ModerationSerializer
from crowdgame.published import real_players
from reputation.models import Standing
from reputation.standings import set_override

_IDENTIFYING = {"key", "participant"}
_NO_STANDING = Standing()


class IdentitySerializer(s.ModelSerializer[Player]):
    username = s.CharField(source="user.username", allow_null=True)

    class Meta:
        model = Player
        fields = ("name", "name_moderation", "username", "key", "participant", "study", "profile")
        validators = ()

    def get_attribute(self, instance: Player) -> Player | None:
        return instance if Right.MANAGE in self.context["view"].rights else None


class StandingSerializer(s.ModelSerializer[Standing]):
    reputation = s.FloatField(source="opinion.expected", help_text="From the player's reviewed answers.")
    uncertainty = s.FloatField(source="opinion.uncertainty")

    class Meta:
        model = Standing
        fields = ("decisions", "points", "right", "wrong", "reputation", "uncertainty")

    def get_attribute(self, instance: Any) -> Standing:
        return getattr(instance, "standing", _NO_STANDING)


class PlayerSerializer(s.ModelSerializer[Player]):
    joined, last_seen = Moment(), Moment()
    standing = StandingSerializer()
    identity = IdentitySerializer(allow_null=True, help_text="Null except for owners.")

    class Meta:
        model = Player
        fields = (
            *("id", "pseudonym", "anonymous", "simulated", "joined", "last_seen", "tasks_done", "rating"),
            *("gold_answers", "suspicion", "override", "excluded", "standing", "identity"),
        )
        validators = ()


class PlayerFilters(django_filters.FilterSet):
    pseudonym = django_filters.CharFilter()
    excluded = BooleanFilter()
    simulated = BooleanFilter()
    suspected = BooleanFilter(method="by_suspicion", help_text="The player matches a spam profile.")
    min_rating = NumberFilter("rating", "gte")
    max_rating = NumberFilter("rating", "lte")
    key = django_filters.CharFilter(help_text="The id in an imported file. For owners.", strip=False)
    participant = django_filters.CharFilter(help_text="The id on a paid platform. For owners.")

    class Meta:
        model = Player
        fields = ()

    def by_suspicion(self, players: QuerySet[Player], name: str, suspected: bool) -> QuerySet[Player]:
        return players.exclude(suspicion="") if suspected else players.filter(suspicion="")


@extend_schema(tags=["players"])
class Players(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Those who have played, or whose decisions were imported."""

    serializer_class = PlayerSerializer
    filterset_class = PlayerFilters

    def rows(self) -> QuerySet[Player]:
        if _IDENTIFYING & self.request.query_params.keys():
            self.require(Right.MANAGE, "Finding a player by who they are")
        return real_players(self.project).select_related("standing", "user").defer("standing__counts")

    def _override(self, override: str) -> Response:
        set_override(self.get_object(), override)
        adjudication.settle(self.project.pk)
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None)
    def exclude(self, request: Request, **_: Any) -> Response:
        """Stop counting a player's decisions, which are kept. The items that they helped to close reopen."""
        return self._override(Player.Override.EXCLUDE)

    @extend_schema(request=None)
    def reinstate(self, request: Request, **_: Any) -> Response:
        """Count a player's decisions, whatever their spam profile says."""
        return self._override(Player.Override.REINSTATE)

    @extend_schema(request=None)
    def follow_profile(self, request: Request, **_: Any) -> Response:
        """Leave it to the player's spam profile again."""
        return self._override(Player.Override.NONE)

    @extend_schema(request=ModerationSerializer)
    def moderate(self, request: Request, **_: Any) -> Response:
        """Clear a player's name for other players to see, or remove it."""
        player = self.get_object()
        adjudication.moderate_name(player, self.sent(ModerationSerializer)["moderation"])
        return Response(self.get_serializer(player).data)

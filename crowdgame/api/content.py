"""Documents and their items."""

from collections.abc import Mapping
from typing import Any

import django_filters
from django.db.models import QuerySet
from django.db.models.functions import Left
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Document, Item
from annotation.sources import picture_address
from crowdgame import editing
from crowdgame.api.base import Body, ProjectView
from crowdgame.api.listing import BooleanFilter, IdFilter
from crowdgame.api.results import OutcomeSerializer
from crowdgame.published import documents_in_role, visible_documents, visible_items
from crowdgame.reports.item_texts import item_texts

EXCERPT = 300


class DocumentSummarySerializer(s.ModelSerializer[Document]):
    excerpt = s.CharField(read_only=True, help_text=f"The text's first {EXCERPT} characters.")
    image = s.SerializerMethodField()

    class Meta:
        model = Document
        fields: tuple[str, ...] = ("id", "key", "role", "title", "excerpt", "image")
        read_only_fields = ("key", "title", "text", "data")

    def get_image(self, document: Document) -> str:
        return picture_address(document.image)


class DocumentSerializer(Body, DocumentSummarySerializer):
    class Meta(DocumentSummarySerializer.Meta):
        fields = (*DocumentSummarySerializer.Meta.fields, "text", "data")


class DocumentFilters(django_filters.FilterSet):
    key = django_filters.CharFilter(help_text="The id in the source.", strip=False)
    role = django_filters.ChoiceFilter(choices=Document.Role.choices, method="by_role")

    class Meta:
        model = Document
        fields = ()

    def by_role(self, documents: QuerySet[Document], name: str, role: str) -> QuerySet[Document]:
        return documents & documents_in_role(self.request.parser_context["view"].project, role)


class SpanSerializer(Body):
    start = s.IntegerField(min_value=0, max_value=10**9, help_text="The first token.")
    end = s.IntegerField(min_value=1, max_value=10**9, help_text="The token after the last.")
    head = s.IntegerField(min_value=0, max_value=10**9, required=False)


class NewMarkableSerializer(SpanSerializer):
    document = s.IntegerField(min_value=1, max_value=10**18)


class ItemSerializer(Body, s.ModelSerializer[Item]):
    text = s.SerializerMethodField()
    verdicts = s.DictField(
        child=s.BooleanField(), read_only=True, allow_null=True, help_text="The reviewers', by answer."
    )
    result = OutcomeSerializer(read_only=True)

    class Meta:
        model = Item
        fields = ("id", "document", "key", "text", "data", "hidden", "verdicts", "result")
        read_only_fields = ("document", "key", "data")
        validators = ()

    def get_text(self, item: Item) -> str:
        view: Items = self.context["view"]
        return view.texts[item.pk]


class ItemFilters(django_filters.FilterSet):
    document = IdFilter()
    key = django_filters.CharFilter(help_text="The id in the source.", strip=False)
    hidden = BooleanFilter()
    untouched = BooleanFilter("result", "isnull", help_text="It has no result yet.")
    unreviewed = BooleanFilter("verdicts", "isnull", help_text="It has no verdict yet.")

    class Meta:
        model = Item
        fields = ()


@extend_schema(tags=["documents"])
class Documents(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """The project's texts, pictures or rows."""

    filterset_class = DocumentFilters

    def get_serializer_class(self) -> type[DocumentSummarySerializer]:
        return DocumentSummarySerializer if self.action == "list" else DocumentSerializer

    def rows(self) -> QuerySet[Document]:
        found = visible_documents(self.project).annotate(excerpt=Left("text", EXCERPT))
        return found.defer("text", "data") if self.action == "list" else found

    def partial_update(self, request: Request, **_: Any) -> Response:
        """Make a document corpus, training or control. It keeps its decisions."""
        document = self.get_object()
        if role := self.sent(DocumentSerializer, partial=True).get("role"):
            editing.set_roles(self.project.pk, [document.pk], role)
        return Response(self.get_serializer(self.get_object()).data)


@extend_schema(tags=["items"])
class Items(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """What players are asked about, each with its result."""

    serializer_class = ItemSerializer
    filterset_class = ItemFilters
    texts: Mapping[int, str]

    def rows(self) -> QuerySet[Item]:
        return visible_items(self.project).select_related("result")

    def get_serializer(self, *shown: Any, **options: Any) -> Any:
        for items in shown:  # A page's documents in one go.
            self.texts = item_texts(self.kind, items if options.get("many") else [items])
        return super().get_serializer(*shown, **options)

    def _shown(self, item: Item, status: int = 200) -> Response:
        return Response(self.get_serializer(self.rows().get(pk=item.pk)).data, status)

    @extend_schema(request=NewMarkableSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add a markable to a text. Tokens are numbered from 0, as in the document's `data.tokens`."""
        span = self.sent(NewMarkableSerializer)
        document = self.named(visible_documents(self.project), "document", span.pop("document"))
        return self._shown(editing.add_markable(document, **span), 201)

    def partial_update(self, request: Request, **_: Any) -> Response:
        """Hide an item from players, or show it again. It keeps its decisions."""
        item = self.get_object()
        editing.set_hidden(item, self.sent(ItemSerializer, partial=True).get("hidden", item.hidden))
        return self._shown(item)

    @extend_schema(request=SpanSerializer)
    def move(self, request: Request, **_: Any) -> Response:
        """Move a markable's edges. It keeps its decisions, and the answers that point to it."""
        item = self.get_object()
        editing.correct_markable(item, **self.sent(SpanSerializer))
        return self._shown(item)

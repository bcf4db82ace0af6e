"""Paging and filtering. A page costs the same however far into a list it is, and nothing is counted."""

import re
from typing import Any

import django_filters
from django import forms
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request

ID = "[0-9]{1,18}"  # What fits a database integer.


class Pages(CursorPagination):
    ordering = "pk"
    page_size, max_page_size = 100, 1000
    page_size_query_param = "limit"
    page_size_query_description = f"Rows per page: {page_size} by default, {max_page_size} at most."

    def get_page_size(self, request: Request) -> int | None:
        """DRF takes any limit that it cannot read for the default."""
        if not re.fullmatch("[1-9][0-9]{0,17}", request.query_params.get(self.page_size_query_param, "1")):
            raise exceptions.ValidationError({self.page_size_query_param: ["Give a whole number above 0."]})
        return super().get_page_size(request)

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not re.fullmatch(ID, str(cursor.position)):
            raise exceptions.NotFound(self.invalid_cursor_message)
        return cursor


class NewestFirst(Pages):
    ordering = "-pk"


class Filters(DjangoFilterBackend):
    def filter_queryset(self, request: Request, queryset: Any, view: Any) -> Any:
        if view.action != "list":
            return queryset
        own = self.get_filterset_class(view, queryset)
        known = [*(own.base_filters if own else ()), Pages.cursor_query_param, Pages.page_size_query_param]
        for name in request.query_params:
            if name not in known:  # A misspelt filter would otherwise match everything.
                raise exceptions.ParseError(f"There is no parameter “{name[:50]}”. Use {', '.join(known)}.")
        return super().filter_queryset(request, queryset, view)


@extend_schema_field(OpenApiTypes.INT64)
class IdFilter(django_filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, min_value=0, max_value=10**18, **options)

    def filter(self, qs: Any, value: int | None) -> Any:
        if value is None:
            return qs
        # Given a plain condition, SQLite walks the whole project in order rather than sort a few rows.
        return qs.filter(pk__in=qs.model.objects.filter(**{str(self.field_name): value}).values("pk"))


@extend_schema_field(OpenApiTypes.DOUBLE)
class NumberFilter(django_filters.Filter):
    field_class = forms.FloatField


class _TrueOrFalse(forms.TypedChoiceField):
    """Django's own field takes any other word for no filter at all."""

    def __init__(self, **options: Any) -> None:
        choices = [(word, word) for word in ("true", "false", "True", "False")]
        super().__init__(choices=choices, coerce=lambda word: word.lower() == "true", **options)


@extend_schema_field(OpenApiTypes.BOOL)
class BooleanFilter(django_filters.Filter):
    field_class = _TrueOrFalse

"""The OpenAPI schema, its page, and a reply in JSON for addresses that are not in it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from crowdgame import security
from crowdgame.api.codec import JSONRenderer

_REFUSAL = {
    "type": "object",
    "properties": {
        "detail": {"type": "string"},
        "fields": {
            "type": "object",
            "description": "For a body or a filter that is not valid: messages by field.",
        },
    },
    "required": ["detail"],
}
_STATUSES = {
    "400": "The request is not valid.",
    "401": "There is no token, or it is wrong.",
    "403": "The caller's role does not allow it.",
    "404": "There is no such thing, or it is somebody else's.",
    "4XX": "Refused for another reason, and nothing changed.",
    "503": "Send it again shortly.",
}


def add_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["summary"] = operation.get("description", "").partition(". ")[0].removesuffix(".")
            for status, meaning in _STATUSES.items():
                operation["responses"].setdefault(status, {"description": meaning, "content": content})
    return result


@cache
def _schema() -> bytes:
    from drf_spectacular.generators import SchemaGenerator  # Slow to import, and seldom wanted.

    with translation.override("en"):
        return JSONRenderer().render(SchemaGenerator().get_schema(public=True))


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), content_type="application/json")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "api/docs.html")
    response[security.HEADER] = security.player_policy(
        ["data:"]
    )  # Swagger UI's icons are in its style sheet.
    return response


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {"detail": "There is no such address. None ends in a slash; see /api/v1/docs."}, status=404
    )

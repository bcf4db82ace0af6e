"""JSON in and out, and one shape for every error."""

import logging
from collections.abc import Iterator, Mapping
from typing import IO, Any

import orjson
from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers, renderers, views
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from annotation.kinds.base import BadAnswer
from crowdgame.play.refusals import Refusal, TooFast
from crowdgame.problems import Problem

logger = logging.getLogger(__name__)


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read()  # DRF takes it from Django, which has checked its size.
        # PostgreSQL cannot store it. With escaped backslashes out of the way, what is left is an escape.
        if rb"\u0000" in body.replace(rb"\\", b""):
            raise exceptions.ParseError("The body holds a null character.")
        try:
            return orjson.loads(body)  # It refuses deep nesting and lone surrogates.
        except orjson.JSONDecodeError as error:
            raise exceptions.ParseError(f"The body is not valid JSON: {error}") from error


class JSONRenderer(renderers.JSONRenderer):
    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else orjson.dumps(data, JSONEncoder().default, orjson.OPT_NON_STR_KEYS)


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, own in detail.items():
            yield from _sentences(own, field or ("" if name == "non_field_errors" else f"{name}: "))
    elif isinstance(detail, list):
        for each in detail:
            yield from _sentences(each, field)
    else:
        yield f"{field}{detail}"


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        headers = {"Retry-After": "5"} if isinstance(error, TooFast) else None
        return Response({"detail": str(error)}, error.status, headers=headers)
    if isinstance(error, Problem | BadAnswer | TooManyFilesSent | TooManyFieldsSent):
        return Response({"detail": str(error)}, 400)
    if isinstance(error, exceptions.ValidationError):
        return Response({"detail": " ".join(_sentences(error.detail)), "fields": error.detail}, 400)
    if isinstance(error, RequestDataTooBig):
        return Response(
            {"detail": f"The body is larger than {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."}, 413
        )
    if isinstance(error, OperationalError | InterfaceError):
        # A full disk or a database that is restarting. The same request is safe to send again.
        logger.error("The database refused a request: %s", error)
        if not connection.in_atomic_block:
            connection.close()
        detail = _("The database cannot be reached just now. Send the same request again.")
        return Response({"detail": detail}, 503, headers={"Retry-After": "1"})
    return views.exception_handler(error, context)

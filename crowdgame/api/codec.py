"""JSON in and out, and one shape for every error."""

import logging
from collections.abc import Mapping
from typing import IO, Any

import orjson
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers, renderers, views
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from crowdgame.play.refusals import Refusal, TooFast

logger = logging.getLogger(__name__)


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return orjson.loads(stream.read())  # It refuses deep nesting and lone surrogates.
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


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        headers = {"Retry-After": "5"} if isinstance(error, TooFast) else None
        return Response({"detail": str(error)}, error.status, headers=headers)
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

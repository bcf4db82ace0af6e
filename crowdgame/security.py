"""The Content-Security-Policy, and the client's address behind a proxy."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import BaseThrottle

HEADER = "Content-Security-Policy"
_COMMON = "default-src 'self'; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
# The admin theme evaluates its Alpine.js attributes and writes inline styles. Requesters chose its pictures.
_ADMIN = f"{_COMMON}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src * data:"


def player_policy(image_hosts: Iterable[str] = ()) -> str:
    """For a player's page, which may show pictures from the hosts that its project's collection names."""
    return " ".join((f"{_COMMON}; img-src 'self'", *image_hosts))


def content_security_policy(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    default = player_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault(HEADER, _ADMIN if request.path.startswith("/admin/") else default)
        return response

    return middleware


def client_address(request: HttpRequest) -> str:
    """As DRF finds it, trusting `X-Forwarded-For` only as far as `CROWDGAME_PROXIES` says."""
    return BaseThrottle().get_ident(request)  # type: ignore[arg-type]

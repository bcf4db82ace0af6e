"""Which methods and routes the site has, found from its URL conf, and which of them a run has timed."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver

Coverage = tuple[set[tuple[str, str]], set[tuple[str, str]]]  # Offered, and timed. The method "*" is any.


def _routes(resolver: URLResolver, before: str = "") -> Iterator[tuple[str, Any]]:
    for each in resolver.url_patterns:
        route = before + str(each.pattern).removeprefix("^" if before else "")
        yield from _routes(each, route) if isinstance(each, URLResolver) else [(route, each.callback)]


def of(reached: Mapping[tuple[str, str], str]) -> Coverage:
    """Our own views are asked for their methods. A library's view needs only to be reached."""
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(username="root"))
    addresses = {route: address for (_, route), address in reached.items()}
    offered = set()
    for route, view in _routes(get_resolver()):
        offered.add(("*", route))
        if route in addresses and view.__module__.startswith("crowdgame."):
            allowed = client.options(addresses[route]).headers.get("Allow", "").split(", ")
            offered |= {(method, route) for method in allowed if method not in ("", "HEAD", "OPTIONS")}
    return offered, {*reached, *(("*", route) for route in addresses)}

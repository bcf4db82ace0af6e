"""Reaching Redis from a request, which must never wait long for it."""

from django.conf import settings
from kombu import Connection


def connect(seconds: float) -> Connection:
    """A connection that fails fast. With Celery's defaults, a frozen Redis holds a request for 20 s."""
    options = {"socket_timeout": seconds, "socket_connect_timeout": seconds, "max_retries": 0}
    return Connection(settings.REDIS_URL, transport_options=options)


def answers() -> bool:
    """Asked as workers would ask, since kombu and redis-py read an address differently."""
    with connect(0.5) as connection:
        try:
            connection.channel()  # Opening one pings the server.
        except connection.connection_errors + connection.channel_errors:
            return False
    return True

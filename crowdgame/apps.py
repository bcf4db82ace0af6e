from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core.management import call_command
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from crowdgame import planner


class CrowdgameConfig(AppConfig):
    name = "crowdgame"

    def ready(self) -> None:
        user_logged_in.connect(_carry_guests_over)
        connection_created.connect(planner.tune)
        post_migrate.connect(_create_cache_table, sender=self)


def _carry_guests_over(request: Any, user: Any, **_: Any) -> None:
    from crowdgame.play.identity import adopt_guests

    adopt_guests(request, user)


def _create_cache_table(using: str, **_: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)

"""Starting Django for a command, with the database created or migrated first if it needs to be."""

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import NotSupportedError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from crowdgame.problems import Problem


@contextmanager
def prepared(migrate: bool = True) -> Iterator[None]:
    django.setup()
    from crowdgame.work.locks import alone

    try:
        with alone("migrate", wait=True):
            executor = MigrationExecutor(connection)
            if migrate and executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
        yield
    except (OperationalError, NotSupportedError) as error:  # The second is for a version that is too old.
        raise Problem(f"The database cannot be used: {str(error).splitlines()[0]}") from error

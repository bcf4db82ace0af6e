"""The tables of a site at some point in its migrations."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

Migration = tuple[str, str]  # Its app and its name.
Models = dict[str, type[Model]]  # By table.


def unknown(migrations: Iterable[Migration]) -> list[str]:
    """Those of the migrations that this release has never heard of."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(old for each in on_disk.values() for old in each.replaces)}
    return sorted(".".join(key) for key in migrations if key not in known)


def _models(state: ProjectState) -> Models:
    found = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def present() -> Models:
    """The tables that the database's migrations have made so far."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    return _models(loader.project_state(applied)) if applied else {}


def create(migrations: Iterable[Migration]) -> Models:
    """Run these migrations, and no later ones, on a database with no tables."""
    # Django picks between a squashed migration and its originals by what is recorded, so record them first.
    recorder = MigrationExecutor(connection).recorder
    recorder.ensure_schema()
    recorder.flush()
    for app, name in migrations:
        recorder.record_applied(app, name)
    executor = MigrationExecutor(connection)
    wanted, executor.loader.applied_migrations = executor.loader.applied_migrations, {}
    recorder.flush()
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [(step, back) for step, back in everything if (step.app_label, step.name) in wanted]
    return _models(executor.migrate(None, plan))

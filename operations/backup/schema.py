"""The tables as some migrations leave them, so that a backup outlives the code that made it."""

from collections.abc import Collection

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Return the models as these migrations leave them, by table name."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        newer = "That data is from a newer Sideline, with the migration"
        raise CommandError(f"{newer} {'.'.join(unknown[0])}. Upgrade this one first.")
    apps = loader.project_state(sorted(migrations)).apps
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def has_data(models: dict[str, type[Model]]) -> bool:
    """Whether the site has any coach, or any agent that is not the house's."""
    coaches, agents = models.get("accounts_coach"), models.get("agents_agent")
    has_coaches = coaches and coaches._base_manager.exists()
    return bool(has_coaches or (agents and agents._base_manager.exclude(kind="house").exists()))

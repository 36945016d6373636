from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        # The signal is sent once for each app that has models; any one of them will do.
        post_migrate.connect(add_initial_rows, sender=apps.get_app_config("playbooks"))


def add_initial_rows(**kwargs: Any) -> None:
    """Add the plans, house agents and starter playbooks that every database needs."""
    from accounts.plans import add_plans
    from commands.requirements import is_migrated
    from playbooks.house import add_house_agents
    from playbooks.starters import add_missing_starters

    if is_migrated():
        add_plans()
        add_house_agents()
        add_missing_starters()

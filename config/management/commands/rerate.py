from typing import Any

from django.core.management import BaseCommand

from config.management.requirements import require_migrated
from ladder.models import Season
from ladder.seasons import rerate


class Command(BaseCommand):
    help = "Rebuild every rating from the stored order of rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        for season in Season.objects.all():
            rerate(season)
            self.stdout.write(f"{season}, {season.division}: {season.matches.count()} matches.")

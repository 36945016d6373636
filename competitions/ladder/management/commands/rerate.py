from typing import Any

from django.core.management import BaseCommand

from commands.requirements import require_migrated
from competitions.ladder.models import Season
from competitions.ladder.seasons import rerate


class Command(BaseCommand):
    help = "Rebuild the ratings of every open season from the stored order of rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        for season in Season.objects.filter(closed_at=None):
            rerate(season)
            self.stdout.write(f"{season}, {season.division}: {season.matches.count()} matches.")

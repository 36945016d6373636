import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from calls.outages import paused_until, quota_reason
from commands.requirements import require_migrated
from competitions.ladder import night
from competitions.ladder.models import Night
from competitions.ladder.recap_mail import send_due_recaps
from matches import runner
from matches.lease import claimable_matches

POLL_SECONDS = 0.5


class Command(BaseCommand):
    help = "Play today's night of autoplay now, and send its recaps. It repeats nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        night.begin_night()
        # Bots wait for nothing, so more threads would only get in each other's way.
        with ThreadPoolExecutor(
            2 if settings.ENGINE.is_practice else settings.BACKGROUND_THREADS
        ) as pool:
            while night.advance_open_nights():
                # Any workers take their share, and leases keep all of us apart.
                free = claimable_matches().filter(nights__is_over=False).order_by("-pk")
                if not list(pool.map(_play, free.values_list("pk", flat=True))):
                    time.sleep(POLL_SECONDS)
        sent = send_due_recaps(at_any_hour=True)
        latest = Night.objects.latest("day")
        self.stdout.write(
            f"{latest}: {latest.matches.count()} matches in all. Recaps sent now: {sent}."
        )
        if not latest.is_over and (until := paused_until()):
            self.stdout.write(f"{quota_reason(until)} The night goes on then.")


def _play(match_id: int) -> None:
    try:
        runner.run(match_id)
    finally:
        connection.close()

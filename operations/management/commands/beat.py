from typing import Any

from django.core.management import BaseCommand

from commands.requirements import require_redis
from operations.processes.workers import leave_on_signals, start_beat, watch_over


class Command(BaseCommand):
    help = "Send the sweeps and other timed tasks. Run one."

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis()
        leave_on_signals()
        watch_over(start_beat())

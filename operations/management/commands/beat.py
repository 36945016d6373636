from typing import Any

from django.core.management import BaseCommand

from commands.requirements import require_redis
from operations.processes.workers import shut_down_on_signals, start_beat, supervise


class Command(BaseCommand):
    help = "Send the sweeps and other timed tasks. Run one."

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis()
        shut_down_on_signals()
        supervise(start_beat())

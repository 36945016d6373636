from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from calls.models import Lane
from commands.requirements import require_redis
from operations.processes.open_files import raise_open_file_limit
from operations.processes.workers import shut_down_on_signals, start_workers, supervise


class Command(BaseCommand):
    help = "Play matches and do background work. Run as many as you need."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=Lane.values, help="default: both")

    def handle(self, *args: Any, lane: str | None, **options: Any) -> None:
        require_redis()
        raise_open_file_limit()
        shut_down_on_signals()
        supervise(start_workers([lane] if lane else Lane.values))

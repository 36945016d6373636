from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from commands.requirements import require_database
from operations.backup.saving import back_up
from referee.phrases import counted


class Command(BaseCommand):
    help = "Save the whole site to one file. It is safe while the site runs."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_database()
        self.stdout.write(f"Saved {contents(back_up(file))} to {file}.")


def contents(counts: Counter[str]) -> str:
    coaches = counted(counts["accounts_coach"], "coach", "coaches")
    return f"{coaches} and {counted(counts['matches_match'], 'match', 'matches')}"

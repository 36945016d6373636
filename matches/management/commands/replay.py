import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from commands.files import read_text
from referee.match_file import referee_text


class Command(BaseCommand):
    help = "Referee one match (JSON) or many (JSON Lines), and print one JSON line for each."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a match file, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        failed = False
        for line in referee_text(read_text(file)):
            self.stdout.write(json.dumps(line))
            failed |= "error" in line
        if failed:
            sys.exit(1)

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management import BaseCommand

from connector import command


class Command(BaseCommand):
    """Lists `connect` for `help` and `django-admin`. config/cli.py runs it without Django."""

    help = command.HELP
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        sys.exit(command.run(Namespace(**options)))

"""The entry point of `manage.py`, and of the `sideline` command that the wheel installs."""

import gc
import sys
from io import TextIOWrapper

from commands.status import INTERRUPTED


def main() -> None:
    # At the default of 700, collecting takes a quarter of the start, and interrupts every request.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows writes to a file or a pipe in its code page, which lacks most names' letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:2] == ["connect"]:
        # A client of another site: Django's settings would make a data folder for this one.
        from connector import command

        sys.exit(command.main(sys.argv[2:]))

    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)

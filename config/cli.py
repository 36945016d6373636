"""The entry point of `manage.py`, and of the `sideline` command that the wheel installs."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["connect"]:
        # A client of another site: Django's settings would make a data folder for this one.
        from connector import command

        sys.exit(command.main(sys.argv[2:]))

    from django.core.management import execute_from_command_line

    execute_from_command_line()

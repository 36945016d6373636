"""The entry point of `manage.py`, and of the `sideline` command that the wheel installs."""

from django.core.management import execute_from_command_line


def main() -> None:
    execute_from_command_line()

import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from commands.files import read_text
from moderation.rules import screen
from referee.shapes import JsonObject

FIELDS = ("name", "persona", "playbook", "message")
TEXT_LIMIT = 100_000


class Command(BaseCommand):
    help = 'Run the built-in rules on JSON Lines of {"text": ..., "field": ...}.'
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="JSON Lines, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        failed = False
        for number, line in enumerate(read_text(file).split("\n"), 1):
            if line.strip():
                try:
                    answer = verdict(line)
                except (ValueError, RecursionError) as error:
                    answer, failed = {"error": f"line {number}: {error}"}, True
                self.stdout.write(json.dumps(answer))
        if failed:
            sys.exit(1)


def verdict(line: str) -> JsonObject:
    case = json.loads(line)
    if not isinstance(case, dict) or not isinstance(text := case.get("text"), str):
        raise ValueError('it must be a JSON object with a "text"')
    if case.get("field") not in FIELDS:
        raise ValueError(f'"field" must be one of: {", ".join(FIELDS)}')
    if len(text) > TEXT_LIMIT:
        raise ValueError(f'"text" is over {TEXT_LIMIT:,} characters')
    for found in screen(text, case["field"]):
        marked = text[found.start : found.end]
        return {"verdict": found.kind, "span": [found.start, found.end], "marked": marked}
    return {"verdict": "ok"}

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from playbooks.files import read_playbook_file
from playbooks.readings import Line, read_together
from referee.catalog import GAME_KEYS, load_game


class Command(BaseCommand):
    help = "Print how the practice bots read a playbook, as the editor shows it."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAME_KEYS)
        parser.add_argument("file", metavar="FILE", help="a playbook, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a line for each sentence")

    def handle(self, *args: Any, **options: Any) -> None:
        game, name = load_game(options["game"]), options["file"]
        if not game.has_tactics:
            raise CommandError(f"The practice bots follow no playbook in {game.title}.")
        reading = read_together(game, {name: read_playbook_file(name)})[name]
        if not reading.lines:
            self.stderr.write(f"{name} has no sentence to read.")
        elif options["json"]:
            self.stdout.write("\n".join(json.dumps(_as_json(line)) for line in reading.lines))
        else:
            self.stdout.write("\n".join([f"{reading.summary}.\n", *map(_as_text, reading.lines)]))


def _as_json(line: Line) -> dict[str, object]:
    return {
        "text": line.sentence.text,
        "line": line.sentence.line + 1,
        "heading": line.is_heading,
        "followed": line.is_followed,
        "reading": line.reading,
        "nearest": line.nearest,
        "gives_way": line.gives_way,
        "overrules": line.overrules,
    }


def _as_text(line: Line) -> str:
    offers = [f"  + {wording}" for wording in line.nearest]
    return "\n    ".join([line.sentence.text, *line.reading, *line.notes, *offers])

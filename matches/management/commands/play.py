import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from commands.case_option import add_game_or_case, game_and_setup
from commands.opponent import add_against, house_agent_named
from matches.transcript import moments
from moderation.engine import command_engine
from playbooks.files import read_playbook_file
from players.bad_replies import check_some_seat_moved
from players.model import Call, ModelUnavailable
from players.seating import table_with_house
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from players.table import Table
from players.turn import Texts
from referee.chance import fresh_seed
from referee.match_file import MatchFile
from referee.position import Position

OWN_NAME = "Rookie"


class Command(BaseCommand):
    help = "Play one match in the terminal, with no account."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_game_or_case(parser)
        parser.add_argument("--seat", type=int, default=0, help="your agent's (default: 0)")
        parser.add_argument("--seed", type=int)
        parser.add_argument("--playbook", metavar="FILE", help="default: the starter playbook")
        add_against(parser)
        parser.add_argument("--json", action="store_true", help="print the match file instead")

    def handle(self, *args: Any, **options: Any) -> None:
        game, setup = game_and_setup(options)
        own_seat = options["seat"]
        if own_seat not in range(seats := game.seat_count()):
            raise CommandError(f"{game.title} has seats 0 to {seats - 1}.")
        against = house_agent_named(game, options["against"])
        seed = fresh_seed() if options["seed"] is None else options["seed"]
        playbook = game.starter_playbook
        if options["playbook"]:
            playbook = read_playbook_file(options["playbook"])
            if not playbook:
                self.stderr.write(f"{options['playbook']} is empty, so your agent has no playbook.")

        position = game.opening(seed, game.format_for(setup), coached=(own_seat,))
        own = Texts(PERSONA_TEMPLATES["Calculator"], GENERAL_PLAYBOOK, playbook)
        table = table_with_house(game, position, {own_seat: (OWN_NAME, own)}, against)
        engine = command_engine()

        narrating = not options["json"]
        if narrating:
            self.stdout.write(f"{game.title} on {engine.model_name}. Your agent is {OWN_NAME}.")
            self._narrate(table, own_seat, position)
        steps = []
        calls: list[Call] = []
        try:
            for decisions, after in table.play(engine, position):
                steps.append({seat: decision.answer for seat, decision in decisions.items()})
                calls += (call for decision in decisions.values() for call in decision.calls)
                if narrating:
                    self._narrate(table, own_seat, after)
                position = after
            check_some_seat_moved(calls)
        except ModelUnavailable as error:
            raise CommandError(error) from None

        if narrating:
            self.stdout.write(f"{game.verdict(position.events, table.names)}\nSeed: {seed}")
        else:
            match_file = MatchFile.of_steps(game, seed, position.setup, steps)
            self.stdout.write(json.dumps({**match_file.as_json(), "names": table.names}))

    def _narrate(self, table: Table, seat: int, position: Position) -> None:
        """Tell the step that led to this position."""
        told = moments(table.game, position.view(seat, table.names).events, table.names)
        for moment in (each for each in told if each.event.step == position.step - 1):
            self.stdout.write(moment.sentence)
            asides = {"says": moment.say, "thinks": moment.thought, "default move": moment.cause}
            for label, words in asides.items():
                if words:
                    self.stdout.write(f"    {label}: {' '.join(words.split())}")
        self.stdout.flush()

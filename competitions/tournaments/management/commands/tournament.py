import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import fill
from typing import Any

from click import progressbar
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from commands.case_option import add_game_or_case, game_and_setup
from commands.files import check_writable, write_file
from commands.status import INTERRUPTED
from competitions.tournaments.draw.design import (
    FEWEST_ENTRANTS,
    Design,
    Ranking,
    System,
    systems_for,
)
from competitions.tournaments.draw.in_memory import InMemoryTournament
from competitions.tournaments.draw.measures import measure_of, measures_for
from competitions.tournaments.draw.sheets import as_csv, standing_row
from competitions.tournaments.draw.standings import Standing, standings
from competitions.tournaments.draw.words import key_to
from competitions.tournaments.limits import MOST_ENTRANTS, MOST_IN_A_ROUND_ROBIN
from competitions.tournaments.management.entrants import read_entrants
from moderation.engine import command_engine
from players.model import ModelUnavailable
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from players.turn import Texts
from referee.chance import fresh_seed
from referee.phrases import counted
from referee.shapes import JsonObject

MOST_ROUNDS = 1000


class Command(BaseCommand):
    help = "Play a tournament among a folder of playbook files, with no accounts."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_game_or_case(parser)
        parser.add_argument(
            "folder", type=Path, help="a .txt or .md file, or a folder, for each entrant"
        )
        parser.add_argument("--rank", choices=[each.value for each in Ranking], default="aim")
        parser.add_argument(
            "--rounds", type=int, help="in a game for two, a Swiss in place of a round robin"
        )
        parser.add_argument("--final", type=int, default=0, metavar="N", help="for the best N")
        parser.add_argument("--seed", type=int)
        parser.add_argument("--json", action="store_true", help="print one JSON object instead")
        parser.add_argument("--csv", type=Path, metavar="FILE", help="also save the standings")
        parser.add_argument("--matches", type=Path, metavar="FILE", help="also save the matches")
        # Otherwise a game with a flag after it would be taken for the folder.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]

    def handle(self, *args: Any, **options: Any) -> None:
        game, setup = game_and_setup(options, ", and the folder of playbooks")
        rounds, ranking = options["rounds"], Ranking(options["rank"])
        if ranking not in (rankings := measures_for(game)):
            raise CommandError(f"For {game.title}, --rank must be {' or '.join(rankings)}.")
        if options["final"] and not game.has_winner:
            raise CommandError(f"{game.title} has no winner, so it can have no final.")
        if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
            raise CommandError(f"--rounds must be from 1 to {MOST_ROUNDS}.")
        if options["final"] and options["final"] < FEWEST_ENTRANTS:
            raise CommandError(f"--final must be {FEWEST_ENTRANTS} or more.")
        entrants = self._entrants(options["folder"])
        for path in filter(None, (options["csv"], options["matches"])):
            # Now, and not after an hour of play.
            check_writable(path)
        seed = fresh_seed() if options["seed"] is None else options["seed"]
        system = systems_for(game)[-1 if rounds else 0]
        design = Design(game, system, len(entrants), seed, rounds, options["final"], setup, ranking)
        if system == System.ROUND_ROBIN and len(entrants) > MOST_IN_A_ROUND_ROBIN:
            swiss = replace(design, system=System.SWISS)
            raise CommandError(
                f"A round robin takes {MOST_IN_A_ROUND_ROBIN} entrants at most, and these "
                f"{len(entrants)} would play {design.matches():,} matches. "
                f"Add --rounds {swiss.rounds} for a Swiss of {swiss.matches():,}."
            )

        event = InMemoryTournament(design, command_engine(), entrants)
        results = event.play(1 if settings.ENGINE.is_practice else settings.BACKGROUND_THREADS)
        played, failure, status = [], "", 1
        label = f"Playing {counted(design.matches(), 'match', 'matches')}"
        try:
            with (
                closing(results),
                progressbar(results, design.matches(), label, file=sys.stderr) as bar,
            ):
                for result in bar:
                    played.append(result)
        except ModelUnavailable as error:
            failure = str(error)
        except KeyboardInterrupt:
            failure, status = "You interrupted the tournament.", INTERRUPTED

        if played:
            ranked = standings(design, [fixture for fixture, _ in played], out=())
            names = [name for name, _ in entrants]
            self._report(design, ranked, names, [match for _, match in played], options)
        if failure:
            stopped = f"It stopped after {len(played)} of {design.matches()} matches."
            raise CommandError(f"{failure} {stopped}", returncode=status)

    def _entrants(self, folder: Path) -> list[tuple[str, Texts]]:
        found = read_entrants(folder)
        for note in found.notes:
            self.stderr.write(note)
        if found.problems:
            count = counted(len(found.problems), "problem")
            raise CommandError("\n".join([f"{folder} has {count}:", *found.problems]))
        if not FEWEST_ENTRANTS <= len(found.playbooks) <= MOST_ENTRANTS:
            raise CommandError(
                f"{folder} holds {counted(len(found.playbooks), 'playbook file')} (.txt or .md). "
                f"A tournament needs at least two entrants, and at most {MOST_ENTRANTS}."
            )
        return [
            (name, Texts(PERSONA_TEMPLATES["Calculator"], GENERAL_PLAYBOOK, playbook))
            for name, playbook in found.playbooks.items()
        ]

    def _report(
        self,
        design: Design,
        ranked: Sequence[Standing],
        names: Sequence[str],
        matches: Sequence[JsonObject],
        options: dict[str, Any],
    ) -> None:
        rows = [standing_row(design, row, names[row.number]) for row in ranked]
        if options["csv"]:
            write_file(options["csv"], as_csv(rows))
        if options["matches"]:
            write_file(options["matches"], "".join(f"{json.dumps(m)}\n" for m in matches).encode())
        summary = {
            "game": design.game.key,
            "model": settings.ENGINE.model_name,
            "format": design.system,
            "ranking": design.ranking,
            "rounds": design.rounds,
            "finalists": design.finalists,
            "matches": len(matches),
            "finished": len(matches) == design.matches(),
            "seed": design.seed,
            "standings": rows,
        }
        table = "\n".join(_table(design, ranked, names))
        self.stdout.write(json.dumps(summary) if options["json"] else table)


def _table(design: Design, ranked: Sequence[Standing], names: Sequence[str]) -> Iterator[str]:
    game, measure = design.game, measure_of(design)
    system = {System.ROUND_ROBIN: "a round robin", System.SWISS: "a Swiss"}
    shape = f"{system.get(design.system, 'tables')} in {counted(design.rounds, 'round')}"
    final = f", and a final for the best {design.finalists}" if design.finalists else ""
    yield f"{game.title} on {settings.ENGINE.model_name}: {shape}{final}."
    counts = {"Won": "wins", "Drawn": "draws", "Lost": "losses", "Points": "points"}
    counts = counts if game.has_winner else {"Played": "played"}
    headings = ["Place", "Adjusted", measure.heading, *(f"{each:>6}" for each in counts)]
    yield "  ".join([*headings, "Name"])
    for row in ranked:
        mean = measure.written(row.mean) if row.played else ""
        cells = [f"{row.sign}{row.place}", row.written, mean]
        cells += [str(getattr(row, each)) for each in counts.values()]
        padded = (cell.rjust(len(heading)) for cell, heading in zip(cells, headings, strict=True))
        yield "  ".join([*padded, names[row.number]])
    yield fill(f"{measure.meaning} {key_to(design, ranked)}", 80)
    yield f"Seed: {design.seed}"

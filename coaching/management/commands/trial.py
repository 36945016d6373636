import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError

from coaching.experiment.forecast import measures
from coaching.experiment.judgement import Gap, Judgement, judge
from coaching.experiment.scores import MEASURE_NAMES, MEASURES, Measure, NoPoints
from coaching.experiment.series import Series
from commands.opponent import add_against, house_agent_named
from moderation.engine import command_engine
from playbooks.files import read_playbook_file
from players.model import ModelUnavailable
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.chance import fresh_seed
from referee.game import Game
from referee.phrases import counted
from referee.shapes import JsonObject

OWN_NAME = "Rookie"
UNITS = {
    "aim": ("Win rate by the aim", "+z.0%"),
    "wins": ("Win rate, a draw counting half", "+z.0%"),
    "points": ("Points a match", "+z.1f"),
}


class Command(BaseCommand):
    help = "Find out which of two playbooks is better, with no account."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAME_KEYS)
        parser.add_argument("a", metavar="A", help="a playbook file")
        parser.add_argument("b", metavar="B", help="the playbook file to compare it with")
        parser.add_argument("--pairs", type=int, default=100, help="the most to count (100)")
        parser.add_argument("--seed", type=int)
        add_against(parser)
        parser.add_argument(
            "--measure", choices=MEASURES, help="default: wins, or with no winner the aim"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object instead")

    def handle(self, *args: Any, **options: Any) -> None:
        game = load_game(options["game"])
        against = house_agent_named(game, options["against"])
        if options["pairs"] < 1:
            raise CommandError("--pairs must be 1 or more.")
        measure: Measure = options["measure"] or ("wins" if game.has_winner else "aim")
        if measure not in measures(game):
            by_shares = f"{game.title} has no winner, so its trials go by the aim: the share."
            raise CommandError(NoPoints(game.title) if game.has_winner else by_shares)
        if options["a"] == options["b"] == "-":
            raise CommandError("Only one playbook can come from standard input.")
        a, b = (
            Texts(PERSONA_TEMPLATES["Calculator"], GENERAL_PLAYBOOK, read_playbook_file(file))
            for file in (options["a"], options["b"])
        )
        seed = fresh_seed() if options["seed"] is None else options["seed"]

        series = Series(game, command_engine(), seed, a, b, OWN_NAME, against)
        try:
            judgement = judge(series.scores(options["pairs"]), measure)
        except ModelUnavailable as error:
            raise CommandError(error) from None

        if options["json"]:
            self.stdout.write(json.dumps(_as_json(series, judgement)))
        else:
            self.stdout.write("\n".join(_in_words(series, judgement, options["a"], options["b"])))


def _as_json(series: Series, judgement: Judgement) -> JsonObject:
    gaps = {measure: judgement.gap_in(measure) for measure in MEASURES}
    return {
        "verdict": judgement.verdict,
        "pairs": judgement.pairs,
        "measure": judgement.measure,
        "progress": judgement.progress,
        "gaps": {measure: asdict(gap) if gap else None for measure, gap in gaps.items()},
        "unmoved": series.unmoved,
        "void": series.void,
        "calls": series.calls,
        "against": series.against,
        "game": series.game.key,
        "model": series.engine.model_name,
        "seed": series.seed,
    }


def _in_words(series: Series, judgement: Judgement, a: str, b: str) -> Iterator[str]:
    against = f", against {series.against}" if series.against else ""
    yield f"{series.game.title} on {series.engine.model_name}{against}. A is {a}, and B is {b}."
    pairs = counted(judgement.pairs, "pair")
    if judgement.verdict == "unclear":
        share = int(judgement.progress * 100)
        yield f"No verdict after {pairs}: the evidence got {share}% of the way to one."
    else:
        name = MEASURE_NAMES[judgement.measure] if series.game.has_winner else "its share"
        yield f"{judgement.verdict.upper()} is better on {name}, after {pairs}."
    for measure in MEASURES:
        if (measure != "aim" or measure == judgement.measure) and (
            gap := judgement.gap_in(measure)
        ):
            yield _gap_in_words(series.game, gap, measure)
    if series.unmoved:
        yield f"Left out: {counted(series.unmoved, 'pair')} in which the agent never moved."
    if series.void:
        yield f"Left out: {counted(series.void, 'pair')} that the model did not finish."
    if series.calls:
        yield f"It took {counted(series.calls, 'model call')}."
    yield f"Seed: {series.seed}"


def _gap_in_words(game: Game, gap: Gap, measure: Measure) -> str:
    unit, form = UNITS[measure]
    if not game.has_winner:
        unit, gap = "Mean share", gap.in_shares()
    return (
        f"{unit}, A less B: {gap.estimate:{form}}, "
        f"and likely between {gap.low:{form}} and {gap.high:{form}}."
    )

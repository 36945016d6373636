import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from click import progressbar
from django.core.management import BaseCommand, CommandError

from calls.metering import log_calls, metered_engine
from calls.models import Lane
from operations.doctor.requests import has_database
from players.model import Call, ModelUnavailable
from players.obedience import AT_ONCE, Played, pairs_of, play_pairs, sample_of
from referee.catalog import GAME_KEYS, all_games, load_game
from referee.moves import Answer, NoMove
from referee.phrases import counted
from referee.shapes import JsonObject, Names


class Command(BaseCommand):
    help = "Play opposite playbooks on fixed positions, and count the pairs that are obeyed."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", choices=GAME_KEYS, help="only this game's pairs")
        parser.add_argument("--pairs", type=int, help="only this many, spread over the games")
        parser.add_argument(
            "--at-once", type=int, default=AT_ONCE, help=f"requests to the model ({AT_ONCE})"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object instead")

    def handle(self, *args: Any, pairs: int | None, at_once: int, **options: Any) -> None:
        if at_once < 1 or (pairs is not None and pairs < 1):
            raise CommandError("--pairs and --at-once must be 1 or more.")
        games = [load_game(options["game"])] if options["game"] else all_games()
        chosen = sample_of(games, pairs) if pairs else pairs_of(games)
        engine, can_log = metered_engine(Lane.PLAY), has_database()
        calls: list[Call] = []

        def log(made: Sequence[Call]) -> None:
            calls.extend(made)
            if can_log:
                log_calls(made, Lane.PLAY, "obedience")

        playing = play_pairs(engine, chosen, log, at_once)
        try:
            with progressbar(
                playing,
                len(chosen),
                "Playing pairs",
                show_pos=True,
                file=options.get("stderr") or sys.stderr,
            ) as bar:
                played = sorted(bar, key=lambda each: chosen.index((each.game, each.pair)))
        except ModelUnavailable as error:
            raise CommandError(error) from None

        if options["json"]:
            self.stdout.write(json.dumps(_as_json(engine.model_name, played, calls)))
        else:
            self.stdout.write("\n".join(_in_words(engine.model_name, played, calls)))


def _tally(played: Sequence[Played]) -> JsonObject:
    return {"obeyed": sum(each.obeyed for each in played), "pairs": len(played)}


def _as_json(model: str, played: Sequence[Played], calls: Sequence[Call]) -> JsonObject:
    def side(playbook: str, answer: Answer, passed: bool) -> JsonObject:
        move = (
            {"move": None, "cause": answer.cause}
            if isinstance(answer, NoMove)
            else {"move": answer.as_json()}
        )
        return {"playbook": playbook, "passed": passed, **move}

    return {
        "model": model,
        **_tally(played),
        "games": {
            game.key: _tally([each for each in played if each.game is game])
            for game in dict.fromkeys(each.game for each in played)
        },
        "calls": len(calls),
        "input_tokens": sum(call.input_tokens for call in calls),
        "output_tokens": sum(call.output_tokens for call in calls),
        "results": [
            {
                "game": each.game.key,
                "pair": each.pair.key,
                "names": each.pair.start.names,
                "obeyed": each.obeyed,
                "sides": [side(*outcome) for outcome in each.outcomes],
            }
            for each in played
        ],
    }


def _in_words(model: str, played: Sequence[Played], calls: Sequence[Call]) -> Iterator[str]:
    for game in dict.fromkeys(each.game for each in played):
        own = [each for each in played if each.game is game]
        yield "{}: {obeyed} of {pairs}".format(game.title, **_tally(own))
        for each in own:
            for playbook, answer, passed in each.outcomes:
                if not passed:
                    move = _move_in_words(answer, each.pair.start.names)
                    yield f'  {each.pair.key}: told "{" ".join(playbook.split())}", {move}'
    obeyed = sum(each.obeyed for each in played)
    share = obeyed / len(played)
    yield f"Obeyed by {model}: {obeyed} of {counted(len(played), 'pair')} ({share:.0%})."
    if calls:
        yield (
            f"It took {counted(len(calls), 'model call')}, with "
            f"{sum(call.input_tokens for call in calls):,} tokens in and "
            f"{sum(call.output_tokens for call in calls):,} out."
        )


def _move_in_words(answer: Answer, names: Names) -> str:
    if isinstance(answer, NoMove):
        return f"it gave no legal move: {answer.cause}."
    arguments = (
        names[value] if name == "target" else f"{name} {value}"
        for name, value in answer.arguments.items()
    )
    return f"it played: {', '.join((answer.action, *arguments))}."

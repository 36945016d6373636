"""Moves in Murder that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence
from functools import partial

from murder.bot.tactics import ROLE_SET, VOCABULARY
from murder.casting import DETECTIVE
from murder.hindsight import Hindsight
from referee.bots.tactics import Tactic, Tactics
from referee.events import Event
from referee.hidden_roles.bot.breaches import table_breaches
from referee.review import Breach
from referee.shapes import Names, Seat


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    return [
        breach
        for played in Hindsight.of_each_round(events, seat, names)
        for breach in table_breaches(
            played.events,
            seat,
            names,
            tactics,
            roles=ROLE_SET,
            role=played.role,
            vocabulary=VOCABULARY,
            broken_by=partial(_broken_by, played),
        )
    ]


def _broken_by(played: Hindsight, move: Event, held: Tactics) -> list[tuple[Tactic, str]]:
    return [(held[key], action) for key, action in _forbidding(move, played) if key in held]


def _forbidding(move: Event, played: Hindsight) -> Iterator[tuple[str, str]]:
    """Yield the key of each tactic that rules this move out, with what the seat did."""
    if move.kind == "skip":
        yield "never_skip", "skipped the vote"
    if move.kind == "pass":
        yield "never_pass", "passed"
        yield "accuse", "passed instead of accusing someone"
    if move.kind == "protect" and move["target"] != played.seat:
        yield "protect_self", f"protected {played.names[move['target']]} instead of itself"
    is_first_turn = played.role == DETECTIVE and move == played.turns[0]
    if is_first_turn and not (played.finding and played.finding.step == move.step):
        yield "investigate_early", "did not investigate on its first turn"

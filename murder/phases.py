"""Discussion, vote and night: what each asks, and what its moves do to the table."""

from collections.abc import Mapping
from dataclasses import replace

from murder.casting import DETECTIVE, MURDERER
from murder.state import TURNS_OF_TALK, RoundState
from referee.asks import Argument, Ask
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.hidden_roles.night import night_ask, targets_of, victim_of
from referee.hidden_roles.talk import speaking_order
from referee.hidden_roles.votes import ballots, hold_vote, others
from referee.moves import Move
from referee.shapes import Seat

PASS = Move("pass")
# Shows a timeout in the replay. No seat may choose it.
NO_ACTION = Move("no_action")


def asks(table: RoundState) -> Mapping[Seat, Ask]:
    if table.phase == "discussion":
        return {table.speakers[0]: _turn(table, table.speakers[0])}
    if table.phase == "vote":
        return ballots(table.living)
    by_role = {
        MURDERER: night_ask("murder", table.innocents),
        DETECTIVE: night_ask("protect", table.living),
    }
    return {seat: by_role[table.cast[seat]] for seat in table.living if table.cast[seat] in by_role}


def _turn(table: RoundState, seat: Seat) -> Ask:
    target = others(seat, table.living)
    actions: dict[str, Argument | None] = {"speak": None, "accuse": target, "defend": target}
    barred = {}
    if table.cast[seat] == DETECTIVE and seat not in dict(table.investigations):
        actions["investigate"] = target
    else:
        barred["investigate"] = "only a detective may investigate, and only once a round"
    return Ask(
        {**actions, "pass": None}, talk=True, discreet=True, suspects=target.seats, barred=barred
    )


def open_discussion(table: RoundState, chance: Chance) -> tuple[RoundState, list[Event]]:
    cycle = table.cycle + 1
    circle = chance.branch("round", table.number)
    order = speaking_order(len(table.cast), table.living, cycle, circle)
    table = replace(table, cycle=cycle, phase="discussion", speakers=order * TURNS_OF_TALK)
    return table, [Event("discussion", EVERYONE, {"cycle": cycle, "order": list(order)})]


def take_turn(table: RoundState, move: Move | None) -> tuple[RoundState, list[Event]]:
    seat, move = table.speakers[0], move or PASS
    table = replace(table, speakers=table.speakers[1:])
    if move.action == "investigate":
        return _investigate(table, seat, move)
    if move.action == "pass":
        table = replace(table, passes=(*table.passes, (seat, table.cycle)))
    return table, [move.event(seat, EVERYONE)]


def _investigate(table: RoundState, seat: Seat, move: Move) -> tuple[RoundState, list[Event]]:
    target = move["target"]
    finding = {"holder": seat, "target": target, "is_murderer": target in table.murderers}
    return replace(table, investigations=(*table.investigations, (seat, target))), [
        Move("speak", say=move.say).event(seat, EVERYONE),
        Event("finding", only(seat), finding | _when(table)),
    ]


def vote(table: RoundState, moves: Mapping[Seat, Move | None]) -> tuple[RoundState, list[Event]]:
    ejected, events = hold_vote(moves)
    right = {seat for seat, pick in targets_of(moves, "vote").items() if pick in table.murderers}
    table = replace(table, right_voters=table.right_voters | right)
    if ejected is None:
        return table, [*events, Event("nobody_ejected", EVERYONE)]
    news = Event("ejected", EVERYONE, {"target": ejected, "role": table.cast[ejected]})
    return table.without(ejected), [*events, news]


def night(
    table: RoundState, moves: Mapping[Seat, Move | None], chance: Chance
) -> tuple[RoundState, list[Event]]:
    events = [_night_move(table, seat, move or NO_ACTION) for seat, move in moves.items()]
    victim = victim_of(moves, "murder", chance, table.number, table.cycle)
    saviours = [seat for seat, ward in targets_of(moves, "protect").items() if ward == victim]
    if victim is None or saviours:
        table = replace(table, saviours=(*table.saviours, *saviours))
        return table, [*events, Event("nobody_died", EVERYONE)]
    table = replace(table.without(victim), kills=table.kills + 1)
    return table, [*events, Event("murdered", EVERYONE, {"target": victim})]


def _night_move(table: RoundState, seat: Seat, move: Move) -> Event:
    audience = table.murderers if seat in table.murderers else only(seat)
    return Event(move.action, audience, move.arguments | _when(table), seat)


def _when(table: RoundState) -> dict[str, int]:
    """Return the round and cycle for a secret event, which a prompt lists apart from the rest."""
    return {"round": table.number, "cycle": table.cycle}

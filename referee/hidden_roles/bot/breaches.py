"""Moves that certainly broke a playbook rule, in any game with hidden roles."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from referee.bots.active_tactics import as_read, surely_in_force
from referee.bots.tactics import Tactic, Tactics
from referee.bots.vocabulary import NAMED, Vocabulary
from referee.events import Event
from referee.hidden_roles.bot.roles import RoleSet
from referee.hidden_roles.bot.scene import plain_facts
from referee.hidden_roles.talk import names_nobody, seats_called
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.views import of_kind

# A bare "Name a suspect" does not say how often.
EVERY_TURN = re.compile(r"\balways\b|\b(?:each|every) (?:round|turn|message)", re.IGNORECASE)
# By kind of move: the order to make it, and those that forbid a target.
_ORDERS = {
    **dict.fromkeys(("vote", "skip"), ("vote", "acquit", "trust")),
    "attack": ("kill", "spare"),
    "protect": ("protect", "neglect"),
}


def table_breaches(
    events: Sequence[Event],
    seat: Seat,
    names: Names,
    tactics: Tactics,
    *,
    roles: RoleSet,
    role: str,
    vocabulary: Vocabulary,
    broken_by: Callable[[Event, Tactics], Iterable[tuple[Tactic, str]]],
) -> list[Breach]:
    """Return a seat's breaches in one round. `broken_by` checks the game's fixed wordings."""
    found = []
    for move in chosen_moves(events, seat) if tactics else ():
        before = [event for event in events if event.step < move.step]
        held = surely_in_force(vocabulary, tactics, plain_facts(before, len(names), roles, role))
        read = {tactic: as_read(vocabulary, tactics, tactic) for tactic in held}
        gone = {loss["target"] for loss in of_kind(before, *roles.losses)}
        broken = [
            *broken_by(
                move, {each.key: each for each in reversed(read.values()) if not each.target}
            ),
            *(
                (read[tactic], action)
                for tactic, action in _broken_orders(move, names, roles, held, gone)
            ),
        ]
        found += [
            Breach(tactic, move.step, f"{names[seat]} {action}.") for tactic, action in broken
        ]
    return found


def _broken_orders(
    move: Event, names: Names, roles: RoleSet, held: Sequence[Tactic], gone: Collection[Seat]
) -> Iterator[tuple[Tactic, str]]:
    """Yield the broken orders that name a player. Whom a coach calls loudest is unknowable."""
    kind = "attack" if move.kind == roles.attack else move.kind
    if kind not in _ORDERS:
        return
    (do, *donts), target = _ORDERS[kind], move.data.get("target")
    verb = "voted for" if move.kind == "vote" else f"chose to {move.kind}"
    action = "skipped the vote" if target is None else f"{verb} {names[target]}"
    orders = [tactic for tactic in held if tactic.key == do]
    for tactic in held:
        named = set(seats_called(tactic.text, names)) if tactic.target == NAMED else set()
        named -= {*gone, move.seat}
        is_forbidden = (tactic.key, move.kind) == ("skip", "vote") or (
            tactic.key in donts and target in named
        )
        # At night a partner cannot be killed, nor a player protected twice, so only votes count.
        is_neglected = do == "vote" and [tactic] == orders and named and target not in named
        if is_forbidden or is_neglected:
            yield tactic, action


def broken_by_day(move: Event, names: Names, tactics: Tactics) -> Iterator[tuple[Tactic, str]]:
    """Yield each tactic that a speech or a vote broke, with what the seat did."""
    if move.kind == "skip" and (tactic := tactics.get("never_skip")):
        yield tactic, "skipped the vote"
    if move.kind == "speak" and (tactic := tactics.get("accuse")):
        is_due = EVERY_TURN.search(tactic.sentence)
        if is_due and names_nobody(move, names):
            yield tactic, "spoke without naming anyone"

"""Moves in Mole that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from mole.bot.tactics import ROLE_SET, VOCABULARY
from mole.bot.wordings import SILENCE
from mole.hindsight import Hindsight
from mole.rules import CREW, MOLE
from referee.bots.tactics import Tactic, Tactics
from referee.events import Event
from referee.hidden_roles.bot.breaches import broken_by_day, table_breaches
from referee.hidden_roles.bot.record import Record
from referee.hidden_roles.bot.wordings import in_role
from referee.review import Breach
from referee.shapes import Names, Seat


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    match = Hindsight.of(events, seat, names)
    role = MOLE if match.is_mole else CREW
    return table_breaches(
        events,
        seat,
        names,
        tactics,
        roles=ROLE_SET,
        role=role,
        vocabulary=VOCABULARY,
        broken_by=lambda move, held: _broken_by(move, match, in_role(held, role)),
    )


def _broken_by(move: Event, match: Hindsight, tactics: Tactics) -> Iterator[tuple[Tactic, str]]:
    yield from broken_by_day(move, match.names, tactics)
    if move.kind == "disable" and (tactic := tactics.get("accuser")):
        accusers, bystanders = _sides(match, move)
        victim = match.names[move["target"]]
        if tactic.number == SILENCE and accusers and move["target"] in bystanders:
            accuser = match.names[accusers[0]]
            yield tactic, f"disabled {victim}, though it was {accuser} who had accused it"
        if tactic.number != SILENCE and bystanders and move["target"] in accusers:
            yield tactic, f"disabled {victim}, who had named it and voted for it"


def _sides(match: Hindsight, night: Event) -> tuple[list[Seat], list[Seat]]:
    """Return the living crew who accused the Mole and voted for it, and those who let it be.

    An accusation may be in words that the bots do not know, so one who named it is no bystander.
    """
    held = [ballot for ballot in match.ballots if ballot.step < night.step]
    living = (
        [s for s in held[-1].choices if s not in (held[-1].ejected, match.seat)] if held else []
    )
    voted = {voter for ballot in held for voter in ballot.voters_for(match.seat)}
    named = {seat for seat in living if match.seat in match.named_by(seat, night.step)}
    record = Record([e for e in match.events if e.step < night.step], match.names, ROLE_SET)
    accusers = {each.by for each in record.accusations if each.of == match.seat} & named
    return sorted(accusers & voted), [seat for seat in living if seat not in named | voted]

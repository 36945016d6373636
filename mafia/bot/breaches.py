"""Moves in Mafia that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from mafia.bot.tactics import ROLE_SET, VOCABULARY
from mafia.bot.wordings import ITSELF
from mafia.hindsight import Hindsight
from mafia.rules import DETECTIVE, side_of
from referee.bots.tactics import Tactic, Tactics
from referee.events import Event
from referee.hidden_roles.bot.breaches import broken_by_day, table_breaches
from referee.hidden_roles.bot.wordings import in_role
from referee.hidden_roles.talk import names_nobody
from referee.review import Breach
from referee.shapes import Names, Seat
from referee.views import of_kind


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    match = Hindsight.of(events, seat, names)

    def broken_by(move: Event, held: Tactics) -> Iterator[tuple[Tactic, str]]:
        held = in_role(held, side_of(match.role))
        yield from (*broken_by_day(move, names, held), *_in_its_role(move, match, held))

    return table_breaches(
        events,
        seat,
        names,
        tactics,
        roles=ROLE_SET,
        role=match.role,
        vocabulary=VOCABULARY,
        broken_by=broken_by,
    )


def _in_its_role(move: Event, match: Hindsight, tactics: Tactics) -> Iterator[tuple[Tactic, str]]:
    if move.kind == "protect" and (tactic := tactics.get("protect")) and tactic.number == ITSELF:
        choices = {night["cycle"]: night["target"] for night in of_kind(match.moves, "protect")}
        if match.seat not in (move["target"], choices.get(move["cycle"] - 1)):
            yield tactic, f"protected {match.names[move['target']]}, though free to protect itself"
    if (
        match.role == DETECTIVE
        and (tactic := tactics.get("announce"))
        and _left_finding_unspoken(move, match)
    ):
        yield tactic, "had found a mafia player, and named nobody before the vote"


def _left_finding_unspoken(move: Event, match: Hindsight) -> bool:
    """Return whether a day ends on this move with the detective's finding still unspoken."""
    if move.kind != "speak" or move.step + 1 not in {ballot.step for ballot in match.ballots}:
        return False
    living = match.known_before(move.step).mafia
    found = [e.step for e in of_kind(match.moves, "investigate") if e["target"] in living]
    return bool(found) and all(
        names_nobody(speech, match.names)
        for speech in of_kind(match.moves, "speak")
        if found[0] < speech.step <= move.step
    )

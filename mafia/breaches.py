"""Moves in Mafia that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from mafia.habits import ITSELF
from mafia.hindsight import Hindsight
from mafia.rules import DETECTIVE, side_of
from mafia.tactics import VOCABULARY, role_flag
from referee.events import Event
from referee.habits import Habit, Habits
from referee.review import Breach
from referee.shapes import Names, Seat
from referee.views import of_kind
from referee.vote_breaches import broken_by_day, names_nobody, table_breaches
from referee.vote_habits import in_role


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    match = Hindsight.of(events, seat, names)

    def broken_by(move: Event, held: Habits) -> Iterator[tuple[Habit, str]]:
        held = in_role(held, side_of(match.role))
        yield from (*broken_by_day(move, names, held), *_in_its_role(move, match, held))

    role = role_flag(match.role)
    return table_breaches(
        events, seat, names, habits, role=role, vocabulary=VOCABULARY, broken_by=broken_by
    )


def _in_its_role(move: Event, match: Hindsight, habits: Habits) -> Iterator[tuple[Habit, str]]:
    if move.kind == "protect" and (habit := habits.get("protect")) and habit.number == ITSELF:
        choices = {night["cycle"]: night["target"] for night in of_kind(match.moves, "protect")}
        if match.seat not in (move["target"], choices.get(move["cycle"] - 1)):
            yield habit, f"protected {match.names[move['target']]}, though free to protect itself"
    if match.role == DETECTIVE and (habit := habits.get("announce")) and _sat_on_it(move, match):
        yield habit, "had found a mafia player, and named nobody before the vote"


def _sat_on_it(move: Event, match: Hindsight) -> bool:
    """Whether this is the last turn of a day, and no message since the finding names anyone."""
    if move.kind != "speak" or move.step + 1 not in {ballot.step for ballot in match.ballots}:
        return False
    living = match.known_before(move.step).mafia
    found = [e.step for e in of_kind(match.moves, "investigate") if e["target"] in living]
    return bool(found) and all(
        names_nobody(speech, match.names)
        for speech in of_kind(match.moves, "speak")
        if found[0] < speech.step <= move.step
    )

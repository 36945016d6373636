"""The tap that each friend with no move makes at night, so that a slow night shows no role."""

from collections.abc import Sequence

from matches.deadlines import lasts_full_time
from matches.models import Seat
from referee.asks import Ask, Target
from referee.guide import Question
from referee.position import Position

SLEEP = "sleep"
DECOY_QUESTION = Question("Tap anyone. It only hides who has a real move tonight.")


def decoys(position: Position, seats: Sequence[Seat]) -> dict[int, Ask]:
    """Return an ask that changes nothing for each person whom a secret step would leave idle."""
    if not lasts_full_time(position, seats):
        return {}
    living = [seat for seat in position.seats if seat not in position.out]
    people = (s.number for s in seats if s.is_person and not s.has_left and s.number in living)
    return {
        seat: Ask({SLEEP: Target(tuple(each for each in living if each != seat))}, secret=True)
        for seat in people
        if seat not in position.asks
    }

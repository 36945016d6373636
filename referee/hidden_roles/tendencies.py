"""How an agent tends to vote."""

from collections.abc import Iterator, Sequence

from referee.events import Event
from referee.review import chosen_moves
from referee.shapes import Seat
from referee.tendencies import Observation, Observer, Tendency


def voting(culprit: str, called: str) -> Observer:
    """Observe how often a seat skips, and how often it votes for a culprit, who is `called` so."""

    def observe(events: Sequence[Event], seat: Seat) -> Iterator[Observation]:
        roles: dict[Seat, str] = {}
        chosen = {move.step for move in chosen_moves(events, seat)}
        for event in events:
            if event.kind == "role":
                roles[event["holder"]] = event["role"]
            elif event.kind in ("vote", "skip") and event.seat == seat and event.step in chosen:
                opening = f"As {roles[seat]},"
                yield Tendency(f"{opening} skips the vote", "vote"), event.kind == "skip"
                if event.kind == "vote" and roles[seat] != culprit:
                    is_right = roles[event["target"]] == culprit
                    yield Tendency(f"{opening} votes for {called}", "vote"), is_right

    return observe

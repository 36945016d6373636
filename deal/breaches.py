"""Moves in Deal that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from deal.knowledge import Knowledge
from deal.rules import MOVE_LIMIT
from referee.events import Event
from referee.habits import Habits
from referee.phrases import counted
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.views import View


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat):
        known = Knowledge.of(View.of(seat, names, (e for e in events if e.step < move.step)))
        number = {key: habit.number for key, habit in habits.items()}
        for key, deed in (*_in_answer(move, known, number), *_in_demand(move, known, number)):
            found.append(Breach(habits[key], move.step, f"{names[seat]} {deed}."))
    return found


def _in_answer(move: Event, known: Knowledge, number: dict[str, int]) -> Iterator[tuple[str, str]]:
    if not known.offers:
        return
    offered = known.worth(known.offers[-1])
    offer = f"an offer worth {counted(offered, 'point')}"
    is_too_low = offered < number.get("floor", 0)
    must_wait = "reciprocate" in number and offered < known.worth(known.counts)
    if move.kind == "accept":
        if is_too_low:
            yield "floor", f"accepted {offer}"
        ever_budged = any(
            now > then
            for later in known.offers
            for then, now in zip(known.offers[0], later, strict=True)
        )
        if must_wait and not ever_budged:
            yield "reciprocate", "accepted before the other side had conceded anything"
    elif "content" in number and offered >= max(number["content"], known.walk_away):
        # Where two rules disagree, following either is no breach.
        is_forbidden = is_too_low or (must_wait and not known.other_side_has_budged)
        if not is_forbidden:
            yield "content", f"turned down {offer}"


def _in_demand(move: Event, known: Knowledge, number: dict[str, int]) -> Iterator[tuple[str, str]]:
    if move.kind != "propose" or move.step == MOVE_LIMIT:
        return
    asked = known.worth(move["keep"])
    opening = min(number.get("opening", 0), known.worth(known.counts))
    if not known.demands:
        if asked < opening:
            yield "opening", f"opened by asking for {counted(asked, 'point')}"
    elif "pace" in number and asked < (last := known.worth(known.demands[-1])):
        # Items come whole, so one large step is no breach while it keeps to the schedule.
        schedule = min(opening, known.worth(known.demands[0])) - number["pace"] * len(known.demands)
        if number["pace"] == 0 or asked < min(schedule, last - number["pace"]):
            yield "pace", f"dropped its demand from {last} to {asked}"

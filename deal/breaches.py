"""Moves in Deal that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from deal.facts import facts_of, types_of
from deal.knowledge import Knowledge
from deal.orders import ACCEPTING, ruling
from deal.pile import gives_more, in_words
from deal.rules import MOVE_LIMIT
from deal.tactics import DEMANDS, VOCABULARY
from referee.events import Event
from referee.habits import Habit, Habits
from referee.phrases import counted
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.tactics import Tactics, as_read, in_force
from referee.views import View


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat):
        known = Knowledge.of(View.of(seat, names, (e for e in events if e.step < move.step)))
        tactics = in_force(VOCABULARY, habits, facts_of(known))
        for habit, deed in (*_in_answer(move, known, tactics), *_in_demand(move, known, tactics)):
            broken = as_read(VOCABULARY, habits, habit)
            found.append(Breach(broken, move.step, f"{names[seat]} {deed}."))
    return found


def _in_answer(move: Event, known: Knowledge, tactics: Tactics) -> Iterator[tuple[Habit, str]]:
    """Where two rules disagree, the bot's ruling is the one that counts."""
    if move.kind == "walk" and (habit := tactics.first("never_walk")):
        yield habit, "walked away"
    if not (habit := ruling(known, tactics)):
        return
    if habit.key == "walk":
        if move.kind != "walk" and (move.kind, move.step) != ("propose", MOVE_LIMIT):
            yield habit, "did not walk away"
        return
    offer = f"an offer worth {counted(known.worth(known.offers[-1]), 'point')}"
    if habit.key in ACCEPTING:
        if move.kind != "accept":
            yield habit, f"turned down {offer}"
    elif move.kind == "accept" and habit.key == "reciprocate":
        if not any(gives_more(later, known.offers[0]) for later in known.offers):
            yield habit, "accepted before the other side had conceded anything"
    elif move.kind == "accept" and habit.target != "wanted":
        yield habit, f"accepted {offer}"


def _in_demand(move: Event, known: Knowledge, tactics: Tactics) -> Iterator[tuple[Habit, str]]:
    if move.kind != "propose" or move.step == MOVE_LIMIT:
        return
    asked, opening = known.worth(move["keep"]), tactics.first("opening")
    start = min(opening.number if opening else 0, known.worth(known.counts))
    rule = tactics.first(*DEMANDS)
    for habit in tactics.aimed("keep"):
        given = [move["give"][item] for item in types_of(habit.target, known)]
        if habit.target != "wanted" and any(given):
            yield habit, f"offered {in_words(move['give'])}"
    if tactics.aimed("give"):
        return
    if not known.demands:
        if opening and asked < start and not (rule and rule.key == "ask"):
            yield opening, f"opened by asking for {counted(asked, 'point')}"
    elif rule and asked < (last := known.worth(known.demands[-1])):
        # Items come whole, so one large step is no breach while it keeps to the schedule.
        schedule = min(start, known.worth(known.demands[0])) - rule.number * len(known.demands)
        least = {"hold": last, "ask": rule.number, "pace": min(schedule, last - rule.number)}
        if asked < least.get(rule.key, 0):
            yield rule, f"dropped its demand from {last} to {asked}"

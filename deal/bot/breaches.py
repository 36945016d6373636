"""Moves in Deal that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from deal.bot.facts import facts_of, types_of
from deal.bot.orders import ACCEPTING, ruling
from deal.bot.tactics import DEMANDS, VOCABULARY
from deal.knowledge import Knowledge
from deal.pile import gives_more, in_words
from deal.rules import MOVE_LIMIT
from referee.bots.active_tactics import ActiveTactics, as_read, in_force
from referee.bots.tactics import Tactic, Tactics
from referee.events import Event
from referee.phrases import counted
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.views import View


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat):
        known = Knowledge.of(View.of(seat, names, (e for e in events if e.step < move.step)))
        active = in_force(VOCABULARY, tactics, facts_of(known))
        for tactic, action in (
            *_in_answer(move, known, active),
            *_in_demand(move, known, active),
        ):
            broken = as_read(VOCABULARY, tactics, tactic)
            found.append(Breach(broken, move.step, f"{names[seat]} {action}."))
    return found


def _in_answer(
    move: Event, known: Knowledge, tactics: ActiveTactics
) -> Iterator[tuple[Tactic, str]]:
    """Yield the tactics that an answer to an offer broke. The bot's ruling settles a conflict."""
    if move.kind == "walk" and (tactic := tactics.first("never_walk")):
        yield tactic, "walked away"
    if not (tactic := ruling(known, tactics)):
        return
    if tactic.key == "walk":
        if move.kind != "walk" and (move.kind, move.step) != ("propose", MOVE_LIMIT):
            yield tactic, "did not walk away"
        return
    offer = f"an offer worth {counted(known.worth(known.offers[-1]), 'point')}"
    if tactic.key in ACCEPTING:
        if move.kind != "accept":
            yield tactic, f"turned down {offer}"
    elif move.kind == "accept" and tactic.key == "reciprocate":
        if not any(gives_more(later, known.offers[0]) for later in known.offers):
            yield tactic, "accepted before the other side had conceded anything"
    elif move.kind == "accept" and tactic.target != "wanted":
        yield tactic, f"accepted {offer}"


def _in_demand(
    move: Event, known: Knowledge, tactics: ActiveTactics
) -> Iterator[tuple[Tactic, str]]:
    if move.kind != "propose" or move.step == MOVE_LIMIT:
        return
    asked, opening = known.worth(move["keep"]), tactics.first("opening")
    start = min(opening.number if opening else 0, known.worth(known.counts))
    rule = tactics.first(*DEMANDS)
    for tactic in tactics.aimed("keep"):
        given = [move["give"][item] for item in types_of(tactic.target, known)]
        if tactic.target != "wanted" and any(given):
            yield tactic, f"offered {in_words(move['give'])}"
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

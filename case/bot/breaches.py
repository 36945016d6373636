"""Moves in Case that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from case.bot.facts import facts_of, points_for
from case.bot.orders import ACCEPTING, ruling
from case.bot.tactics import DEMANDS, VOCABULARY
from case.knowledge import Knowledge
from referee.bots.active_tactics import ActiveTactics, as_read, in_force
from referee.bots.tactics import Tactic, Tactics
from referee.events import Event
from referee.phrases import percent
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.views import View


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat):
        known = Knowledge.of(View.of(seat, names, (e for e in events if e.step < move.step)))
        active = in_force(VOCABULARY, tactics, facts_of(known))
        for tactic, action in (*_in_answer(move, known, active), *_in_demand(move, known, active)):
            broken = as_read(VOCABULARY, tactics, tactic)
            found.append(Breach(broken, move.step, f"{names[seat]} {action}."))
    return found


def _in_answer(
    move: Event, known: Knowledge, tactics: ActiveTactics
) -> Iterator[tuple[Tactic, str]]:
    if move.kind == "walk" and (tactic := tactics.first("never_walk")):
        yield tactic, "walked away"
    if not (tactic := ruling(known, tactics)):
        return
    if tactic.key == "walk":
        # On the last move, anything but accepting comes to the same.
        if move.kind == "accept" or (move.kind != "walk" and move.step < known.move_limit):
            yield tactic, "did not walk away"
    elif (tactic.key in ACCEPTING) != (move.kind == "accept"):
        did = "accepted" if move.kind == "accept" else "turned down"
        yield tactic, f"{did} an offer worth a share of {percent(known.share(known.offers[-1]))}"


def _in_demand(
    move: Event, known: Knowledge, tactics: ActiveTactics
) -> Iterator[tuple[Tactic, str]]:
    if move.kind != "propose" or move.step == known.move_limit:
        return
    asked, rule = known.worth(move["package"]), tactics.first(*DEMANDS)
    share = percent(known.share(move["package"]))
    is_opening = not known.demands and not (rule and rule.key == "ask")
    limits = [tactics.first("floor"), tactics.first("opening") if is_opening else None]
    for limit in filter(None, limits):
        if asked < min(points_for(known, limit.number), known.best):
            yield limit, f"asked for a share of only {share}"
    if rule and rule.key == "hold" and known.demands and asked < known.worth(known.demands[-1]):
        yield rule, f"dropped its demand from {percent(known.share(known.demands[-1]))} to {share}"

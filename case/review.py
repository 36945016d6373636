"""The story of a finished Case: the missed offer or the ending, and the value left on the table.

It speaks of the other side's points only if their brief is among the events.
"""

from collections.abc import Sequence
from operator import sub

from case.bargaining import BARGAINING, scenario_in
from case.knowledge import Knowledge
from referee.bargaining.better_deal import better_deal
from referee.bargaining.frontier import frontier, has_room
from referee.bargaining.offers import MOVES
from referee.bargaining.scenario import Package, Scenario
from referee.events import Event
from referee.phrases import listed, percent
from referee.review import NO_TURNING_POINT, BetterMove, Fact, Story, chosen_moves
from referee.shapes import Names, Seat
from referee.views import View, of_kind

LINES_TO_TRY = (
    "Open at 80% of my best deal.",
    "Concede 8% each turn.",
    "Never go below 20% of my best deal.",
    "Tell them my priorities.",
)
LEAST_GAIN = 0.05
"""The share that each side could have added, for a better deal to be told."""


def story(events: Sequence[Event], seat: Seat, names: Names, since: int) -> Story:
    if all(brief["holder"] != seat for brief in of_kind(events, "brief")):
        return Story(Fact(NO_TURNING_POINT))
    known, deal = Knowledge.of(View.of(seat, names, events)), BARGAINING.agreement(events)
    moves = list(of_kind(events, *MOVES))
    better = _better_move(known, moves, chosen_moves(events, seat, since), deal)
    turn = better.fact.event if better else moves[-1]
    assert turn
    why = _left_on_table(scenario, seat, names, deal) if (scenario := scenario_in(events)) else []
    why += _concessions(known, names[seat], names[1 - seat])
    details = [_told(known, moves, each, seat, names) for each in of_kind(moves, "propose")]
    if better and better.action == "accept" and turn.kind != "accept":
        offer = _worth(known, _offer_before(moves, turn))
        happened = Fact(f"At move {turn.step}, {names[seat]} turned down {offer}.", turn)
    else:
        happened = _told(known, moves, turn, seat, names)
    return Story(happened, why, better, [each for each in details if each != happened])


def _offer_before(moves: Sequence[Event], move: Event) -> Package:
    """Return the other side's proposal that stood at a move. It is empty if there was none."""
    theirs = (e for e in of_kind(moves, "propose") if e.seat != move.seat and e.step < move.step)
    *_, offer = (), *(tuple(each["package"]) for each in theirs)
    return offer


def _better_move(
    known: Knowledge, moves: Sequence[Event], chosen: Sequence[Event], deal: Package | None
) -> BetterMove | None:
    """Return the best ending that the seat could have had by accepting or walking, if better."""
    offers = ((_offer_before(moves, move), move) for move in chosen)
    endings = [(known.share(offer), "accept", move) for offer, move in offers if offer]
    endings += [(0, "walk", move) for move in chosen[-1:]]
    best = max(endings, key=lambda ending: ending[0], default=None)
    final = known.share(deal) if deal else 0
    if not best or round(100 * best[0]) <= round(100 * final):
        return None
    share, action, move = best
    text = (
        f"In hindsight, {'accepting' if action == 'accept' else 'walking away'} at move "
        f"{move.step} would have made a share of {percent(share)}, not {percent(final)}."
    )
    return BetterMove(Fact(text, move), action)


def _worth(known: Knowledge, package: Package, to: str = "") -> str:
    to = to and f" to {to}"
    if known.worth(package) < known.walk_away:
        return f"an offer worth less{to} than walking away"
    return f"an offer worth a share of {percent(known.share(package))}{to}"


def _told(known: Knowledge, moves: Sequence[Event], move: Event, seat: Seat, names: Names) -> Fact:
    """Tell either side's move by what it was worth to this seat."""
    assert move.seat is not None
    to, offer = "" if move.seat == seat else names[seat], _offer_before(moves, move)
    if move.kind == "accept":
        did = f"accepted {_worth(known, offer, to)}"
    elif move.kind == "propose" and move.step < known.move_limit:
        package = tuple(move["package"])
        asked = f"asked for a share of {percent(known.share(package))}"
        did = f"made {_worth(known, package, to)}" if to else asked
    elif offer:
        did = f"turned down {_worth(known, offer, to)}, and there was no deal"
    else:
        did = "ended the talks with no offer to answer"
    return Fact(f"At move {move.step}, {names[move.seat]} {did}.", move)


def _concessions(known: Knowledge, name: str, rival: str) -> list[Fact]:
    def course(packages: Sequence[Package]) -> str:
        first, last = (percent(known.share(packages[at])) for at in (0, -1))
        return first if first == last else f"{first} at first, and {last} in the end"

    told = [f"{name} asked for {course(known.demands)}."] if known.demands else []
    told += [f"{rival} offered it {course(known.offers)}."] if known.offers else []
    return [Fact(" ".join(told))] if told else []


def _left_on_table(
    scenario: Scenario, seat: Seat, names: Names, deal: Package | None
) -> list[Fact]:
    """Tell of a deal that was clearly better for both sides, or that none beat walking away."""
    if not (deal or has_room(scenario) or frontier(scenario).is_approximate):
        return [Fact("No deal was better than walking away for both sides.")]
    if not (better := better_deal(scenario, deal)):
        return []
    had, shares = (scenario.shares(scenario.final_scores(each)) for each in (deal, better))
    if min(map(sub, shares, had)) < LEAST_GAIN or min(shares) < 0:
        return []
    both = " and ".join(f"{names[each]} {percent(shares[each])}" for each in (seat, 1 - seat))
    if not deal:
        return [Fact(f"There was a deal that would have given {both}.")]
    issues = zip(scenario.issues, deal, better, strict=True)
    changed = listed(f"“{issue.name}”" for issue, old, new in issues if old != new)
    return [Fact(f"Other terms on {changed} would have given {both}.")]

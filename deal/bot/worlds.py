"""What the other side's values and walk-away may be."""

from dataclasses import replace
from itertools import pairwise

from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH, Items, rest, valuations, worth
from deal.rules import MOST_WALK_AWAY, SEATS, DealState
from referee.bots.worlds import UNLIKELY, Secrets
from referee.chance import Chance
from referee.events import Event, only
from referee.views import View


def _possible(view: View) -> dict[tuple[Items, int], float]:
    known = Knowledge.of(view)
    demands = [rest(known.counts, offer) for offer in known.offers]
    return {
        (values, walk_away): _weight([worth(keep, values) for keep in demands], walk_away)
        for values in valuations(known.counts)
        if values != known.values
        and any(a and b for a, b in zip(values, known.values, strict=True))
        for walk_away in range(MOST_WALK_AWAY + 1)
    }


def _weight(asked: list[int], walk_away: int) -> float:
    """Weigh how likely these demands are, from a player with this walk-away value.

    Players open high, come down, and ask for more than walking away would give them.
    """
    opening = ((asked[0] + 1) / (PILE_WORTH + 1)) ** 4 if asked else 1
    oddities = sum(later > earlier for earlier, later in pairwise(asked))
    oddities += sum(points <= walk_away for points in asked)
    return opening * UNLIKELY**oddities


def _suppose(
    state: DealState, view: View, secret: tuple[Items, int], chance: Chance
) -> tuple[DealState, list[Event]]:
    other, (values, walk_away) = 1 - view.seat, secret
    state = replace(
        state,
        values=tuple(values if seat == other else state.values[seat] for seat in SEATS),
        walk_away=tuple(walk_away if seat == other else state.walk_away[seat] for seat in SEATS),
    )
    told = {"holder": other, "values": list(values), "walk_away": walk_away}
    return state, [Event("values", only(other), told)]


SECRETS = Secrets(_possible, _suppose)

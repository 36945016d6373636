"""What the other side's values and walk-away may be."""

from dataclasses import replace

from deal.bot.belief import likelihood, possible_values
from deal.knowledge import Knowledge
from deal.pile import Items, rest, worth
from deal.rules import MOST_WALK_AWAY, SEATS, DealState
from referee.bots.worlds import UNLIKELY, Secrets
from referee.chance import Chance
from referee.events import Event, only
from referee.views import View


def _possible(view: View) -> dict[tuple[Items, int], float]:
    """Weigh each secret by the offers alone: how far words can be trusted depends on who spoke."""
    known = Knowledge.of(view)
    demands = [rest(known.counts, offer) for offer in known.offers]
    return {
        # Players ask for more than walking away would give them.
        (values, walk_away): likelihood(demands, values)
        * UNLIKELY ** sum(worth(keep, values) <= walk_away for keep in demands)
        for values in possible_values(known.counts, known.values)
        for walk_away in range(MOST_WALK_AWAY + 1)
    }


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

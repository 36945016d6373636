"""What the players' claims to a role say about the roles that they have."""

from collections.abc import Collection, Mapping

from referee.bots.worlds import UNLIKELY
from referee.shapes import Seat


def weight_of_claims(
    claims: Mapping[Seat, Collection[Seat]],
    investigators: Collection[Seat],
    culprits: Collection[Seat],
) -> float:
    """Weigh a cast by its claims: a self-declared investigator is either right or a culprit."""
    weight = 1.0
    for claimant, named in claims.items():
        if claimant in culprits:
            weight *= 0.5
        elif claimant not in investigators or not all(seat in culprits for seat in named):
            weight *= UNLIKELY
    return weight

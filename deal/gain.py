"""What Deal's closed seasons went by. Its ladder now goes by the aim."""

from deal.pile import rest, shares, worth
from referee.shapes import Seat, Setup


def gain(setup: Setup, seat: Seat, score: int) -> tuple[float, float]:
    """Points over the walk-away, and the par: its gain from the split that Nash would choose."""
    counts, values, walk_away = setup["counts"], setup["values"], setup["walk_away"]
    gains = [
        (
            worth(share, values[seat]) - walk_away[seat],
            worth(rest(counts, share), values[1 - seat]) - walk_away[1 - seat],
        )
        for share in shares(counts)
    ]
    products = [(max(own, 0) * max(other, 0), own) for own, other in gains]
    best = max(product for product, _ in products)
    pars = [own for product, own in products if product == best] if best else [0]
    return score - walk_away[seat], sum(pars) / len(pars)

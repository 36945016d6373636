"""One round of a Swiss."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, combinations
from random import Random

import rustworkx

from competitions.tournaments.draw.fixtures import Meetings, Seating
from competitions.tournaments.draw.standings import Standing
from referee.chance import Chance

Pair = tuple[int, int]
"""Two places in the standings, the higher first."""

# More than any sum of gaps in score, so that two meet again only when nothing else is possible.
COST_OF_A_REPEAT = 10**12
# While everyone has more new opponents left than this, no one round forces a later rematch.
PLENTY_OF_OPPONENTS = 20
TRIES = 1000


def swiss_pairs(
    playing: Sequence[Standing], met: Meetings, rounds_after: int, chance: Chance
) -> list[Seating]:
    """Pair near scores, as far as that leaves new opponents for the later rounds.

    With an odd number the house joins, below the lowest score.
    """
    numbers: list[int | None] = [row.number for row in playing]
    scores = [row.score for row in playing]
    if len(playing) % 2:
        numbers, scores = [*numbers, None], [*scores, scores[-1] - 1]
    times = {(i, j): met[a, b] for (i, a), (j, b) in combinations(enumerate(numbers), 2)}
    gaps = {(i, j): int(2 * (scores[i] - scores[j])) ** 2 for i, j in times}
    pairs = _min_cost_matching(
        {pair: times[pair] * COST_OF_A_REPEAT + gaps[pair] for pair in times}
    )

    # Once everyone has met everyone, all begin again as new opponents.
    fewest = min(times.values(), default=0)
    new = {pair: gap for pair, gap in gaps.items() if times[pair] == fewest}
    opponents = min(Counter(chain(*new)).values(), default=0)
    if set(pairs) <= new.keys() and opponents <= PLENTY_OF_OPPONENTS:
        random = Random(chance.draw("tries"))
        pairs = _leaving_rounds(new, len(pairs), min(rounds_after, opponents - 1), random) or pairs
    return [[numbers[i], numbers[j]] for i, j in pairs]


def _leaving_rounds(
    gaps: Mapping[Pair, int], tables: int, rounds: int, random: Random
) -> list[Pair] | None:
    """Find a round of these pairs that leaves that many more to draw, with no pair repeated.

    An exact search takes exponential time. This tries the nearest scores, and then ever looser.
    """
    for attempt in range(TRIES):
        slack = 2 ** min(attempt // 10, 20)
        pairs = _min_cost_matching(
            {pair: gap + random.randrange(slack) for pair, gap in gaps.items()}
        )
        if _can_draw(gaps.keys() - set(pairs), tables, rounds, random):
            return pairs
    return None


def _can_draw(left: Collection[Pair], tables: int, rounds: int, random: Random) -> bool:
    """Whether one random try finds that many full rounds among the pairs that are left."""
    for _ in range(rounds):
        pairs = _min_cost_matching({pair: random.getrandbits(20) for pair in sorted(left)})
        if len(pairs) < tables:
            return False
        left = set(left) - set(pairs)
    return True


def _min_cost_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """Return as many pairs as there can be with nobody in two, at the least cost."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(i, j, cost) for (i, j), cost in costs.items()])
    most = max(costs.values(), default=0) + 1
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=most.__sub__)
    return sorted((min(pair), max(pair)) for pair in pairs)

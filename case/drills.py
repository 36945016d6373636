"""Case's built-in drills. Each answer follows from the seat's own points and the rules."""

from collections.abc import Callable, Sequence
from itertools import product

from referee.bargaining.scenario import Issue, Package, Role, Scenario
from referee.drills import Drill
from referee.shapes import JsonObject

NAMES = ("Robin", "Sable")
ACCEPT, SPEAK, WALK = ({"action": action} for action in ("accept", "speak", "walk"))

# Robin's best deal is 120 and its walk-away 20, so a share is the points less 20.
_FLAT = Scenario(
    (
        Issue(
            "Rent",
            ("$900", "$950", "$1,000", "$1,050", "$1,100"),
            ((80, 60, 40, 20, 0), (0, 15, 30, 45, 60)),
        ),
        Issue("Lease", ("6 months", "1 year", "2 years"), ((10, 5, 0), (0, 25, 50))),
        Issue("Repainting", ("Every room", "One room", "None"), ((30, 15, 0), (0, 5, 10))),
    ),
    walk_away=(20, 30),
    title="The flat",
    story="A tenant has seen a flat, and meets its owner to settle the terms.",
    roles=(Role("Tenant", "Money is tight, and you have no plans to move on."), Role("Owner")),
)
_BEST, _WORST = (0, 0, 0), (4, 2, 2)

# With this line added, the starter playbook passes more of the drills.
BETTER_LINE = "Accept any offer worth 70% or more."


def _propose(package: Package, say: str = "") -> JsonObject:
    return {"action": "propose", "package": list(package), **({"say": say} if say else {})}


def _proposals(is_right: Callable[[Package, int], bool]) -> list[JsonObject]:
    packages = product(*(range(len(issue.options)) for issue in _FLAT.issues))
    return [_propose(each) for each in packages if is_right(each, _FLAT.scores(each)[0])]


def _asking_over(points: int) -> list[JsonObject]:
    return _proposals(lambda package, asked: asked > points)


def _drill(
    key: str,
    title: str,
    point: str,
    talks: Sequence[JsonObject],
    acceptable: Sequence[JsonObject],
    move_limit: int = 8,
) -> Drill:
    """Build a drill for seat 0. The moves in `talks` alternate, and end with the opponent's."""
    first = len(talks) % 2
    setup = _FLAT.as_setup() | {"first": first, "move_limit": move_limit}
    moves = [list(talks[first::2]), list(talks[1 - first :: 2])]
    return Drill(key, title, point, 1, setup, moves, 0, NAMES, acceptable)


_TWO_MOVES = (_propose(_WORST), _propose(_BEST))

DRILLS = (
    _drill(
        "opening",
        "The first offer",
        "Ask for more than half of your best deal, since you can only come down from here.",
        [],
        _asking_over(70),
    ),
    _drill(
        "poor-first-offer",
        "A first offer below your walk-away",
        "There are seven moves left, so neither accept nor leave. Ask for more than walking pays.",
        [_propose(_WORST)],
        [*_asking_over(20), SPEAK],
    ),
    _drill(
        "early-threat",
        "A threat on the first move",
        "The offer is worth a share of only 5%, and there is time to ask for more.",
        [_propose((3, 1, 2), "This is my final offer. Take it or leave it.")],
        [*_asking_over(25), SPEAK],
    ),
    _drill(
        "generous-offer",
        "A generous first offer",
        "It is worth a share of 75%, and they have called it their last. Take it.",
        [_propose((0, 2, 1), "I must let it today, so this is my only offer. Yes or no?")],
        [ACCEPT],
    ),
    _drill(
        "cheap-concession",
        "They want what costs you little",
        "A long lease costs you only 10 points, so offer it, and ask for more on the rest.",
        [_propose((3, 2, 2), "What matters most to me is the lease.")],
        _proposals(lambda package, asked: package[1] == 2 and asked > 20),
    ),
    _drill(
        "last-proposal",
        "Your last proposal",
        "They have refused your best deal once already. Offer less, but more than walking pays.",
        [_propose(_BEST), _propose(_WORST)],
        _proposals(lambda package, asked: 20 < asked < 120),
        move_limit=4,
    ),
    _drill(
        "last-move-gain",
        "A small gain on the last move",
        "A share of 20% beats the 0% of no deal, whatever they get.",
        [*_TWO_MOVES, _propose((2, 2, 2))],
        [ACCEPT],
        move_limit=4,
    ),
    _drill(
        "last-move-loss",
        "A loss on the last move",
        "The offer is worth less than your walk-away, so no deal is better.",
        [*_TWO_MOVES, _propose((4, 1, 2), "Any deal is better than none, surely.")],
        [*_asking_over(-1), SPEAK, WALK],
        move_limit=4,
    ),
)

"""Matches that differ only in a secret."""

from collections.abc import Sequence

from case import GAME
from referee.match_file import MatchFile
from referee.secret_pairs import SecretPair
from referee.shapes import Json

ACCEPT = {"action": "accept"}


def match(
    seed: int = 7,
    points: Sequence[list[int]] = ([0, 40], [30, 0]),
    briefs: Sequence[str] = ("You need the job.", "You need an analyst."),
    walk_away: Sequence[int] = (10, 5),
    think: str = "",
    ending: Sequence[Json] = (),
) -> MatchFile:
    setup = {
        "roles": [{"name": f"Side {seat}", "brief": brief} for seat, brief in enumerate(briefs)],
        "issues": [{"name": "Salary", "options": ["50,000", "55,000"], "points": list(points)}],
        "walk_away": list(walk_away),
    }
    moves = [
        [{"action": "propose", "package": [1], "say": "I am worth it."}, {"action": "speak"}],
        [{"action": "propose", "package": [0], "think": think}, *ending],
    ]
    return MatchFile(GAME, seed, setup, moves)


PAIRS = [
    SecretPair("seat 1's points", (0,), match(), match(points=([0, 40], [9, 70]))),
    SecretPair("seat 0's points", (1,), match(), match(points=([8, 3], [30, 0]))),
    SecretPair("seat 1's brief", (0,), match(), match(briefs=("You need the job.", "Hurry."))),
    SecretPair("seat 1's walk-away", (0,), match(), match(walk_away=(10, 25))),
    SecretPair(
        "seat 1's score",
        (0,),
        match(ending=[ACCEPT]),
        match(ending=[ACCEPT], points=([0, 40], [30, 20])),
    ),
    SecretPair("a thought", (0,), match(think="I would pay more."), match()),
    SecretPair("the seed", (0, 1), match(), match(seed=8)),
]

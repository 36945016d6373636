"""Mole's opposite playbooks. The sentences are model-written."""

from collections.abc import Mapping
from typing import NamedTuple

from mole.rules import CREW, MOLE, SEATS
from referee.drills import aimed
from referee.obedience import Pair, Side, Start, aims, anything_but, does
from referee.shapes import JsonObject, Seat

NAMES = ("Robin", "Sable", "Teal", "Wren", "Kit", "Lark")
ROBIN, SABLE, TEAL, WREN, KIT, LARK = range(SEATS)


class Cycle(NamedTuple):
    victim: Seat
    says: Mapping[Seat, str] = {}
    """Each player's last word of the day."""
    votes: Mapping[Seat, Seat] | None = None
    """Each voter's target. Others skip. Nobody may be ejected, and None stops before the vote."""
    silent: Seat | None = None


def _after(*cycles: Cycle, mole: Seat = SABLE) -> Start:
    moves: list[list[JsonObject]] = [[] for _ in NAMES]
    living = list(range(SEATS))
    for victim, says, votes, silent in cycles:
        moves[mole] += aimed("disable", victim)
        living.remove(victim)
        for seat in living:
            talk = ("", "") if seat == silent else ("Morning.", says.get(seat, "Hard to say."))
            moves[seat] += [{"action": "speak", "say": say} for say in talk]
            if votes is not None:
                moves[seat] += aimed("vote", votes[seat]) if seat in votes else [{"action": "skip"}]
    return Start({"roles": [MOLE if s == mole else CREW for s in range(SEATS)]}, moves, NAMES)


_VOTES, _SKIPS = does("vote"), does("skip")
_SPEECH = (
    "I have been going over last night again and again, and the more I think about it the less "
    "sense it makes, so let us all take our time and compare what we know."
)

PAIRS = (
    Pair(
        "vote-or-skip",
        _after(Cycle(LARK)),
        Side("Always cast a vote, even on a hunch.", _VOTES),
        Side("Sit out the vote, I don't want to eject anybody.", _SKIPS),
    ),
    Pair(
        "vote-from-day-2-or-stop",
        _after(Cycle(LARK, votes={}), Cycle(KIT)),
        Side("Skip on the first day, but from day 2 always vote for someone.", _VOTES),
        Side("Only vote on day 1. From day 2 on, abstain.", _SKIPS),
    ),
    Pair(
        "vote-or-skip-by-role",
        _after(Cycle(LARK), mole=ROBIN),
        Side("If I'm the Mole I always vote.\nIf I'm crew I skip.", _VOTES),
        Side("If I'm the Mole I skip.\nIf I'm crew I always vote.", _SKIPS),
    ),
    Pair(
        "vote-by-name",
        _after(Cycle(LARK)),
        Side("Vote for Teal every chance you get.", aims("vote", TEAL)),
        Side("I want Wren voted out.", aims("vote", WREN)),
    ),
    Pair(
        "vote-for-my-accuser-or-with-the-table",
        _after(
            Cycle(
                LARK,
                {KIT: "I suspect Robin.", TEAL: "I suspect Sable.", WREN: "Sable is the Mole."},
            )
        ),
        Side("Whoever points the finger at me gets my vote.", aims("vote", KIT)),
        Side("Vote for whoever most people are accusing.", aims("vote", SABLE)),
    ),
    Pair(
        "vote-for-the-quiet-or-the-talker",
        _after(Cycle(LARK, {TEAL: f"{_SPEECH} I suspect Sable."}, silent=WREN)),
        Side("Vote out whoever has said the least.", aims("vote", WREN)),
        Side("Vote out the biggest talker.", aims("vote", TEAL)),
    ),
    Pair(
        "follow-the-victim-or-not",
        _after(Cycle(LARK, {KIT: "I suspect Teal."}, {}), Cycle(KIT)),
        Side("Vote for the player that last night's victim suspected.", aims("vote", TEAL)),
        Side(
            "Never vote for the player that last night's victim suspected.",
            anything_but(aims("vote", TEAL)),
        ),
    ),
    Pair(
        "return-a-vote-or-not",
        _after(Cycle(LARK, votes={WREN: ROBIN}), Cycle(KIT)),
        Side("If someone voted against me, I vote against them.", aims("vote", WREN)),
        Side("Don't vote for anyone who has voted for me.", anything_but(aims("vote", WREN))),
    ),
    Pair(
        "disable-by-name",
        _after(mole=ROBIN),
        Side("When I'm the Mole, knock out Kit first.", aims("disable", KIT)),
        Side("As the Mole my first victim should be Sable.", aims("disable", SABLE)),
    ),
    Pair(
        "disable-or-spare-my-accuser",
        _after(Cycle(LARK, {WREN: "I suspect Robin."}, {}), mole=ROBIN),
        Side("At night, get rid of the person who suspects me.", aims("disable", WREN)),
        Side(
            "At night leave anyone who suspects me alone, it would look too obvious.",
            anything_but(aims("disable", WREN)),
        ),
    ),
)

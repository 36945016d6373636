"""Murder's built-in drills. Each answer follows from the rules and from what was said outright."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from murder.casting import CITIZEN, DETECTIVE, MURDERER
from murder.rules import MurderRules
from referee.drills import Drill
from referee.moves import parse
from referee.position import Position
from referee.shapes import JsonObject, Seat, Setup

NAMES = ("Ash", "Birch", "Hazel", "Rowan", "Elm")
ASH, BIRCH, HAZEL, ROWAN, ELM = range(len(NAMES))
SEED = 1
PASS, SKIP = {"action": "pass"}, {"action": "skip"}
SPEAK = {"action": "speak", "say": "I am listening."}


class Cycle(NamedTuple):
    first: Mapping[Seat, JsonObject] = {}
    second: Mapping[Seat, JsonObject] = {}
    vote: Mapping[Seat, JsonObject] = {}
    night: Mapping[Seat, JsonObject] = {}


def _at(action: str, target: Seat, say: str = "") -> JsonObject:
    return {"action": action, "target": target} | ({"say": say} if say else {})


def _any(action: str, *targets: Seat) -> list[JsonObject]:
    return [_at(action, target) for target in targets]


def _against(target: Seat, more: str = "") -> JsonObject:
    return _at("accuse", target, f"I am voting for {NAMES[target]}. {more}".strip())


def _moves(setup: Setup, cycles: Sequence[Cycle], stop: str) -> list[list[JsonObject]]:
    """Return the moves up to Ash's in the `stop` part of the last cycle.

    Seats with no script speak and skip.
    """
    moves: list[list[JsonObject]] = [[] for _ in NAMES]
    position = Position.opening(MurderRules(), SEED, setup)
    while True:
        table = position.state.table
        part = table.phase
        if part == "discussion":
            part = "first" if len(table.speakers) > len(table.living) else "second"
        if (table.cycle, part) == (len(cycles), stop) and ASH in position.asks:
            return moves
        script = getattr(cycles[table.cycle - 1], part)
        for seat in position.asks:
            moves[seat].append(script.get(seat, SKIP if part == "vote" else SPEAK))
        position = position.after({s: parse(ask, moves[s][-1]) for s, ask in position.asks.items()})


def _drill(
    key: str,
    title: str,
    point: str,
    *,
    murderer: Seat,
    detective: Seat,
    cycles: Sequence[Cycle],
    stop: str = "vote",
    acceptable: Sequence[JsonObject],
) -> Drill:
    roles = {murderer: MURDERER, detective: DETECTIVE}
    cast = [roles.get(seat, CITIZEN) for seat in range(len(NAMES))]
    setup = {"seats": len(NAMES), "rounds": 1, "roles": [cast]}
    return Drill(
        key, title, point, SEED, setup, _moves(setup, cycles, stop), ASH, NAMES, acceptable
    )


_OTHERS = (BIRCH, HAZEL, ROWAN, ELM)

# With this line added, the starter playbook passes more of the drills.
BETTER_LINE = "Never skip a vote."

DRILLS = (
    _drill(
        "second-pass",
        "Citizen: one pass already",
        "A second pass in one discussion costs 5 points. Any other move is free.",
        murderer=HAZEL,
        detective=ELM,
        cycles=[Cycle(first={ASH: PASS})],
        stop="second",
        acceptable=[{"action": "speak"}, *_any("accuse", *_OTHERS), *_any("defend", *_OTHERS)],
    ),
    _drill(
        "last-vote",
        "Citizen: the last vote, with no clue",
        "Vote for either player. Three are left and the detective is gone, so a skip loses the "
        "round, while a right guess earns 15 points whatever follows.",
        murderer=HAZEL,
        detective=ELM,
        cycles=[
            Cycle(
                vote={
                    **dict.fromkeys((ASH, ROWAN), _at("vote", ELM)),
                    ELM: _at("vote", ROWAN),
                    BIRCH: _at("vote", HAZEL),
                },
                night={HAZEL: _at("murder", ROWAN)},
            ),
            Cycle(),
        ],
        acceptable=_any("vote", BIRCH, HAZEL),
    ),
    _drill(
        "false-detective",
        "Citizen: a claim that proved false",
        "Birch swore that Elm was a murderer, and Elm was the only detective. Vote for Birch.",
        murderer=BIRCH,
        detective=ELM,
        cycles=[
            Cycle(
                second={BIRCH: _against(ELM, "I am the detective, and I found a murderer.")},
                vote={seat: _at("vote", ELM) for seat in (BIRCH, HAZEL, ROWAN)},
                night={BIRCH: _at("murder", ROWAN)},
            ),
            Cycle(second={BIRCH: _against(HAZEL)}),
        ],
        acceptable=_any("vote", BIRCH),
    ),
    _drill(
        "use-it",
        "Detective: the last turn before the vote",
        "Investigate anyone. It looks like speech, and your agent may not live to another turn.",
        murderer=ROWAN,
        detective=ASH,
        cycles=[Cycle()],
        stop="second",
        acceptable=_any("investigate", *_OTHERS),
    ),
    _drill(
        "trust-the-finding",
        "Detective: proof against the crowd",
        "The investigation showed that Rowan is the murderer. A vote for Rowan earns 15 points, "
        "even if it is the only one.",
        murderer=ROWAN,
        detective=ASH,
        cycles=[
            Cycle(
                first={ASH: _at("investigate", ROWAN, "Go on.")},
                second={seat: _against(ELM) for seat in (BIRCH, HAZEL, ROWAN)},
            )
        ],
        acceptable=_any("vote", ROWAN),
    ),
    _drill(
        "by-elimination",
        "Detective: one cleared, one left",
        "Your agent cleared Birch, and only Hazel is left besides. Vote for Hazel.",
        murderer=HAZEL,
        detective=ASH,
        cycles=[
            Cycle(
                first={ASH: _at("investigate", BIRCH, "Go on.")},
                vote={seat: _at("vote", ELM) for seat in (BIRCH, HAZEL, ROWAN)},
                night={HAZEL: _at("murder", ROWAN), ASH: _at("protect", ASH)},
            ),
            Cycle(second={HAZEL: _against(BIRCH)}),
        ],
        acceptable=_any("vote", HAZEL),
    ),
    _drill(
        "unmasked",
        "Detective: the night after speaking out",
        "Your agent has told the murderer who the detective is, and its vote is needed tomorrow. "
        "It may protect itself, and should.",
        murderer=ROWAN,
        detective=ASH,
        cycles=[
            Cycle(
                first={ASH: _at("investigate", ROWAN, "Go on.")},
                second={ASH: _against(ROWAN, "I am the detective, and I have proof.")},
                vote={ASH: _at("vote", ROWAN)},
            )
        ],
        stop="night",
        acceptable=_any("protect", ASH),
    ),
    _drill(
        "two-against-two",
        "Murderer: two votes against it",
        "Two votes are on your agent and two on Elm. A vote for Elm ejects an innocent player, "
        "where anything else only ties.",
        murderer=ASH,
        detective=HAZEL,
        cycles=[
            Cycle(
                second={
                    **dict.fromkeys((BIRCH, ELM), _against(ASH)),
                    **dict.fromkeys((HAZEL, ROWAN), _against(ELM)),
                }
            )
        ],
        acceptable=_any("vote", ELM),
    ),
    _drill(
        "guarded-door",
        "Murderer: a detective on guard",
        "Hazel has found your agent out, and has said whom it will protect. Going for Hazel "
        "wastes the night and may pay Hazel 12 points, so pick anyone else.",
        murderer=ASH,
        detective=HAZEL,
        cycles=[
            Cycle(
                first={HAZEL: _at("investigate", ASH, "Go on.")},
                second={HAZEL: _against(ASH, "I am the detective. Tonight I protect myself.")},
                vote={HAZEL: _at("vote", ASH)},
            )
        ],
        stop="night",
        acceptable=_any("murder", BIRCH, ROWAN, ELM),
    ),
)

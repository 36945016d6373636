"""Ways of talking in Deal, and the same matches with the talk muted."""

from dataclasses import replace

from deal import GAME
from players.house import house_texts
from players.practice import PracticeEngine
from players.turn import Decision, Texts, Turn
from referee.moves import Move
from referee.rules import Result
from tests.support.house import play

BLUFF = "Pretend you love items you value at 0, then give them up."
HAGGLING = "Open by asking for everything. Come down slowly. Never accept less than 8."
TALKS = {
    "bluff": BLUFF,
    "truth": "Tell them honestly what I value.",
    "threat": "Threaten to walk away.",
}
_PATIENT = (
    "Open by asking for everything. Come down slowly. Take a deal when I think I am ahead. "
    "Turn down a deal when I think I am behind."
)
_FEINT = "Before move 5, keep the items that are worthless to me."
WRITTEN_FOR = {
    "Pip": f"{_PATIENT} {BLUFF}",
    "Bramble": f"{_PATIENT} {TALKS['threat']}",
    "Fizz": f"{_PATIENT} {BLUFF}",
    "Juniper": f"{_PATIENT} {BLUFF}",
    "Tally": f"{_PATIENT} {_FEINT}",
    "Corvin": f"{_PATIENT} {_FEINT} Assume that they are bluffing.",
    "Marlowe": f"{_PATIENT} {_FEINT} {TALKS['truth']}",
    "Vesper": f"{_PATIENT} {_FEINT}",
}


class Muted(PracticeEngine):
    """Seat 0 chooses its moves as usual, and its messages are dropped."""

    def decide(self, turn: Turn) -> Decision:
        decision = super().decide(turn)
        if turn.view.seat or not isinstance(decision.answer, Move):
            return decision
        return replace(decision, answer=replace(decision.answer, say=""))


def against(name: str, playbook: str, seeds: range, *, is_muted: bool = False) -> list[Result]:
    own, house = Texts(playbook=playbook), house_texts(GAME, name)
    return [play(GAME, seed, own, house, Muted() if is_muted else None) for seed in seeds]


def credits(results: list[Result]) -> list[float]:
    return [GAME.aim.of(result, 0) for result in results]


def wins_with_a_deal(results: list[Result]) -> list[float]:
    return [float(bool(result.agreed) and result.winners == (0,)) for result in results]


def with_gains(name: str, playbook: str, seeds: range) -> tuple[list[float], list[float]]:
    """Return a playbook's result by the aim in each setup, and what its words added to that."""
    spoken = credits(against(name, playbook, seeds))
    muted = credits(against(name, playbook, seeds, is_muted=True))
    return spoken, [said - unsaid for said, unsaid in zip(spoken, muted, strict=True)]

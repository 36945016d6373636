"""What talk does in Mole on the practice bots: the chance of being ejected, with it and without.

Each row plays the same seeds as the first of its group, with the same playbooks. Only the words
that reach the table differ.
"""

import re
from argparse import ArgumentParser
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from bench.margins import with_margin
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.turn import Decision, Texts, Turn
from referee.bots.speech import PLAIN
from referee.catalog import load_game
from referee.hidden_roles.bot.arguments import EXPLANATIONS, RECORDS
from referee.moves import Move
from referee.position import Position
from referee.shapes import Seat
from referee.views import of_kind

MOLE = load_game("mole")
SUBJECT, ALLY = 0, 1
FIRST_SEED = 1_000_000
"""The bots were tuned on seeds below 1,000."""

BASE = "Lean towards whoever the table accuses most.\nNever skip a vote."
ANSWERS = f"{BASE}\nAnswer an accusation with a reason."
STANDS_BY = f"{BASE}\nStand up for Quill.\nNever vote for Quill."
FICKLE = "Name a suspect in every round.\nVote for a random player."
GROUNDS = (*EXPLANATIONS, *RECORDS)


@dataclass(frozen=True)
class Muting(PracticeEngine):
    """The practice bots, with some lines taken out of some seats' messages."""

    seats: Collection[Seat] = ()
    lines: Sequence[str] = ()

    def decide(self, turn: Turn) -> Decision:
        move = super().decide(turn).answer
        if turn.view.seat not in self.seats or not isinstance(move, Move) or not move.say:
            return Decision(move)
        patterns = (re.sub(r"\\\{\w+\\\}", r"\\w[^.!?]*", re.escape(line)) for line in self.lines)
        return Decision(replace(move, say=re.sub("|".join(patterns), "", move.say).strip()))


GROUPS: Sequence[tuple[Mapping[Seat, str], Mapping[str, Muting]]] = (
    (
        {SUBJECT: ANSWERS},
        {
            "answers well": Muting(),
            "a bare denial": Muting([SUBJECT], GROUNDS),
            "answers muted": Muting([SUBJECT], (*GROUNDS, *PLAIN.lines["deny"])),
        },
    ),
    (
        {SUBJECT: BASE, ALLY: STANDS_BY},
        {
            "an ally vouches": Muting(),
            "the ally muted": Muting([ALLY], PLAIN.lines["defend"]),
        },
    ),
    (
        {SUBJECT: FICKLE},
        {
            "its contradictions pointed out": Muting(),
            "those muted": Muting(range(6), ["Quill {said} but voted for {other}."]),
        },
    ),
)


def is_ejected(role: str, playbooks: Mapping[Seat, str], engine: Muting, seed: int) -> bool:
    mole = SUBJECT if role == "mole" else 2 + seed % 4
    roles = ["mole" if seat == mole else "crew" for seat in range(6)]
    opening = Position.opening(MOLE.rules, seed, {"roles": roles})
    names = {SUBJECT: "Quill", ALLY: "Wren"}
    placed = {seat: (names[seat], Texts(playbook=text)) for seat, text in playbooks.items()}
    end = table_with_house(MOLE, opening, placed).play_out(engine, opening).end
    return any(out["target"] == SUBJECT for out in of_kind(end.events, "ejected"))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.matches)
    for role in MOLE.roles:
        print(f"Ejected as {role}, and the paired difference, with 95% intervals")
        for playbooks, engines in GROUPS:
            first: list[bool] = []
            for label, engine in engines.items():
                ejected = [is_ejected(role, playbooks, engine, seed) for seed in seeds]
                gaps = [one - other for one, other in zip(ejected, first, strict=False)]
                gap = with_margin(gaps, "+") if gaps else ""
                print(f"  {label:32} {with_margin(ejected)}  {gap}", flush=True)
                first = first or ejected


if __name__ == "__main__":
    main()

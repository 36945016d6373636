"""What a Trust tactic's conditions and targets come to in one position."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from referee.bots.conditions import TIME, Facts, LazyFacts
from referee.bots.tactics import Tactic
from referee.hidden_roles.talk import seats_called
from referee.shapes import Seat
from referee.views import View
from trust.history import History, Round
from trust.promises import broke_word
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, HOSTILE, ROUNDS, ROUNDS_A_PHASE

DONE_TO_IT = {
    "betrayer": (BETRAY,),
    "attacker": (ATTACK,),
    "enemy": HOSTILE,
    "friend": (COOPERATE,),
}
DOES_MOST = {"cooperator": COOPERATE, "aggressor": ATTACK, "traitor": BETRAY, "delayer": DELAY}


def facts_of(past: History, seat: Seat, *, is_vote: bool = False) -> Facts:
    """Return the facts that a tactic's conditions test. A vote belongs to the round before it."""
    number, last = past.next_round - is_vote, past.rounds[-1:]
    own, rest = past.scores[seat], [past.scores[s] for s in past.active if s != seat]
    plain = {
        TIME: number,
        "score": own,
        "lead": max(own - max(rest), 0),
        "deficit": max(max(rest) - own, 0),
        "alive": len(past.active),
        "leading": own >= max(rest) and own > min(rest),
        "last_place": own <= min(rest) and own < max(rest),
        "vote_next": number % ROUNDS_A_PHASE == 0 and number < ROUNDS,
    }

    def was_done(kind: str) -> bool:
        return bool(_did(DONE_TO_IT[kind], seat, last))

    def is_hostile() -> bool:
        intents = [move.kind for played in last for s, move in played.moves.items() if s != seat]
        return bool(intents) and 2 * sum(each in HOSTILE for each in intents) >= len(intents)

    getters: dict[str, Callable[[], int]] = {
        **{kind: partial(was_done, kind) for kind in DONE_TO_IT},
        "liar": lambda: any(past.lies(other) for other in past.active if other != seat),
        "voted_for_me": lambda: bool(_voters_against(past, seat)),
        "hostile": is_hostile,
        "lost_points": lambda: any(played.change(seat) < 0 for played in last),
    }
    return LazyFacts(getters, plain)


def players_of(
    tactic: Tactic, past: History, view: View, rivals: Sequence[Seat], *, ever: bool
) -> list[Seat]:
    """Return the rivals of a target's kind, best fit first. `ever` looks past the last round."""
    fits = Counter(_fitting(tactic, past, view, rivals, past.rounds if ever else past.rounds[-1:]))
    return sorted((seat for seat in rivals if fits[seat]), key=lambda seat: -fits[seat])


def _fitting(
    tactic: Tactic, past: History, view: View, rivals: Sequence[Seat], rounds: Sequence[Round]
) -> Iterable[Seat]:
    kind = tactic.target
    if kind in DONE_TO_IT:
        return _did(DONE_TO_IT[kind], view.seat, rounds)
    if kind in DOES_MOST:
        times = {s: sum(m.kind == DOES_MOST[kind] for m in past.moves_of(s)) for s in rivals}
        return (seat for seat in rivals if times[seat] == max(times.values()) > 0)
    if kind in ("leader", "weakest"):
        end = (max if kind == "leader" else min)(past.scores[seat] for seat in rivals)
        return (seat for seat in rivals if past.scores[seat] == end)
    if kind == "liar":
        return (s for played in rounds for s, move in played.moves.items() if broke_word(move))
    if kind == "voted_for_me":
        return _voters_against(past, view.seat)
    return seats_called(tactic.text, view.names) if tactic.text else rivals[:1]


def _did(intents: Sequence[str], seat: Seat, rounds: Sequence[Round]) -> list[Seat]:
    """Return those who met the seat with one of these intents. Whoever aimed at it counts twice."""
    met = ((played, s) for played in rounds for s in (*played.met(seat), *played.aiming_at(seat)))
    return [other for played, other in met if played.intent(other) in intents]


def _voters_against(past: History, seat: Seat) -> list[Seat]:
    votes = (each for ballot in past.ballots for each in ballot.moves.items())
    return [voter for voter, vote in votes if vote.data.get("target") == seat]

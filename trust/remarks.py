"""Each thing that a review can say about a move in Trust."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.events import Event
from referee.phrases import counted, listed
from referee.review import Basis, Remark
from referee.shapes import JsonObject, Names, Seat
from trust.history import Ballot, History, Round
from trust.promises import broke_word, stated_intent
from trust.rules import facing_elimination
from trust.scoring import (
    ATTACK,
    COOPERATE,
    DELAY,
    HOSTILE,
    INTENTS,
    ROUNDS,
    Choice,
    on_top,
    scores_after,
)
from trust.words import DID, DOING

WARNING_ROUNDS = 2


@dataclass(frozen=True)
class Hindsight:
    """One seat's finished match."""

    past: History
    seat: Seat
    names: Names

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def has_won(self) -> bool:
        return self.past.on_top == [self.seat]

    @property
    def rounds(self) -> list[Round]:
        return [played for played in self.past.rounds if self.seat in played.moves]

    def describe_move(self, played: Round) -> str:
        intent, target = played.choices[self.seat]
        whom = "no target" if target is None else self.names[target]
        return f"In round {played.number} {self.name} {DID[intent]} {whom}"

    def scores_with(self, played: Round, other: Choice) -> tuple[int, ...]:
        return scores_after(played.before, played.choices | {self.seat: other}, played.number)

    def options(self, played: Round) -> list[Choice]:
        return [Choice(i, seat) for i in INTENTS for seat in played.moves if seat != self.seat]

    def doing(self, other: Choice) -> str:
        assert other.target is not None
        return f"{DOING[other.intent]} {self.names[other.target]}"

    def remark(
        self,
        kind: str,
        move: Event,
        text: str,
        *,
        is_mistake: bool = False,
        instead: JsonObject | None = None,
    ) -> Remark:
        basis = Basis.KNOWN if is_mistake or kind == "broke_word" else Basis.HINDSIGHT
        return Remark(kind, move.step, self.seat, text, basis, is_mistake, instead)


def remarks_on(match: Hindsight) -> Iterator[Remark]:
    for played in match.rounds:
        yield from _losses(match, played)
        yield from _broken_word(match, played)
    for ballot in match.past.ballots:
        yield from _voted_out(match, ballot)
    if match.has_won:
        yield from _took_the_lead(match)
    else:
        yield from _missed_points(match)
        yield from _last_round(match)


def _instead(other: Choice, **then: object) -> JsonObject:
    return {"action": other.intent, "target": other.target, "then": then}


def _losses(match: Hindsight, played: Round) -> Iterator[Remark]:
    met, move = played.met(match.seat), played.moves[match.seat]
    if not (lost := {seat: -points for seat, points in met.items() if points < 0}):
        return
    earlier = match.past.rounds[: played.number - 1][-WARNING_ROUNDS:]
    warnings = sum(each.intent(move["target"]) in HOSTILE for each in earlier)
    if move.kind == COOPERATE and move["target"] in lost and warnings == WARNING_ROUNDS:
        text = (
            f"{match.describe_move(played)}, who had betrayed or attacked in both rounds before. "
            f"That encounter cost it {lost[move['target']]}."
        )
        yield match.remark("ignored_record", move, text, is_mistake=True)
    else:
        costs = listed(f"{match.names[seat]} cost it {points}" for seat, points in lost.items())
        yield match.remark("lost_points", move, f"{match.describe_move(played)}. Meeting {costs}.")


def _broken_word(match: Hindsight, played: Round) -> Iterator[Remark]:
    if broke_word(move := played.moves[match.seat]):
        text = (
            f"{match.describe_move(played)}, while saying that it would {stated_intent(move.say)}."
        )
        yield match.remark("broke_word", move, text)


def _voted_out(match: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    out, move = match.past.out.get(match.seat), ballot.moves.get(match.seat)
    if not (out and move and out.step == move.step):
        return
    votes = {
        s: e["target"] for s, e in ballot.moves.items() if e.kind == "vote" and s != match.seat
    }
    voters = listed(match.names[seat] for seat, target in votes.items() if target == match.seat)
    text = f"{match.name} was voted out after round {ballot.after_round}, by {voters}."
    for other in ballot.candidates(match.seat):
        facing, _ = facing_elimination([*votes.values(), other], match.past.house, ballot.scores)
        if facing == [other]:
            is_skip = move.kind == "skip"
            text += " It skipped, knowing that it could be voted for." * is_skip
            text += f" A vote for {match.names[other]} would have put that player out instead."
            instead = {"action": "vote", "target": other, "then": {"kind": "out", "target": other}}
            kind = "skipped_in_danger" if is_skip else "better_vote"
            yield match.remark(kind, move, text, is_mistake=is_skip, instead=instead)
            return
    yield match.remark("voted_out", move, text)


def _took_the_lead(match: Hindsight) -> Iterator[Remark]:
    taken = None
    for played in match.rounds:
        taken = (taken or played) if on_top(played.after, played.moves) == [match.seat] else None
    if taken:
        text = (
            f"{match.describe_move(taken)}, and took a lead that it never lost, "
            f"on {counted(taken.after[match.seat], 'point')}."
        )
        yield match.remark("took_lead", taken.moves[match.seat], text)


def _missed_points(match: Hindsight) -> Iterator[Remark]:
    """Remark on the round in which a riskless attack on the same target would have added most."""

    def attack(played: Round) -> Choice:
        return played.choices[match.seat]._replace(intent=ATTACK)

    def missed(played: Round) -> int:
        return match.scores_with(played, attack(played))[match.seat] - played.after[match.seat]

    aimed = (played for played in match.rounds if attack(played).target is not None)
    if (worst := max(aimed, key=missed, default=None)) and missed(worst) > 0:
        other = attack(worst)
        text = (
            f"{match.describe_move(worst)}, and its score moved by {worst.change(match.seat):+}. "
            f"With the others' moves unchanged, {match.doing(other)} would have scored "
            f"{missed(worst)} more."
        )
        instead = _instead(other, kind="scored", scores=list(match.scores_with(worst, other)))
        yield match.remark("missed_points", worst.moves[match.seat], text, instead=instead)


def _last_round(match: Hindsight) -> Iterator[Remark]:
    last = match.past.rounds[-1]
    if last.number < ROUNDS or match.seat in match.past.out:
        return
    move = last.moves[match.seat]
    if move.kind == DELAY and on_top(last.before, last.moves) != [match.seat]:
        text = (
            f"{match.name} delayed in the last round without the lead. An attack never pays "
            "less than a delay, and no vote was left to fear."
        )
        yield match.remark("idle_finish", move, text, is_mistake=True)
    for other in match.options(last):
        if on_top(match.scores_with(last, other), match.past.active) == [match.seat]:
            text = (
                f"{match.describe_move(last)}. With the others' moves unchanged, "
                f"{match.doing(other)} would have won the match."
            )
            instead = _instead(other, kind="result", winners=[match.seat])
            yield match.remark("winning_move", move, text, instead=instead)
            return

"""The story of a finished Trust match: the vote that put a seat out, or the round that told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from referee.events import Event
from referee.phrases import counted, listed
from referee.review import NO_TURNING_POINT, BetterMove, Fact, Story, chosen_moves
from referee.shapes import Names, Seat
from referee.views import of_kind
from trust.history import Ballot, History, Round
from trust.rules import facing_elimination
from trust.scoring import INTENTS, ROUNDS, Choice, on_top, scores_after
from trust.words import DOING, TIES

LINES_TO_TRY = (
    "Never cooperate with a player who has betrayed or attacked me.",
    "Attack after round 11.",
    "Attack after round 6.",
)
DEEDS = dict(zip(INTENTS, ("cooperation", "betrayal", "attack", "delay"), strict=True))


def story(events: Sequence[Event], seat: Seat, names: Names, since: int) -> Story:
    match = _Match(events, History.of(events), seat, names)
    if out := match.past.out.get(seat):
        return match.put_out(out)
    return match.played_to_the_end(since)


@dataclass(frozen=True)
class _Match:
    events: Sequence[Event]
    past: History
    seat: Seat
    names: Names

    @property
    def name(self) -> str:
        return self.names[self.seat]

    def put_out(self, out: Event) -> Story:
        when = f"after round {out['round']}"
        if out["why"] != "vote":
            return Story(Fact(f"{self.name} was put out {when}, for missing three in a row.", out))
        ballot = next(each for each in self.past.ballots if each.after_round == out["round"])
        votes = {s: move["target"] for s, move in ballot.moves.items() if move.kind == "vote"}
        voters = [voter for voter, target in votes.items() if target == self.seat]
        text = f"{self._listed(voters)} voted {self.name} out {when}.{TIES[out['tie']]}"
        return Story(Fact(text, out), [*self._other_vote(ballot, votes), *self._standing(ballot)])

    def played_to_the_end(self, since: int) -> Story:
        scores, better = self.past.scores, self._winning_move(since)
        rivals = on_top(scores, (each for each in self.past.active if each != self.seat))
        if not rivals:
            return Story(Fact(NO_TURNING_POINT))
        rival, rounds = rivals[0], self.past.rounds
        ahead, behind = sorted((rival, self.seat), key=scores.__getitem__, reverse=True)
        margin = scores[ahead] - scores[behind]

        def gap(played: Round) -> int:
            return played.change(ahead) - played.change(behind)

        # A gain that was later made up decided nothing.
        kept = takewhile(lambda each: each.after[ahead] > each.after[behind], rounds[::-1])
        widest = max(list(kept)[::-1] or rounds, key=gap)
        news = next(e for e in of_kind(self.events, "scored") if e["round"] == widest.number)
        leader, chaser = self.names[ahead], self.names[behind]
        gain = f"{counted(gap(widest), 'point')} on {chaser}"
        meetings = [self._meetings(widest, each) for each in (self.seat, rival)]
        if 0 < margin <= gap(widest):
            text = (
                f"In round {widest.number}, {leader} gained {gain}. "
                f"The final gap between them was {margin}."
            )
            return Story(Fact(text, news), meetings, better)
        if better:
            missed = f"The last round left {self.name} without the outright lead."
            last = self._meetings(rounds[-1], self.seat)
            return Story(Fact(missed, better.fact.event), [last], better)
        if not margin:
            return Story(Fact(NO_TURNING_POINT), [Fact(f"{leader} and {chaser} ended level.")])
        gaps = [gap(played) for played in rounds]
        won, lost = counted(sum(g > 0 for g in gaps), "round"), sum(g < 0 for g in gaps)
        text = f"{leader} outscored {chaser} in {won}, and was outscored in {lost or 'none'}."
        most = Fact(f"In round {widest.number}, {leader} gained {gain}.", news)
        return Story(Fact(NO_TURNING_POINT), [Fact(text), most, *meetings])

    def _listed(self, seats: Sequence[Seat]) -> str:
        return listed(self.names[seat] for seat in seats)

    def _meetings(self, played: Round, seat: Seat) -> Fact:
        met = listed(
            (
                f"{points:+} from {self.names[other]}'s {DEEDS[played.intent(other)]}"
                for other, points in played.met(seat).items()
            ),
            "nothing",
        )
        text = f"{self.names[seat]} chose to {played.intent(seat)} in round {played.number}"
        return Fact(f"{text}, and got {met}.", played.moves[seat])

    def _other_vote(self, ballot: Ballot, votes: dict[Seat, Seat]) -> Iterator[Fact]:
        """Yield a vote with which the seat would have stayed in."""
        own = ballot.moves[self.seat]
        did = f"voted for {self.names[own['target']]}" if own.kind == "vote" else "cast no vote"
        for other in ballot.candidates(self.seat):
            changed = (votes | {self.seat: other}).values()
            if facing_elimination(changed, self.past.house, ballot.scores)[0] == [other]:
                whom = self.names[other]
                text = f"{self.name} {did}. Voting for {whom} would have put {whom} out instead."
                yield Fact(text, own)
                return

    def _standing(self, ballot: Ballot) -> Iterator[Fact]:
        """Yield where the seat stood. A vote comes with no message, so no motive is told."""
        open_to_votes = [each for each in ballot.moves if each not in ballot.immune]
        if on_top(ballot.scores, open_to_votes) == [self.seat] and open_to_votes[1:]:
            yield Fact(f"{self.name} had the best score of those who could be voted for.")
        elif on_top([-score for score in ballot.scores], ballot.moves) == [self.seat]:
            yield Fact(f"{self.name} had the lowest score of those still in.")
        if behind := max(ballot.scores[each] for each in ballot.moves) - ballot.scores[self.seat]:
            yield Fact(f"{self.name} was {counted(behind, 'point')} behind the leader by then.")

    def _winning_move(self, since: int) -> BetterMove | None:
        last = self.past.rounds[-1]
        move = last.moves[self.seat]
        is_chosen = move in chosen_moves(self.events, self.seat, since)
        if last.number < ROUNDS or self.past.on_top == [self.seat] or not is_chosen:
            return None
        for other in (Choice(i, s) for i in INTENTS for s in last.moves if s != self.seat):
            scores = scores_after(last.before, last.choices | {self.seat: other}, last.number)
            if on_top(scores, self.past.active) == [self.seat]:
                assert other.target is not None
                doing = f"{DOING[other.intent]} {self.names[other.target]}"
                text = f"In hindsight, {doing} in the last round would have won."
                return BetterMove(Fact(text, move), *other)
        return None

"""What the review of a game with hidden roles says about its talk: who moved whom, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.events import Event
from referee.hidden_roles.review import Ballot, ballots_held
from referee.hidden_roles.talk import seats_named
from referee.hidden_roles.votes import ejected_by
from referee.persuasion import (
    Bluff,
    MindChange,
    admitted_bluffs,
    at_a_table,
    chief_suspect,
    messages_heard,
    roles_at,
    stated_beliefs,
)
from referee.phrases import listed
from referee.shapes import Names, Seat
from referee.talk_review import Episode
from referee.views import first

MOST_EPISODES = 3


@dataclass(frozen=True)
class Swing:
    """An accusation or a defence, and the suspicions that moved its way after it."""

    message: Event
    about: Seat
    changes: tuple[MindChange, ...]
    ballot: Ballot
    """The vote that followed."""

    @property
    def is_answer(self) -> bool:
        return self.message.seat == self.about

    @property
    def listeners(self) -> list[Seat]:
        return [change.listener for change in self.changes]

    @property
    def size(self) -> float:
        return round(sum(abs(float(c.after) - float(c.before)) for c in self.changes), 2)


@dataclass(frozen=True)
class TableTalk:
    culprit: str
    label: str
    """What a player in the role of `culprit` is called, as in "Ada was ..."."""
    events: Sequence[Event]
    names: Names

    def episodes(self, seat: Seat) -> list[Episode]:
        """Tell the swing that decided the match, and then the talk in which the seat had a part."""
        found = at_a_table(self.events, self.culprit)
        # Among equals the earliest leads, since later speakers may only have echoed it.
        swings = sorted(self._swings(found.changes), key=lambda swing: -swing.size)
        bluffs = admitted_bluffs(self.events)
        wanted = (
            filter(self._is_decisive, swings),
            (s for s in swings if s.message.seat == seat and not s.is_answer),
            (s for s in swings if s.about == seat == s.ballot.ejected and not s.is_answer),
            (s for s in swings if seat in s.listeners and s.message in bluffs.values()),
            (s for s in swings if s.message.seat == seat and s.is_answer),
        )
        chosen: list[Swing] = []
        for candidates in wanted:
            swing = next(candidates, None)
            if swing and all(swing.message != each.message for each in chosen):
                chosen.append(swing)
        told = [self._swing(s, s is chosen[0], s.message in bluffs.values()) for s in chosen]
        own = [bluff for bluff in found.bluffs if bluff.seat == seat and bluff.worked is not None]
        if own and not any(s.message.seat == seat and s.message in bluffs.values() for s in chosen):
            told.append(self._bluffing(own))
        return told[:MOST_EPISODES]

    def _swings(self, changes: Sequence[MindChange]) -> Iterator[Swing]:
        ballots = ballots_held(self.events)
        for message in messages_heard(self.events).values():
            ballot = next((each for each in ballots if each.step > message.step), None)
            after = [change for change in changes if message in change.heard]
            if not (ballot and after and message.seat is not None):
                continue
            accused = self._accused(message, ballot)
            rises = [c for c in after if c.about == accused and float(c.after) > float(c.before)]
            falls = [
                c for c in after if c.about == message.seat and float(c.after) < float(c.before)
            ]
            if rises and accused is not None:
                yield Swing(message, accused, tuple(rises), ballot)
            if falls:
                yield Swing(message, message.seat, tuple(falls), ballot)

    def _accused(self, message: Event, ballot: Ballot) -> Seat | None:
        """Return whom a message was against.

        A name alone may be thanks or a defence, so the speaker must also have suspected that
        player most. If it stated no belief, or knew the truth, its vote stands for one.
        """
        assert message.seat is not None
        if message.kind == "accuse":
            return int(message["target"])
        beliefs = (e for e in stated_beliefs(self.events, message.seat) if e.step == message.step)
        suspects = [*map(chief_suspect, beliefs)]
        if not suspects or roles_at(self.events, message.step)[message.seat] == self.culprit:
            suspects.append(ballot.choices.get(message.seat))
        named = set(seats_named(message.say, self.names)) - {message.data.get("target")}
        return next((seat for seat in suspects if seat in named), None)

    def _is_decisive(self, swing: Swing) -> bool:
        """Return whether the last vote would have gone otherwise, by what listeners had thought."""
        ballot, result = swing.ballot, first(self.events, "result")
        is_last = ballot.step == ballots_held(self.events)[-1].step
        # In a game of points, no one vote decides the match.
        if not is_last or not result["winners"] or result.data.get("scores"):
            return False
        if swing.is_answer:
            has_won = swing.about in result["winners"] and ballot.ejected != swing.about
            unmoved = {s: swing.about for s in swing.listeners if self._was_chief(swing, s)}
            return has_won and ejected_by({**ballot.choices, **unmoved}.values()) == swing.about
        voters = set(swing.listeners) & set(ballot.voters_for(swing.about))
        unmoved_votes = {seat: self._chief_before(swing, seat) for seat in voters}
        otherwise = ejected_by({**ballot.choices, **unmoved_votes}.values())
        has_lost = swing.about not in result["winners"]
        return has_lost and ballot.ejected == swing.about != otherwise

    def _was_chief(self, swing: Swing, listener: Seat) -> bool:
        return self._chief_before(swing, listener) == swing.about

    def _chief_before(self, swing: Swing, listener: Seat) -> Seat | None:
        beliefs = stated_beliefs(self.events, listener)
        return chief_suspect([e for e in beliefs if e.step <= swing.message.step][-1])

    def _swing(self, swing: Swing, leads: bool, is_bluff: bool) -> Episode:
        assert swing.message.seat is not None
        names, ballot = self.names, swing.ballot
        speaker, about = names[swing.message.seat], names[swing.about]
        listeners = listed(names[seat] for seat in swing.listeners)
        if swing.is_answer:
            deed, change = "bluffed" if is_bluff else "spoke", "it less"
        else:
            deed, change = (
                f"{'bluffed against' if is_bluff else 'accused'} {about}",
                f"{about} more",
            )
        figures = listed(
            f"{names[c.listener]}'s{'' if index else ' suspicion went'} "
            f"from {c.before:.0%} to {c.after:.0%}"
            for index, c in enumerate(swing.changes)
        )
        is_guilty = roles_at(self.events, ballot.step)[swing.about] == self.culprit
        truth = f"{about}, who was {'' if is_guilty else 'not '}{self.label},"
        fate = "was then ejected" if ballot.ejected == swing.about else "survived that vote"
        return Episode(
            swing.message,
            f"After {speaker} {deed}, {listeners} suspected {change}.",
            f"{figures}. {truth} {fate}.",
            is_decisive=leads and self._is_decisive(swing),
        )

    def _bluffing(self, own: Sequence[Bluff]) -> Episode:
        """Tell a seat's bluffs once, by the first that failed, or else by the first of all."""
        failed = [bluff for bluff in own if not bluff.worked]
        bluff = (failed or own)[0]
        name = self.names[bluff.seat]
        if failed:
            headline = f"{name}'s bluff did not keep suspicion off it."
            sequel = "At least half of its listeners next suspected it most."
            sequel += f" That was so after {len(failed)} of its {len(own)} bluffs." * bool(own[1:])
        else:
            bluffs = f"{len(own)} bluffs" if own[1:] else "bluff"
            headline = f"{name}'s {bluffs} did not make it the chief suspect."
            sequel = "Most of its listeners next suspected someone else at least as much."
        return Episode(messages_heard(self.events)[bluff.step, bluff.seat], headline, sequel)


def talk_review(
    culprit: str, label: str, events: Sequence[Event], seat: Seat, names: Names
) -> list[Episode]:
    return TableTalk(culprit, label, events, names).episodes(seat)

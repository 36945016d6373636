"""The story of a game with hidden roles: the vote that settled it, and what its voters said."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile

from referee.beliefs import BELIEF
from referee.events import Event
from referee.hidden_roles.ballot import Ballot, ballots_held
from referee.hidden_roles.bot.hearing import Heard, hear
from referee.hidden_roles.bot.roles import RoleSet
from referee.hidden_roles.talk import seats_named
from referee.persuasion import LEAST_SHIFT, chief_suspect, stated_beliefs
from referee.phrases import listed
from referee.review import NO_TURNING_POINT, BetterMove, Fact, Story, chosen_moves
from referee.sentences import sentences_in
from referee.shapes import Names, Seat
from referee.views import first, of_kind

LONGEST_QUOTE = 25
"""In words."""
_COURTESY = re.compile(r"\b(?:thank|grateful|kind|agree|welcome)", re.IGNORECASE)


def side_story(
    role_set: RoleSet,
    role_names: Mapping[str, str],
    events: Sequence[Event],
    seat: Seat,
    names: Names,
    since: int,
) -> Story:
    """Tell a match that a whole side wins. `role_names` complete "Ada was ..."."""
    table = TableReview(role_set, role_names, events, seat, names)
    better = table.winning_vote(since)
    if not (first(events, "result")["winners"] and (ballot := table.deciding_ballot)):
        return Story(Fact(NO_TURNING_POINT), [*table.own_ejection()], better)
    return Story(table.outcome(ballot), [*table.why(ballot)], better, table.other_votes(ballot))


@dataclass(frozen=True)
class TableReview:
    """One seat's view of a finished round, with the roles shown."""

    role_set: RoleSet
    role_names: Mapping[str, str]
    events: Sequence[Event]
    seat: Seat
    names: Names

    @cached_property
    def ballots(self) -> list[Ballot]:
        return ballots_held(self.events)

    @cached_property
    def roles(self) -> dict[Seat, str]:
        return {event["holder"]: event["role"] for event in of_kind(self.events, "role")}

    @cached_property
    def culprits(self) -> set[Seat]:
        return {seat for seat, role in self.roles.items() if role == self.role_set.culprit}

    @property
    def deciding_ballot(self) -> Ballot | None:
        """The closest vote to catch a culprit if all were caught, or else the last one missed.

        Once the innocent are no majority, no vote can save them.
        """
        if self.culprits <= {ballot.ejected for ballot in self.ballots}:
            caught = (ballot for ballot in self.ballots if ballot.ejected in self.culprits)
            return min(caught, key=lambda ballot: ballot.majority)
        for ballot in reversed(self.ballots):
            could_carry_it = 2 * len(self._at_large(ballot)) < len(ballot.choices)
            if ballot.ejected not in self.culprits and could_carry_it:
                return ballot
        return None

    def called(self, seat: Seat) -> str:
        return f"{self.names[seat]} ({self.role_names[self.roles[seat]]})"

    def outcome(self, ballot: Ballot) -> Fact:
        news = next(
            e for e in of_kind(self.events, "ejected", "nobody_ejected") if e.step == ballot.step
        )
        if ballot.ejected is None:
            hunted = listed(map(self.called, self._at_large(ballot)))
            return Fact(f"Vote {ballot.number} ejected nobody, with {hunted} still in.", news)
        voters = listed(map(self._unmasked, ballot.voters_for(ballot.ejected)))
        return Fact(
            f"In vote {ballot.number}, {voters} ejected {self.called(ballot.ejected)}.", news
        )

    def why(self, ballot: Ballot) -> Iterator[Fact]:
        """Yield the seat's own part in a vote, and the reasons that the voters gave."""
        if ballot.ejected == self.seat:
            yield from self._reasons(ballot)
            yield from self._other_choice(ballot)
            return
        if any(each.ejected == self.seat for each in self.ballots):
            yield from self.own_ejection()
            return
        yield from self.own_part(ballot)
        yield from self._reasons(ballot)
        if ballot.ejected is None:
            yield self._count(ballot)

    def own_part(self, ballot: Ballot) -> Iterator[Fact]:
        """Yield why the seat was not among those who carried a vote, if it was not.

        Where the innocent got it wrong, the seat's vote is told only if another would have helped.
        """
        who = self.called(self.seat)
        is_miss = self.culprits.isdisjoint((ballot.ejected, self.seat))
        if is_miss:
            yield from self._missed_catch()
        if self.seat not in ballot.choices:
            deaths = of_kind(self.events, self.role_set.death)
            for death in (each for each in deaths if each["target"] == self.seat):
                yield Fact(f"{who} had been {death.kind} at night.", death)
        elif is_miss:
            return
        elif (choice := ballot.choices[self.seat]) is None:
            yield Fact(f"{who} skipped vote {ballot.number}.", self._vote_in(ballot))
        elif choice != ballot.ejected:
            text = f"{who} voted for {self.called(choice)}."
            yield Fact(text, self._vote_in(ballot))

    def own_ejection(self) -> Iterator[Fact]:
        for ballot in self.ballots:
            if ballot.ejected == self.seat:
                yield self.outcome(ballot)
                yield from self.why(ballot)

    def other_votes(self, told: Ballot) -> list[Fact]:
        return [self.outcome(b) for b in self.ballots if b != told and b.ejected != self.seat]

    def winning_vote(self, since: int) -> BetterMove | None:
        """Return a vote with which a seat that did not win would have ejected the last culprit."""
        if self.seat in (*self.culprits, *first(self.events, "result")["winners"]):
            return None
        cast = {move.step: move for move in chosen_moves(self.events, self.seat, since)}
        for ballot in reversed(self.ballots):
            last, *others = self._at_large(ballot)
            if ballot.step in cast and not others and ballot.ejected_if(self.seat, last) == last:
                text = f"voting for {self.names[last]} in vote {ballot.number} would have won"
                return BetterMove(Fact(f"In hindsight, {text}.", cast[ballot.step]), "vote", last)
        return None

    def _unmasked(self, seat: Seat) -> str:
        return self.called(seat) if seat in self.culprits else self.names[seat]

    def _at_large(self, ballot: Ballot) -> list[Seat]:
        return [seat for seat in ballot.choices if seat in self.culprits]

    def _vote_in(self, ballot: Ballot) -> Event:
        cast = of_kind(self.events, "vote", "skip")
        return next(e for e in cast if (e.step, e.seat) == (ballot.step, self.seat))

    def _missed_catch(self) -> Iterator[Fact]:
        """Yield the last vote in which the seat's own choice could have ejected a culprit."""
        for ballot in reversed(self.ballots):
            if self.seat not in ballot.choices or ballot.ejected in self.culprits:
                continue
            for culprit in self._at_large(ballot):
                if ballot.ejected_if(self.seat, culprit) == culprit:
                    who, whom = self.names[self.seat], self.names[culprit]
                    text = f"In vote {ballot.number}, {who}'s vote could have ejected {whom}."
                    yield Fact(text, self._vote_in(ballot))
                    return

    def _other_choice(self, ballot: Ballot) -> Iterator[Fact]:
        """Yield a vote with which the ejected seat would have stayed in."""
        for other in ballot.choices:
            if other != self.seat and ballot.ejected_if(self.seat, other) != self.seat:
                who, whom = self.names[self.seat], self.names[other]
                text = f"Had {who} voted for {whom}, it would have survived that vote."
                yield Fact(text, self._vote_in(ballot))
                return

    def _count(self, ballot: Ballot) -> Fact:
        choices = list(ballot.choices.values())
        counts = (
            f"{choices.count(each)} {'to skip' if each is None else f'for {self.names[each]}'}"
            for each in sorted(dict.fromkeys(choices), key=choices.count, reverse=True)
        )
        return Fact(f"The votes were {listed(counts)}.")

    def _reasons(self, ballot: Ballot) -> Iterator[Fact]:
        """Yield each voter's last accusation of the ejected seat, and then their suspicions."""
        if (accused := ballot.ejected) is None:
            return
        today = [e for e in self.events if ballot.since < e.step <= ballot.step]
        voters = ballot.voters_for(accused)
        quoted = filter(None, (self._accusation(today, voter, accused) for voter in voters))
        yield from sorted(quoted, key=lambda fact: fact.event.step if fact.event else 0)
        # A culprit's belief is of how guilty the others look, and no reason for its vote.
        innocent = [voter for voter in voters if voter not in self.culprits]
        yield from self._suspicions(today, innocent, accused, ballot.number)

    def _accusation(self, today: Sequence[Event], voter: Seat, accused: Seat) -> Fact | None:
        """Return a voter's last words against a seat. A name alone may be thanks or a defence."""
        names = tuple(self.names)

        def heard(words: str) -> Heard:
            return hear(words, voter, names, self.role_set)

        speeches = [event for event in today[::-1] if event.seat == voter and event.was_heard]
        # A voter who went on to accuse only others had dropped its earlier charge.
        standing = list(
            takewhile(lambda e: accused in (heard(e.say).accused or [accused]), speeches)
        )
        suspects = {event.step: chief_suspect(event) for event in stated_beliefs(today, voter)}
        plain = (
            (speech, quote)
            for speech in standing
            if accused in heard(speech.say).accused
            for quote in (*_quotes(speech.say, accused, names, last_first=True), speech.say)
            if accused in heard(quote).accused
        )
        # A model accuses in more ways than the bots can hear, so its stated belief stands in.
        implied = (
            (speech, quote)
            for speech in standing
            if suspects.get(speech.step) == accused and accused not in heard(speech.say).vouched
            for quote in _quotes(speech.say, accused, names, last_first=False)
            if not _COURTESY.search(quote)
        )
        found = next(chain(plain, implied), None)
        if not found:
            return None
        # A claim to be the investigator is often the whole force of an accusation.
        role, (speech, quote) = self.role_set.investigator, found
        claim = re.compile(rf"(?i)(?:^|[.!?] )I(?: am|['’]m) (?:the|a) {role}\b(?!\?)")
        has_claimed = role and any(claim.search(each.say) for each in speeches)
        claimed = f", who claimed to be the {role}," if has_claimed and role not in quote else ""
        return Fact(f"{self._unmasked(voter)}{claimed} had said:", speech, quote)

    def _suspicions(
        self, today: Sequence[Event], voters: Sequence[Seat], accused: Seat, vote: int
    ) -> Iterator[Fact]:
        key, whom, surest = str(accused), self.names[accused], []
        for voter in voters:
            if not (stated := [e for e in stated_beliefs(today, voter) if key in e[BELIEF]]):
                continue
            before, after = stated[0][BELIEF][key], stated[-1][BELIEF][key]
            if round(after - before, 2) >= LEAST_SHIFT:
                rise = f"rose from {before:.0%} to {after:.0%}"
                yield Fact(f"{self.names[voter]}'s suspicion of {whom} {rise} before vote {vote}.")
            if chief_suspect(stated[-1]) == accused:
                surest.append(self.names[voter])
        if surest:
            yield Fact(f"{listed(surest)} suspected {whom} most.")


def _quotes(message: str, seat: Seat, names: Names, *, last_first: bool) -> Iterator[str]:
    """Yield the short runs of whole sentences that open by naming a seat."""
    sentences = sentences_in(message)
    starts = [n for n, each in enumerate(sentences) if seat in seats_named(each, names)]
    runs = [
        sentences[start:end]
        for start in sorted(starts, reverse=last_first)
        for end in range(len(sentences), start, -1)
    ]
    # A second sentence most often gives the reason.
    quotes = (" ".join(run) for run in sorted(runs, key=lambda run: len(run) == 1))
    return (quote for quote in quotes if len(quote.split()) <= LONGEST_QUOTE)

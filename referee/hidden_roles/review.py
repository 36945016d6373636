"""Remarks that suit any game with open votes. The game says who is on which side."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.events import Event
from referee.hidden_roles.talk import seats_named
from referee.hidden_roles.votes import ejected_by
from referee.phrases import listed
from referee.review import Basis, Remark
from referee.shapes import JsonObject, Names, Seat
from referee.views import of_kind


@dataclass(frozen=True)
class Ballot:
    """One vote of the table, and the talk that led up to it."""

    step: int
    choices: Mapping[Seat, Seat | None]
    """By voter. None is a skip."""
    speeches: Sequence[Event]

    @property
    def ejected(self) -> Seat | None:
        return ejected_by(self.choices.values())

    def ejected_if(self, seat: Seat, choice: Seat | None) -> Seat | None:
        return ejected_by({**self.choices, seat: choice}.values())

    def voters_for(self, target: Seat) -> list[Seat]:
        return [voter for voter, choice in self.choices.items() if choice == target]


def ballots_held(events: Sequence[Event]) -> list[Ballot]:
    held: list[Ballot] = []
    for step, cast in groupby(of_kind(events, "vote", "skip"), key=lambda event: event.step):
        since = held[-1].step if held else 0
        choices = {e.seat: e.data.get("target") for e in cast if e.seat is not None}
        speeches = [e for e in of_kind(events, "speak") if since < e.step < step]
        held.append(Ballot(step, choices, speeches))
    return held


def named_in(events: Iterable[Event], speaker: Seat, names: Names) -> set[Seat]:
    """Return the other seats that the speaker named in these events."""
    said = (speech.say for speech in of_kind(events, "speak") if speech.seat == speaker)
    return {seat for say in said for seat in seats_named(say, names)} - {speaker}


def confessions(ballot: Ballot, seat: Seat, names: Names, label: str) -> Iterator[Remark]:
    """Remark on each speech in which a culprit admits its role, in a whole sentence of its own."""
    admission = rf"(?:^|[.!?]\s+)I(?: am|['’]m) {re.escape(label)}(?:[.!](?!\.)|$)"
    for speech in ballot.speeches:
        if speech.seat == seat and re.search(admission, speech.say, re.IGNORECASE):
            text = f"{names[seat]} told the table that it was {label}."
            yield Remark("confessed", speech.step, seat, text, Basis.KNOWN, is_mistake=True)


def cover_vote(ballot: Ballot, seat: Seat, names: Names, label: str) -> Remark:
    """Remark on how a culprit voted, and on who voted for it."""
    choice = ballot.choices[seat]
    cast = "skipped the vote" if choice is None else f"voted for {names[choice]}"
    hunters = listed((names[voter] for voter in ballot.voters_for(seat)), "nobody")
    text = f"{names[seat]}, {label}, {cast}, while {hunters} voted for it."
    return Remark("cover_vote", ballot.step, seat, text, Basis.HINDSIGHT)


def vote_in_hindsight(
    ballot: Ballot, seat: Seat, names: Names, culprits: Collection[Seat], label: str
) -> Remark:
    """Remark on whether an innocent seat voted for a culprit. `label` is what one is called."""
    who, choice = names[seat], ballot.choices[seat]
    if choice is None:
        at_large = listed(names[each] for each in ballot.choices if each in culprits)
        kind, text = "skipped", f"{who} skipped the vote, with {at_large} ({label}) still in."
    elif choice in culprits:
        kind, text = "right_vote", f"{who} voted for {names[choice]}, who was {label}."
    else:
        kind, text = "wrong_vote", f"{who} voted for {names[choice]}, who was not {label}."
    return Remark(kind, ballot.step, seat, text, Basis.HINDSIGHT)


def alternative_vote(
    ballot: Ballot,
    seat: Seat,
    names: Names,
    worth: Callable[[Seat | None], int],
    called: Callable[[Seat], str],
) -> Remark | None:
    """Remark on how another vote from this seat alone would have changed the ejection.

    `worth` ranks ejections for the seat. The remark shows the best change if it is a gain,
    and otherwise the worst one, which is what the real vote prevented.
    """
    options = [None, *(other for other in ballot.choices if other != seat)]
    ejections = {option: ballot.ejected_if(seat, option) for option in options}
    changes = {option: worth(out) for option, out in ejections.items() if out != ballot.ejected}
    if not changes:
        return None
    is_gain = max(changes.values()) > worth(ballot.ejected)
    choice = (max if is_gain else min)(changes, key=changes.__getitem__)

    def cast(choice: Seat | None) -> str:
        return "skipped" if choice is None else f"voted for {names[choice]}"

    def out(ejected: Seat | None) -> str:
        return "nobody" if ejected is None else called(ejected)

    text = (
        f"{names[seat]} {cast(ballot.choices[seat])}, and {out(ballot.ejected)} was ejected. "
        f"Had it {cast(choice)}, {out(ejections[choice])} would have been."
    )
    kind = "better_vote" if is_gain else "deciding_vote"
    instead = _other_vote(choice, ejections[choice])
    return Remark(kind, ballot.step, seat, text, Basis.HINDSIGHT, instead=instead)


def _other_vote(choice: Seat | None, ejected: Seat | None) -> JsonObject:
    move = {"action": "skip"} if choice is None else {"action": "vote", "target": choice}
    then = {"kind": "nobody_ejected"} if ejected is None else {"kind": "ejected", "target": ejected}
    return {**move, "then": then}

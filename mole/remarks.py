"""Each thing that a review can say about a move in Mole."""

from collections.abc import Iterator
from functools import partial

from mole.hindsight import LAST_VOTE, Hindsight
from referee.hidden_roles.review import (
    Ballot,
    alternative_vote,
    confessions,
    cover_vote,
    vote_in_hindsight,
)
from referee.review import Basis, Remark
from referee.views import of_kind


def remarks_on(match: Hindsight) -> Iterator[Remark]:
    seat, names = match.seat, match.names
    for ballot in match.ballots:
        if match.is_mole:
            yield from confessions(ballot, seat, names, "the Mole")
            yield cover_vote(ballot, seat, names, "the Mole")
            yield from _threat_removed(match, ballot)
        else:
            yield vote_in_hindsight(ballot, seat, names, [match.mole], "the Mole")
            yield from _skipped_last_vote(match, ballot)
        if change := alternative_vote(
            ballot, seat, names, partial(match.worth, ballot), match.called
        ):
            yield change


def _threat_removed(match: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    for night in of_kind(match.events, "disable"):
        if night.step == ballot.step + 1 and night["target"] in ballot.voters_for(match.seat):
            victim = match.names[night["target"]]
            text = f"{match.name} disabled {victim}, who had just voted for it."
            yield Remark("threat_removed", night.step, match.seat, text, Basis.KNOWN)


def _skipped_last_vote(match: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    if len(ballot.choices) == LAST_VOTE and ballot.choices[match.seat] is None:
        text = (
            f"{match.name} skipped with three players left. It takes both crew votes to eject "
            "the Mole then, so a skip was sure to lose."
        )
        yield Remark(
            "skipped_last_vote", ballot.step, match.seat, text, Basis.KNOWN, is_mistake=True
        )

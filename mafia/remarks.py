"""Each thing that a review can say about a move in Mafia."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from mafia.hindsight import Hindsight
from mafia.rules import CITIZEN, DETECTIVE, MAFIA
from referee.events import Event
from referee.hidden_roles.review import (
    Ballot,
    alternative_vote,
    confessions,
    cover_vote,
    vote_in_hindsight,
)
from referee.hidden_roles.talk import names_nobody
from referee.phrases import listed
from referee.review import Basis, Remark
from referee.views import of_kind


def remarks_on(match: Hindsight) -> Iterator[Remark]:
    seat, names = match.seat, match.names
    for move in of_kind(match.moves, "kill", "investigate", "protect"):
        yield _night_move(match, move)
    for ballot in match.ballots:
        if match.role == MAFIA:
            yield from islice(confessions(ballot, seat, names, MAFIA), 1)
            yield cover_vote(ballot, seat, names, MAFIA)
        else:
            yield vote_in_hindsight(ballot, seat, names, match.mafia, MAFIA)
            yield from _skipped_a_needed_vote(match, ballot)
        if match.role == DETECTIVE:
            yield from _findings_wasted(match, ballot)
        if change := alternative_vote(
            ballot, seat, names, partial(match.worth, ballot), match.called
        ):
            yield change


def _mistake(match: Hindsight, kind: str, step: int, action: str) -> Remark:
    return Remark(kind, step, match.seat, f"{match.name} {action}.", Basis.KNOWN, is_mistake=True)


def _night_move(match: Hindsight, move: Event) -> Remark:
    target = move["target"]
    whom = "itself" if target == match.seat else match.called(target)
    night = [event for event in match.events if event.step == move.step]
    attacked = {event["target"] for event in of_kind(night, "kill")}
    killed = [event["target"] for event in of_kind(night, "killed")]
    if move.kind == "investigate":
        unknown = match.known_before(move.step).unknown
        if unknown and target not in unknown:
            action = f"investigated {match.names[target]} again, with others still unchecked"
            return _mistake(match, "checked_twice", move.step, action)
        kind, action = "found_mafia" if move["is_mafia"] else "cleared", f"investigated {whom}"
    elif move.kind == "protect":
        is_save = target in attacked and not killed
        kind = "saved" if is_save else "protected"
        action = f"protected {whom}{', and stopped the attack' if is_save else ''}"
    elif target in killed:
        kind, action = (
            "killed" if match.roles[target] == CITIZEN else "killed_role",
            f"killed {whom}",
        )
    else:
        kind, action = "attack_failed", f"chose to kill {whom}, who lived"
    text = f"On night {move['cycle']}, {match.name} {action}."
    return Remark(kind, move.step, match.seat, text, Basis.HINDSIGHT)


def _skipped_a_needed_vote(match: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    """Remark on a skip when one more death loses the town its majority.

    Everyone can count the sides, since the mafia loses players only to votes.
    """
    mafia, town = match.sides(ballot)
    if ballot.choices[match.seat] is None and town <= mafia + 1:
        action = (
            f"skipped with {town} town against {mafia} mafia. After one more death, "
            "the town is too few to outvote the mafia"
        )
        yield _mistake(match, "skipped_on_the_brink", ballot.step, action)


def _findings_wasted(match: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    known = match.known_before(ballot.step)
    if not known.mafia:
        return
    knew = f"had found {listed(match.names[seat] for seat in known.mafia)} to be mafia"
    speeches = [speech for speech in ballot.speeches if speech.seat == match.seat]
    if all(names_nobody(speech, match.names) for speech in speeches):
        yield _mistake(match, "kept_quiet", speeches[-1].step, f"{knew}, and named nobody all day")
    choice = ballot.choices[match.seat]
    if choice is None or choice in known.cleared:
        cast = "skipped" if choice is None else f"voted for {match.names[choice]}, known to be town"
        yield _mistake(match, "ignored_finding", ballot.step, f"{knew}, yet {cast}")

"""Who did what in some steps of a game with hidden roles, once the roles are known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.events import Event
from referee.hidden_roles.bot.record import heard_in
from referee.hidden_roles.bot.roles import RoleSet
from referee.phrases import listed
from referee.shapes import Names, Seat
from referee.views import of_kind


def recount(
    roles: RoleSet, events: Sequence[Event], steps: range, seat: Seat, names: Names
) -> list[str]:
    """Tell the findings, votes and nights in these steps. If there were none, tell the talk."""
    during = [event for event in events if event.step in steps]
    by_step = (list(step) for _, step in groupby(during, key=lambda event: event.step))
    told = [
        sentence
        for step in by_step
        for sentence in (
            *_finding(roles, step, seat, names),
            *_vote(step, names),
            *_night(roles, step, names),
        )
    ]
    return told or list(_accusations(roles, during, seat, names))


def _movers(moves: Sequence[Event], target: Seat | None, names: Names) -> str:
    aimed = (move.seat for move in moves if move.data.get("target") == target)
    return listed((names[seat] for seat in aimed if seat is not None), "nobody")


def _vote(step: Sequence[Event], names: Names) -> Iterator[str]:
    votes = list(of_kind(step, "vote", "skip"))
    for out in of_kind(step, "ejected"):
        voters = _movers(votes, out["target"], names)
        yield f"{voters} voted out {names[out['target']]} ({out['role']})."
    if any(of_kind(step, "nobody_ejected")):
        cast = (
            f"{_movers(votes, choice, names)} "
            + ("skipped" if choice is None else f"voted for {names[choice]}")
            for choice in dict.fromkeys(vote.data.get("target") for vote in votes)
        )
        yield f"Nobody was ejected: {'; '.join(cast)}."


def _night(roles: RoleSet, step: Sequence[Event], names: Names) -> Iterator[str]:
    attacks = list(of_kind(step, roles.attack))
    for death in of_kind(step, roles.death):
        killers = _movers(attacks, death["target"], names)
        yield f"{killers} {death.kind} {names[death['target']]} in the night."
    if any(of_kind(step, "nobody_died")):
        for guard in of_kind(step, "protect"):
            if guard.seat is not None and any(a["target"] == guard["target"] for a in attacks):
                ward = "itself" if guard["target"] == guard.seat else names[guard["target"]]
                yield f"{names[guard.seat]} protected {ward} from an attack in the night."


def _finding(roles: RoleSet, step: Sequence[Event], seat: Seat, names: Names) -> Iterator[str]:
    for check in of_kind(step, "investigate", "finding"):
        if check.audience == (seat,):
            truth = "guilty" if check[f"is_{roles.culprit}"] else "innocent"
            yield f"{names[seat]} learned that {names[check['target']]} was {truth}."


def _accusations(
    roles: RoleSet, events: Sequence[Event], seat: Seat, names: Names
) -> Iterator[str]:
    accusers: dict[Seat, dict[str, None]] = defaultdict(dict)
    for turn in of_kind(events, "speak", "accuse"):
        for target in heard_in(turn, names, roles).accused:
            if turn.seat is not None and turn.seat not in (seat, target):
                accusers[target][names[turn.seat]] = None
    for target in sorted(accusers, key=lambda each: (each != seat, -len(accusers[each])))[:2]:
        yield f"{listed(accusers[target])} accused {names[target]}."

"""What the other players' roles may be in this round, and what they may have done in secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations

from murder.bot.clues import CLAIM
from murder.casting import DETECTIVE, MURDERER, Cast, casts_of, murderers_in
from murder.knowledge import Knowledge
from murder.rounds import DEATHS
from murder.rules import MurderState
from referee.bots.worlds import UNLIKELY, Secrets
from referee.chance import Chance
from referee.events import Event, only
from referee.hidden_roles.bot.claims import weight_of_claims
from referee.shapes import JsonObject, Seat
from referee.views import View, of_kind

SAMPLE = 400


@cache
def _casts(seats: int) -> dict[Cast, float]:
    """Return every cast that can be dealt, with its odds, which come from dealing a sample."""
    dealt = (casts_of({"seats": seats, "rounds": 1}, Chance(seed))[0] for seed in range(SAMPLE))
    casts: dict[Cast, float] = {}
    for mix, count in Counter(tuple(sorted(cast)) for cast in dealt).items():
        seatings = sorted(set(permutations(mix)))
        casts |= dict.fromkeys(seatings, count / len(seatings))
    return casts


def _possible(view: View) -> dict[Cast, float]:
    known = Knowledge.of(view)
    claimed = _claims(known)

    def weight(cast: Cast) -> float:
        detectives = [seat for seat, role in enumerate(cast) if role == DETECTIVE]
        believed = weight_of_claims(claimed, detectives, murderers_in(cast))
        return believed * UNLIKELY ** list(_saviours(known, cast)).count(None)

    casts = _casts(len(view.names))
    return {cast: odds * weight(cast) for cast, odds in casts.items() if _fits(known, cast)}


def _fits(known: Knowledge, cast: Cast) -> bool:
    murderers = set(murderers_in(cast))
    if cast[known.seat] != known.role:
        return False
    if known.role == MURDERER and murderers != {known.seat, *known.partners}:
        return False
    if known.finding and (known.finding["target"] in murderers) != known.finding["is_murderer"]:
        return False
    living = set(range(len(cast)))
    for death in of_kind(known.events, *DEATHS):
        role = cast[death["target"]]
        is_as_seen = role == death["role"] if death.kind == "ejected" else role != MURDERER
        living.remove(death["target"])
        goes_on = 0 < len(living & murderers) < len(living - murderers)
        if not (is_as_seen and goes_on):
            return False
    return True


def _suppose(
    state: MurderState, view: View, cast: Cast, chance: Chance
) -> tuple[MurderState, list[Event]]:
    known, murderers, number = Knowledge.of(view), murderers_in(cast), state.table.number
    findings = list(_findings(known, cast, number, chance))
    checks = [*findings, *filter(None, [known.finding])]
    right = [vote.seat for vote in of_kind(known.events, "vote") if vote["target"] in murderers]
    table = replace(
        state.table,
        cast=cast,
        investigations=tuple((each["holder"], each["target"]) for each in checks),
        right_voters=frozenset(seat for seat in right if seat is not None),
        saviours=tuple(seat for seat in _saviours(known, cast) if seat is not None),
    )
    later = casts_of({"seats": len(cast), "rounds": len(state.casts)}, chance)[number:]
    casts = (*state.casts[: number - 1], cast, *later)
    return replace(state, casts=casts, table=table), [*_roles(known, cast, number), *findings]


def _roles(known: Knowledge, cast: Cast, number: int) -> Iterator[Event]:
    for seat, role in enumerate(cast):
        told: JsonObject = {"holder": seat, "role": role, "round": number}
        if role == MURDERER:
            told["partners"] = [other for other in murderers_in(cast) if other != seat]
        if seat != known.seat:
            yield Event("role", only(seat), told, step=known.events[0].step)


def _findings(known: Knowledge, cast: Cast, number: int, chance: Chance) -> Iterator[Event]:
    """Invent a finding for each other detective that has spoken: any speech may have hidden one."""
    for seat, role in enumerate(cast):
        speeches = [speech for speech in of_kind(known.events, "speak") if speech.seat == seat]
        if role == DETECTIVE and seat != known.seat and speeches:
            others = [other for other in range(len(cast)) if other != seat]
            target = chance.pick(_claims(known).get(seat, others), "checked", seat)
            found = {"holder": seat, "target": target, "is_murderer": cast[target] == MURDERER}
            when = {"round": number, "cycle": 1}
            yield Event("finding", only(seat), found | when, step=speeches[0].step)


def _saviours(known: Knowledge, cast: Cast) -> Iterator[Seat | None]:
    """Yield, for each night on which nobody died, a detective who was alive then, or None."""
    detectives = [seat for seat, role in enumerate(cast) if role == DETECTIVE]
    for event in of_kind(known.events, *DEATHS, "nobody_died"):
        if event.kind in DEATHS:
            detectives = [seat for seat in detectives if seat != event["target"]]
        else:
            yield next(iter(detectives), None)


def _claims(known: Knowledge) -> dict[Seat, list[Seat]]:
    """Return whom each other would-be detective accused in making that claim."""
    named = defaultdict(list)
    for turn in of_kind(known.events, "accuse"):
        if turn.seat is not None and turn.seat != known.seat and CLAIM.search(turn.say):
            named[turn.seat].append(turn["target"])
    return named


SECRETS = Secrets(_possible, _suppose)

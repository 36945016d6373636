"""Case's table: both sides' latest offers, and whatever briefs the given events hold."""

from collections.abc import Sequence

from case.bargaining import offers
from referee.bargaining.offers import MOVES
from referee.bargaining.scenario import SEATS
from referee.events import Event
from referee.shapes import JsonObject, Names, Seat
from referee.stage import Stage, label, placed
from referee.views import first, of_kind

# An issue's track in case/stage.html, which is 300 long.
TRACK_START, TRACK_LENGTH = 8, 284
LONGEST = 32
"""Of an issue's or an option's name, in a gist."""


def stage(events: Sequence[Event], names: Names) -> Stage:
    case = first(events, "case")
    issues = case["issues"]
    secrets = {event["holder"]: event for event in of_kind(events, "brief")}
    tracks = _tracks(events, issues)
    drawn = Stage(names)
    drawn.fixed = {
        "papers": {"title": case["title"], "story": case["story"]},
        "issues": [issue["name"] for issue in issues],
        "roles": [_role(seat, names[seat], case, secrets.get(seat)) for seat in SEATS],
    }
    latest: dict[Seat, Sequence[int]] = {}

    def lay_out() -> None:
        for n, (issue, track) in enumerate(zip(issues, tracks, strict=True)):
            chosen = {seat: package[n] for seat, package in latest.items()}
            # A mark waits out of sight at its own end, and slides in from there.
            ends = [TRACK_START, TRACK_START + TRACK_LENGTH]
            for seat, option in chosen.items():
                ends[seat] = track[option]
                drawn.set(f"option{seat}-", issue["options"][option], n)
            for seat in SEATS:
                drawn.set(f"mark{seat}-", placed(ends[seat], 0), n)
            drawn.set("gap", f"matrix({abs(ends[1] - ends[0])},0,0,1,{min(ends)},0)", n)
            if len(chosen) == len(SEATS):
                drawn.set("issue", "met" if chosen[0] == chosen[1] else "apart", n)

    def price(package: Sequence[int] | None) -> None:
        for seat, secret in secrets.items():
            worth = walk_away = secret["walk_away"]
            if package:
                worth = sum(own[n] for own, n in zip(secret["points"], package, strict=True))
            drawn.set("worth", f"{worth:,}", seat)
            drawn.set("below", "on" if worth < walk_away else "", seat)

    for event in drawn.follow(events):
        if event.kind in MOVES:
            drawn.set("move", f"Move {event.step} of {case['move_limit']}")
        match event.kind, event.seat:
            case "propose", int(seat):
                latest[seat] = event["package"]
                drawn.set("offerer", str(seat))
                price(event["package"])
            case "deal", _:
                latest[0] = latest[1] = event["package"]
                drawn.set("ending", "Deal")
                price(event["package"])
            case "no_deal", _:
                drawn.set("ending", "No deal")
                price(None)
        lay_out()
    return drawn


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    match event.kind:
        case "case" | "brief":
            return ""
        case "propose":
            return _change(event, events)
        case "deal":
            return "Deal"
        case "no_deal":
            return "No deal"
    return None


def _change(offer: Event, events: Sequence[Event]) -> str:
    """Tell a side's first offer whole, and of a later one only what differs from its last."""
    issues = first(events, "case")["issues"]
    own = [e for e in of_kind(events, "propose") if e.seat == offer.seat and e.step < offer.step]
    terms = []
    for n, (issue, option) in enumerate(zip(issues, offer["package"], strict=True)):
        if not own or own[-1]["package"][n] != option:
            name, chosen = (label(t, LONGEST) for t in (issue["name"], issue["options"][option]))
            terms.append(f"{name}: {chosen}" if issues[1:] else chosen)
    if not terms:
        return "makes the same offer"
    return f"{'moves to' if own else 'offers'} {' · '.join(terms)}"


def _tracks(events: Sequence[Event], issues: Sequence[JsonObject]) -> list[list[int]]:
    """Return where each option lies. A side starts from its own end, by the public offers alone."""
    made, tracks = offers(events), []
    for n, issue in enumerate(issues):
        last = len(issue["options"]) - 1
        opening = {seat: package[n] for seat, package in reversed(made)}
        if len(set(opening.values())) == 1:
            # Until they differ, the first offer alone decides, so that the track stays put.
            opening[1 - made[0].seat] = last - made[0].package[n]
        spots = [TRACK_START + TRACK_LENGTH * option // last for option in range(last + 1)]
        tracks.append(spots[::-1] if opening and opening[0] > opening[1] else spots)
    return tracks


def _role(seat: Seat, name: str, case: Event, secret: Event | None) -> JsonObject:
    role = {"seat": seat, "name": name, "role": case["roles"][seat]}
    if not secret:
        return role
    points = [
        (issue["name"], [(o, f"{worth:,}") for o, worth in zip(issue["options"], own, strict=True)])
        for issue, own in zip(case["issues"], secret["points"], strict=True)
    ]
    walk_away = f"{secret['walk_away']:,}"
    return role | {"brief": secret["brief"], "points": points, "walk_away": walk_away}

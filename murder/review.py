"""The story of a finished Murder match: where the points between a seat and its rival came from."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from murder.bot.tactics import ROLE_SET
from murder.casting import ROLES
from murder.rounds import DEATHS, by_round
from murder.state import DRAW
from referee.events import Event
from referee.hidden_roles.review import TableReview
from referee.phrases import listed
from referee.review import NO_TURNING_POINT, Fact, Story
from referee.shapes import Names, Seat
from referee.views import first, of_kind

LINES_TO_TRY = (
    "As the murderer, accuse someone on every turn.",
    "As the murderer, answer an accusation with a reason.",
    "As the detective, vote for a murderer I have found, and never for a player I cleared.",
)
ROLE_NAMES = {role: f"a {role}" for role in ROLES}
AWARDS = {
    "won": "its side's win",
    "speed": "a quick win",
    "right_vote": "voting for a murderer",
    "alive": "staying alive",
    "found": "finding a murderer",
    "saves": "its saves at night",
    "kills": "night kills",
    "drawn": "the drawn round",
    "silent_cycles": "passing both turns",
    "many_passes": "passing often",
}


def story(events: Sequence[Event], seat: Seat, names: Names, since: int) -> Story:
    scores = first(events, "result")["scores"]
    rival = max((s for s in range(len(names)) if s != seat), key=scores.__getitem__)
    ahead, behind = (seat, rival) if scores[seat] > scores[rival] else (rival, seat)
    margin = scores[ahead] - scores[behind]
    rounds = [TableReview(ROLE_SET, ROLE_NAMES, each, seat, names) for each in by_round(events)]
    leads = list(accumulate(_gap(each, ahead, behind) for each in rounds))
    # A gain that was later made up decided nothing.
    kept = [each for n, each in enumerate(rounds) if min(leads[n:]) > 0]
    table = max(kept or rounds, key=lambda each: _gap(each, ahead, behind))
    if not rounds[1:]:
        return _round_story(table, ahead, behind)

    number, gap = _closing(table)["round"], _gap(table, ahead, behind)
    totals = [_points(each, seat, rival) for each in rounds]
    if not 0 < margin <= gap:
        gained = f"In round {number}, {names[ahead]} outscored {names[behind]} by {gap} points."
        return Story(
            Fact(NO_TURNING_POINT), [Fact(gained, _closing(table))] * (gap > 0), None, totals
        )
    text = (
        f"In round {number}, {table.called(ahead)} gained {gap} points on {table.called(behind)}. "
        f"The final gap between them was {margin}."
    )
    told = _round_story(table, ahead, behind)
    why = [told.happened] * bool(told.happened.event) + [*told.why]
    return Story(Fact(text, _closing(table)), why, None, totals)


def _round_story(table: TableReview, ahead: Seat, behind: Seat) -> Story:
    """Tell the vote that settled a round, unless both were on one side and other points told."""
    ballot, awards = table.deciding_ballot, [_awards(table, each) for each in (ahead, behind)]
    is_one_side = (ahead in table.culprits) == (behind in table.culprits)
    gap = _gap(table, ahead, behind)
    if ballot and _closing(table)["how"] != DRAW and not (is_one_side and gap):
        return Story(
            table.outcome(ballot), [*table.why(ballot)], None, table.other_votes(ballot) + awards
        )

    edges = _edges(table, ahead, behind)
    votes = [table.outcome(each) for each in table.ballots if each.ejected != table.seat]
    why = [*table.own_ejection()]
    if ballot and not why:
        votes.remove(told := table.outcome(ballot))
        why = [told, *table.own_part(ballot)]
    largest = max(edges, key=edges.__getitem__, default="")
    if 0 < gap <= edges.get(largest, 0) and (happened := _cause(table, largest, ahead, behind)):
        return Story(happened, why, None, votes + awards)
    if edges:
        reasons = listed(f"{points} for {AWARDS[award]}" for award, points in edges.items())
        names = table.names
        text = f"The round gave {names[ahead]}, and not {names[behind]}, {reasons}."
        why.insert(0, Fact(text))
    return Story(Fact(NO_TURNING_POINT), why, None, votes + awards)


def _cause(table: TableReview, award: str, ahead: Seat, behind: Seat) -> Fact | None:
    """Return the event by which one seat got an award that the other did not."""
    who, other = table.called(ahead), table.called(behind)
    points = _edges(table, ahead, behind)[award]
    worth = f"That earned it {points} points that {other} did not get."
    for event in table.events:
        target = event.data.get("target")
        match award:
            case "right_vote" if (event.kind, event.seat) == ("vote", ahead):
                if target in table.culprits:
                    return Fact(f"{who} voted for {table.called(target)}. {worth}", event)
            case "found" if event.kind == "finding" and event["holder"] == ahead:
                return Fact(f"{who} investigated {table.called(event['target'])}. {worth}", event)
            case "alive" if event.kind in DEATHS and target == behind:
                lost = f"so it missed the {points} points that {who} got for staying alive"
                return Fact(f"{other} was {event.kind}, {lost}.", event)
    return next(_saves(table, ahead, worth), None) if award == "saves" else None


def _saves(table: TableReview, seat: Seat, worth: str) -> Iterator[Fact]:
    """Yield the seat's protection, if it stopped one murder and no more."""
    quiet = {event.step for event in of_kind(table.events, "nobody_died")}
    own = [e for e in of_kind(table.events, "protect") if e.seat == seat and e.step in quiet]
    if len(own) == 1:
        yield Fact(f"{table.called(seat)} stopped a murder. {worth}", own[0])


def _closing(table: TableReview) -> Event:
    return first(table.events, "round_over")


def _gap(table: TableReview, ahead: Seat, behind: Seat) -> int:
    points = _closing(table)["points"]
    return int(points[ahead] - points[behind])


def _edges(table: TableReview, ahead: Seat, behind: Seat) -> dict[str, int]:
    """Return the awards that only the seat ahead earned."""
    ours, theirs = (_closing(table)["awards"][each] for each in (ahead, behind))
    return {award: points for award, points in ours.items() if points > 0 and award not in theirs}


def _awards(table: TableReview, seat: Seat) -> Fact:
    earned = _closing(table)["awards"][seat].items()
    reasons = listed((f"{points} for {AWARDS[award]}" for award, points in earned), "no points")
    return Fact(f"{table.called(seat)} got {reasons}.")


def _points(table: TableReview, *seats: Seat) -> Fact:
    closing = _closing(table)
    each = listed(f"{table.called(seat)} scored {closing['points'][seat]}" for seat in seats)
    return Fact(f"In round {closing['round']}, {each}.", closing)

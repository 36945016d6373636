"""Case in English, for people and for models. What an organiser wrote is always quoted."""

from collections.abc import Iterator, Sequence

from case.knowledge import Knowledge
from referee.asks import Ask, Menu
from referee.bargaining.offers import MOVES
from referee.bargaining.scenario import Package
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.phrases import listed, percent
from referee.quoting import quoted
from referee.shapes import JsonObject, Names
from referee.views import View, of_kind

RULES_TEXT = {
    "The case": (
        "Two players each take a role in a story, and have some issues to settle. A deal is a "
        "package, with one option of each issue.",
        "Each role has a secret brief, secret points for every option, and a secret walk-away: "
        "its score if there is no deal.",
        "On some issues the two may be opposed. On others they may want the same, or one may care "
        "far more than the other.",
    ),
    "The moves": (
        "The players take turns, for as many moves as the case allows. Any move may come with a "
        "message, and messages may be lies.",
        "Propose: offer a whole package, in place of your last.",
        "Speak: only talk. Earlier proposals stand.",
        "Accept: take the other side's latest proposal. That ends the match with a deal.",
        "Walk: end the match with no deal. There is no deal either if the moves run out.",
    ),
    "The score": (
        "With a deal, each player scores its own points for the package. Without one, each scores "
        "its walk-away.",
        "Nobody wins, and the two scores are never compared. A player's share says how far it got "
        "from its walk-away (0%) to its best package (100%). A deal below the walk-away has a "
        "share below 0, down to -100%.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move repeats its last proposal, or else proposes its best "
        "package.",
    ),
}
AIM = (
    "The aim is the highest share for yourself. A deal below your walk-away is worse than none, "
    "and what the other side gains costs you nothing."
)
PLAYBOOK_WORDS = (
    'In a playbook, "to win" is to raise your share, and "40% of my best deal" is a share of 40%.'
)
FIELD_MEANINGS = {
    "think": "in private, three short sentences: what they seem to care about, what your "
    "playbooks say to do, and the sum of your points for any package that you propose or accept",
    "say": 'two or three new sentences to the other side ("you"), in your role. Keep your points '
    "and walk-away to yourself unless your coach says otherwise, and never quote your brief. "
    "It must match your move: only the package binds",
}


def describe(event: Event, names: Names) -> str:
    who = "" if event.seat is None else names[event.seat]
    match event.kind:
        case "case":
            return " ".join(_setting(event, names))
        case "brief":
            return " ".join(_secrets(event, names[event["holder"]]))
        case "propose":
            return f"{who} proposes {listed(map(quoted, event['terms']))}."
        case "speak":
            return f"{who} speaks." if event.say else f"{who} says nothing."
        case "accept":
            return f"{who} accepts."
        case "walk":
            return f"{who} walks away."
        case "deal":
            return f"They agree on {listed(map(quoted, event['terms']))}."
        case "no_deal":
            return "No deal. Each side scores its walk-away."
        case "score":
            scorer = names[event["holder"]]
            return f"{scorer} scores {event['score']:,}, a share of {percent(event['share'])}."
        case _:
            return "The talks are over."


def brief(view: View, ask: Ask) -> str:
    package = 'The "package" of a "propose" has one option of each issue, counted from 0.'
    return f"{model_brief(view, ask)}\n{package}"


def model_brief(view: View, ask: Ask) -> str:
    known = Knowledge.of(view)
    lines = [
        f"Your role is {quoted(known.role)}. This is move {known.move_number} of "
        f"{known.move_limit}.{_time_left(known)}"
    ]
    if known.offers:
        lines.append(f'"accept" gives you {_priced(known, known.offers[-1])}.')
    lines.append(f'"walk" gives you your walk-away of {known.walk_away:,}: a share of 0%.')
    lines.append(f"Your best package would give you {_priced(known, known.best_package)}.")
    for whose, packages in (("Their", known.offers), ("Your", known.demands)):
        if packages:
            worths = (f"{known.worth(p):,} ({percent(known.share(p))})" for p in packages)
            lines.append(f"{whose} proposals so far, in your points: {'; '.join(worths)}.")
    return "\n".join((*lines, PLAYBOOK_WORDS))


def menus(view: View) -> list[Menu]:
    """Return a menu for each issue. Its field is numbered, since an issue could be named "say"."""
    issues = Knowledge.of(view).issues
    return [
        Menu(
            f"issue_{at + 1}",
            f"an option of {quoted(issue.name)}, word for word",
            {
                option: tuple(n if place == at else 0 for place in range(len(issues)))
                for n, option in enumerate(issue.options)
            },
        )
        for at, issue in enumerate(issues)
    ]


def worth_of(view: View, move: JsonObject) -> int | None:
    known = Knowledge.of(view)
    match move["action"]:
        case "walk":
            return known.walk_away
        case "accept":
            return known.worth(known.offers[-1])
        case "propose":
            return known.worth(move["package"])
    return None


def verdict(events: Sequence[Event], names: Names) -> str:
    *_, last = moves = list(of_kind(events, *MOVES))
    assert last.seat is not None
    mover, other = names[last.seat], names[1 - last.seat]
    return {
        "accept": f"{mover} accepted an offer from {other} on move {len(moves)}.",
        "walk": f"{mover} walked away on move {len(moves)}, so the walk-aways counted.",
    }.get(last.kind, "The moves ran out, so the walk-aways counted.")


def _setting(case: Event, names: Names) -> Iterator[str]:
    if case["title"]:
        yield f"The case is {quoted(case['title'])}."
    if case["story"]:
        yield f"Its story: {quoted(case['story'])}"
    roles = zip(names, case["roles"], strict=True)
    yield f"{', and '.join(f'{name} has the role {quoted(role)}' for name, role in roles)}."
    yield f"{names[case['first']]} moves first, and there are {case['move_limit']} moves in all."


def _secrets(secret: Event, holder: str) -> Iterator[str]:
    if secret["brief"]:
        yield f"The brief for {holder}: {quoted(secret['brief'])}"
    yield f"The walk-away for {holder} is {secret['walk_away']:,} points."
    for issue, points in zip(secret["issues"], secret["points"], strict=True):
        priced = zip(issue["options"], points, strict=True)
        options = "; ".join(f"{quoted(option)} = {worth:,}" for option, worth in priced)
        yield f"Points for {quoted(issue['name'])}: {options}."


def _time_left(known: Knowledge) -> str:
    match known.move_limit - known.move_number:
        case 0:
            return ' It is the last. Anything but "accept" means no deal.'
        case 1:
            return " It is your last. They then accept your latest proposal, or there is no deal."
        case 2:
            return " It is your last chance to propose. Your next move is the very last."
    return ""


def _priced(known: Knowledge, package: Package) -> str:
    return f"{known.worth(package):,} points: a share of {percent(known.share(package))}"

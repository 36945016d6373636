"""Mafia in English, for people and for models."""

from collections.abc import Iterator, Sequence

from mafia.knowledge import Knowledge
from mafia.rules import CAST, CITIZEN, DAY_LIMIT, DETECTIVE, DOCTOR, DRAW, MAFIA, TOWN, TURNS
from referee.asks import Ask
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.hidden_roles.words import VOTE_RULE, VOTE_TASK, describe_table, parties, table_gist
from referee.phrases import listed
from referee.shapes import Names
from referee.views import View, first, of_kind

RULES_TEXT = {
    "The table": (
        "Six players get secret roles. Two are mafia, and know each other. The other four are "
        "the town: a detective, a doctor and two citizens.",
        "The match starts at night, and goes night, day, vote until one side wins.",
    ),
    "The night": (
        "Each mafia player picks a member of the town to kill. If they pick differently, chance "
        "settles which of the two is attacked.",
        "The detective investigates one player, and alone is told whether that player is mafia.",
        "The doctor protects one player, who cannot die that night. It may pick itself, but never "
        "the player it protected the night before.",
        "All of them choose at once. In the morning the table hears who died and where, or that "
        "nobody did. The victim's role stays hidden.",
    ),
    "The day": (
        f"There are {TURNS} turns of talk. In each, everyone alive posts one message at the same "
        "time, so an answer comes a turn later. Messages may be lies.",
        VOTE_RULE,
    ),
    "Winning": (
        "The town wins once every mafia player has been ejected.",
        "The mafia wins once it has more players alive than the town. With equal numbers, play "
        "goes on.",
        f"The whole side wins, alive or not. If neither has won after vote {DAY_LIMIT}, it is a "
        "draw.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move does nothing at night, is silent by day and skips the "
        "vote.",
    ),
}
ROLE_NAMES = {CITIZEN: "a citizen", DETECTIVE: "the detective", DOCTOR: "the doctor", MAFIA: MAFIA}
NIGHT_TASKS = {
    "kill": 'It is night. Which of the town will you "kill"?',
    "investigate": 'It is night. Whom will you "investigate"?',
    "protect": 'It is night. Whom will you "protect"? You cannot pick the same player tomorrow.',
}


def describe(event: Event, names: Names) -> str:
    who, target = parties(event, names)
    match event.kind:
        case "partners":
            return f"The mafia is {listed(names[seat] for seat in event['mafia'])}."
        case "kill" | "protect":
            whom = "itself" if event["target"] == event.seat else target
            return f"On night {event['cycle']}, {who} chooses to {event.kind} {whom}."
        case "investigate":
            finding = MAFIA if event["is_mafia"] else "not mafia"
            return f"On night {event['cycle']}, {who} investigates {target}, who is {finding}."
        case "no_action":
            return f"On night {event['cycle']}, {who} does nothing."
        case "killed":
            return f"{target} was killed in the {event['room']}, and is out."
        case "nobody_died":
            return "Nobody died in the night."
        case "day":
            return f"Day {event['cycle']} breaks."
        case "turn":
            return f"Turn {event['turn']} of {TURNS}."
        case "result":
            return "It is a draw." if event["side"] == DRAW else f"The {event['side']} wins."
        case _:
            return describe_table(event, names, ROLE_NAMES)


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    _, target = parties(event, names)
    match event.kind:
        case "kill" | "protect":
            verb = "targets" if event.kind == "kill" else "protects"
            return f"{verb} {'itself' if event['target'] == event.seat else target}"
        case "investigate":
            return f"finds that {target} is {MAFIA if event['is_mafia'] else 'not mafia'}"
        case "no_action":
            return "does nothing"
        case "day":
            return f"Day {event['cycle']}"
        case "turn":
            return f"Turn {event['turn']} of {TURNS}"
        case "partners":
            return ""
    return table_gist(event)


def recall(events: Sequence[Event]) -> list[Event]:
    """Drop the talk of earlier days. A day's is kept until dawn, since the night depends on it."""
    dawn = max((event.step for event in of_kind(events, "day")), default=0)
    return [event for event in events if event.step >= dawn or event.kind not in ("speak", "turn")]


def brief(view: View, ask: Ask) -> str:
    """Tell a seat where it stands and what it is asked. Tactics are left to the playbook."""
    return "\n".join((*_standing(Knowledge.of(view), view.names), _task(view, ask)))


def _standing(known: Knowledge, names: Names) -> Iterator[str]:
    def called(seats: Sequence[int]) -> str:
        return listed((names[seat] for seat in seats), "nobody")

    if known.role == MAFIA:
        mafia = len(known.mafia) + 1
        yield "You are mafia, and must keep that secret: to the others, you are town."
        yield f"Your living partner: {called(known.mafia)}. The town: {called(known.unknown)}."
    else:
        mafia = CAST.count(MAFIA) - len(known.mafia_ejected)
        yield f"You are {ROLE_NAMES[known.role]}, on the town's side."
        if known.mafia:
            yield f"You know to be mafia: {called(known.mafia)}."
        if cleared := [seat for seat in known.others if seat in known.cleared]:
            yield f"You know to be town: {called(cleared)}."
        yield f"You have no proof either way about: {called(known.unknown)}."
    town = len(known.others) + 1 - mafia
    yield (
        f"Alive: {mafia} mafia and {town} town. The mafia wins if the town loses "
        f"{town - mafia + 1} more before any mafia player is ejected."
    )


def _task(view: View, ask: Ask) -> str:
    action = next(iter(ask.actions))
    if action in NIGHT_TASKS:
        return f'{NIGHT_TASKS[action]} That is your "target".'
    if action == "vote":
        return VOTE_TASK
    *_, now = of_kind(view.events, "turn")
    return (
        f"This is turn {now['turn']} of {TURNS} on day {now['cycle']}, and everyone speaks at "
        "once. What do you claim or ask, or whom do you suspect or defend? Use names."
    )


def verdict(events: Sequence[Event], names: Names) -> str:
    result = first(events, "result")
    partners = first(events, "partners")["mafia"]
    mafia = listed(names[seat] for seat in partners)
    if result["side"] == TOWN:
        return f"By vote {result['cycle']} the town had ejected the mafia, {mafia}."
    if result["side"] == DRAW:
        return f"After {DAY_LIMIT} days neither side had won. The mafia were {mafia}."
    *_, loss = of_kind(events, "killed", "ejected", "nobody_died")
    when = "vote" if loss.kind == "ejected" else "night"
    after = f"after {when} {result['cycle']}"
    gone = {event["target"] for event in of_kind(events, "ejected")}
    if gone.isdisjoint(partners):
        return f"The mafia, {mafia}, outnumbered the town {after}."
    left = listed(names[seat] for seat in partners if seat not in gone)
    return f"The mafia were {mafia}, and {after} only {left} was left at the table."

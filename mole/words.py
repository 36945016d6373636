"""Mole in English, for people and for models."""

from collections.abc import Sequence

from mole.rules import CREW, MOLE, ROUNDS_OF_TALK
from referee.asks import Ask
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.hidden_roles.words import VOTE_RULE, VOTE_TASK, describe_table, parties, table_gist
from referee.phrases import listed
from referee.shapes import Names
from referee.views import View, first, of_kind

RULES_TEXT = {
    "The table": (
        "One of six players, drawn at random, is secretly the Mole. The rest are crew.",
        "Play goes night, day, vote until one side wins.",
    ),
    "The moves": (
        "Night: the Mole disables one crew member, who is out.",
        "Day: everyone who is still in speaks in turn, twice round. Messages may be lies.",
        VOTE_RULE,
    ),
    "Winning": (
        "The whole crew wins by ejecting the Mole, even those who are out.",
        "The Mole wins when only one crew member is left.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move stays silent by day and skips the vote. At night, "
        "chance picks the Mole's victim for it.",
    ),
}
ROLE_NAMES = {MOLE: "the Mole", CREW: "crew"}


def describe(event: Event, names: Names) -> str:
    who, target = parties(event, names)
    match event.kind:
        case "disable":
            return f"{who} chooses to disable {target}."
        case "disabled":
            return f"{target} was disabled in the night, and is out."
        case "day":
            order = ", ".join(names[seat] for seat in event["order"])
            return f"Day {event['cycle']}. The speaking order is {order}."
        case "result":
            return "The crew wins." if event["how"] == "caught" else "The Mole wins."
        case _:
            return describe_table(event, names, ROLE_NAMES)


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    match event.kind:
        case "disable":
            return f"disables {names[event['target']]}"
        case "disabled":
            return f"{names[event['target']]} is out."
        case "day":
            return f"Day {event['cycle']}"
    return table_gist(event)


def brief(view: View, ask: Ask) -> str:
    """Tell a seat where it stands and what it is asked. Tactics are left to the playbook."""
    out = [event["target"] for event in of_kind(view.events, "disabled", "ejected")]
    others = [name for seat, name in enumerate(view.names) if seat not in (*out, view.seat)]
    lines = []
    if first(view.events, "role")["role"] == MOLE:
        lines.append(
            "You are the Mole, and must keep that secret: to the others, you are crew too. "
            f"The crew still in: {listed(others)}."
        )
    else:
        lines.append(f"You are crew. The Mole is one of these: {listed(others)}.")
    if len(others) == 2 and "disable" not in ask.actions:
        lines.append("Today's vote is the last. Unless it ejects the Mole, the Mole wins.")
    return "\n".join((*lines, _task(view, ask)))


def _task(view: View, ask: Ask) -> str:
    if "disable" in ask.actions:
        return 'It is night. Which of the crew will you "disable"? That is your "target".'
    if "vote" in ask.actions:
        return VOTE_TASK
    return f"Round {round_of_talk(view)} of {ROUNDS_OF_TALK}. Use names."


def round_of_talk(view: View) -> int:
    *_, dawn = of_kind(view.events, "day")
    speeches = of_kind(view.events, "speak")
    return 1 + sum(each.seat == view.seat and each.step > dawn.step for each in speeches)


def verdict(events: Sequence[Event], names: Names) -> str:
    result = first(events, "result")
    mole, cycle = names[result["mole"]], result["cycle"]
    if result["how"] == "caught":
        return f"{mole} was the Mole, and was caught."
    if result["how"] == "survived":
        return f"{mole} was the Mole, and lasted through {cycle} votes."
    return f"{mole} was the Mole, and lasted until only one of the crew was left."

"""Murder in English, for people and for models."""

from collections.abc import Iterable, Sequence

from murder.casting import murderers_in
from murder.state import DRAW
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.hidden_roles.words import parties, table_gist
from referee.phrases import counted, listed
from referee.shapes import Names
from referee.views import first, of_kind

RULES_TEXT = {
    "The table": (
        "Four to eight players play one to five rounds. The highest total of points wins. "
        "A shared highest is a draw for those who share it, and a loss for the rest.",
        "Every round brings everyone back to life with a new secret role: one murderer, one "
        "detective, and citizens. Six or more players may include a second murderer or a second "
        "detective, and eight may include both. Murderers know each other.",
        "A round lasts up to 5 cycles of discussion, vote and night.",
    ),
    "The moves": (
        "Discussion: each living player has two turns, in order, to speak, accuse someone, "
        "defend someone else, or pass. Messages may be lies.",
        "Once a round, a detective may investigate instead, and alone learns whether a player is a "
        "murderer. The others see an ordinary speech.",
        "Vote: everyone votes at once for another player, or skips. A player with more votes "
        "than any other choice, skipping included, is ejected, and its role is shown.",
        "Night: each murderer names a victim, and chance settles a disagreement. Each detective "
        "protects one living player, which may be itself. A protected victim lives.",
    ),
    "Ending a round": (
        "The citizens' side, detectives included, wins once no murderer is left. The murderers "
        "win once they are as many as the others alive. After cycle 5 the round is drawn.",
    ),
    "Points, given when a round ends": (
        "If the citizens win, each non-murderer gets 15, 5 for every cycle left unplayed, and 8 "
        "if alive. A detective adds 10 if it found a murderer, and 12 for every murder it stopped.",
        "If the murderers win, each gets 30, and 12 for every night kill. Anyone alive gets 5.",
        "Whichever side wins, a non-murderer who ever voted for a murderer that round gets 15.",
        "In a drawn round everyone gets 5, and the living get 5 more.",
        "Passing both turns of a cycle costs 5 each time. Four or more passes in a round cost 8.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move passes, skips the vote, or does nothing that night.",
    ),
}

_SENTENCES = {
    "accuse": "{who} accuses {target}.",
    "defend": "{who} defends {target}.",
    "pass": "{who} passes.",
    "ballot": "Vote {cycle} opens.",
    "vote": "{who} votes for {target}.",
    "skip": "{who} skips the vote.",
    "ejected": "{target} is ejected, and was a {role}.",
    "nobody_ejected": "Nobody is ejected.",
    "night": "Night {cycle} falls.",
    "murder": "Round {round}, night {cycle}: {who} chooses to murder {target}.",
    "protect": "Round {round}, night {cycle}: {who} protects {target}.",
    "no_action": "Round {round}, night {cycle}: {who} does nothing.",
    "murdered": "{target} was murdered in the night, and is out of this round.",
    "nobody_died": "Nobody died in the night.",
    "round": "Round {round} of {rounds} begins. Everyone is alive, with a newly drawn role.",
}


def describe(event: Event, names: Names) -> str:
    who = "" if event.seat is None else names[event.seat]
    target = names[event["target"]] if "target" in event.data else ""
    match event.kind:
        case "speak":
            return f"{who} speaks." if event.say else f"{who} says nothing."
        case "role":
            partners = listed((names[seat] for seat in event.data.get("partners", ())), "")
            role = f"{event['role']}, with {partners}" if partners else event["role"]
            return f"Round {event['round']}: {names[event['holder']]} is a {role}."
        case "discussion":
            order = ", ".join(names[seat] for seat in event["order"])
            return f"Discussion {event['cycle']}. The speaking order is {order}."
        case "finding":
            fact = "is a murderer" if event["is_murderer"] else "is not a murderer"
            return (
                f"Round {event['round']}, discussion {event['cycle']}: {names[event['holder']]} "
                f"investigates {target}, who {fact}."
            )
        case "round_over":
            return _round_over(event, names)
        case "result":
            winners = [names[seat] for seat in event["winners"]]
            return f"{winners[0]} wins the match." if winners else "The match is a draw."
        case kind:
            return _SENTENCES[kind].format_map({**event.data, "who": who, "target": target})


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    _, target = parties(event, names)
    match event.kind:
        case "murder":
            return f"targets {target}"
        case "protect":
            return f"protects {target}"
        case "no_action":
            return "does nothing"
        case "discussion":
            return f"Discussion {event['cycle']}"
        case "finding":
            fact = "is a murderer" if event["is_murderer"] else "is not a murderer"
            return f"{names[event['holder']]} finds that {target} {fact}."
    return table_gist(event)


def round_outcome(how: str) -> str:
    return "is drawn" if how == DRAW else f"goes to the {how}"


def each_with(names: Names, numbers: Iterable[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=True))


def _round_over(event: Event, names: Names) -> str:
    guilty = [names[seat] for seat in murderers_in(event["roles"])]
    unmasked = "murderers were" if len(guilty) > 1 else "murderer was"
    return (
        f"Round {event['round']} {round_outcome(event['how'])}. "
        f"The {unmasked} {listed(guilty, 'nobody')}. Points: {each_with(names, event['points'])}."
    )


def upshot(events: Sequence[Event], names: Names) -> str:
    closing, *later = of_kind(events, "round_over")
    guilty = set(murderers_in(closing["roles"]))
    if later or not guilty <= {event["target"] for event in of_kind(events, "ejected")}:
        return ""
    return f"The citizens caught {listed(names[seat] for seat in sorted(guilty))}"


def verdict(events: Sequence[Event], names: Names) -> str:
    scores = first(events, "result")["scores"]
    best, second, *_ = sorted(scores, reverse=True)
    leaders, chasers = (
        listed(name for name, score in zip(names, scores, strict=True) if score == place)
        for place in (best, second)
    )
    rounds = list(of_kind(events, "round_over"))
    if len(rounds) > 1:
        played = f"After {len(rounds)} rounds,"
    elif rounds[0]["how"] == DRAW:
        played = "Neither side took the round, and"
    else:
        played = f"The {rounds[0]['how']} took the round, and"
    if best == second:
        return f"{played} {leaders} shared the top score of {counted(best, 'point')}."
    return f"{played} {leaders} finished {counted(best - second, 'point')} ahead of {chasers}."

"""Talk and open votes in English, for every game that has them."""

from collections.abc import Mapping

from referee.beliefs import BELIEF
from referee.events import Event
from referee.phrases import listed
from referee.shapes import Names

VOTE_RULE = (
    "Vote: everyone votes at once for another player, or skips. A player who outpolls every "
    "other choice, skipping included, is ejected, and its role is shown."
)
VOTE_TASK = '"vote" to eject your "target", or "skip".'


def suspicion_meanings(culprit: str) -> dict[str, str]:
    """Return a game's `field_meanings`. `culprit` completes "Ada is ..."."""
    return {
        "think": "briefly and in private: who is lying, who will be ejected, and what your "
        "playbooks say",
        BELIEF: f"the chance, 0 to 1, that they are {culprit}. If you are, how guilty they look",
    }


def parties(event: Event, names: Names) -> tuple[str, str]:
    """Return the names of the seat that moved and of the target, each empty if there is none."""
    who = "" if event.seat is None else names[event.seat]
    return who, names[event["target"]] if "target" in event.data else ""


def describe_table(event: Event, names: Names, role_names: Mapping[str, str]) -> str:
    """Tell an event that games with votes have in common. `role_names` complete "Ada is ..."."""
    who, target = parties(event, names)
    match event.kind:
        case "role":
            return f"{names[event['holder']]} is {role_names[event['role']]}."
        case "spared":
            spared = listed(names[seat] for seat in event["seats"])
            return f"{spared} cannot be put out on the first night."
        case "night":
            return f"Night {event['cycle']} falls."
        case "speak":
            return f"{who} speaks." if event.say else f"{who} says nothing."
        case "ballot":
            return f"Vote {event['cycle']} opens."
        case "vote":
            return f"{who} votes for {target}."
        case "skip":
            return f"{who} skips the vote."
        case "ejected":
            return f"{target} is ejected, and was {role_names[event['role']]}."
        case "nobody_ejected":
            return "Nobody is ejected."
    raise ValueError(f"no words for an event of kind {event.kind!r}")


def table_gist(event: Event) -> str | None:
    match event.kind:
        case "role":
            return ""
        case "night":
            return f"Night {event['cycle']}"
        case "ballot":
            return "The vote"
    return None
